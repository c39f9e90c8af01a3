version: 1
op: WHILE
shared:
  - &one {values: 1, const: true}
  - &loop {cond_subgraph_index: test, body_subgraph_index: body}
  - &count {op: ADD, inputs: [i, *one], outputs: [next]}
  - &below_n [{op: LESS, inputs: [i, n], outputs: [more]}]
  - &one_vector {i: {type: int32}, n: {type: int32}, x: {shape: [3]}}
  - &two_vectors {i: {type: int32}, n: {type: int32}, x: {shape: [3]}, y: {shape: [3]}}
  - &counters {i: {values: 0, const: true}, n: {values: 3}}
  - &trips [{}, {inputs: {n: {values: 0}}}, {inputs: {n: {values: 4}}}, {inputs: {n: {values: 1}}}]
  - &grow
    tensors: *one_vector
    nodes: [*count, {op: CONCATENATION, inputs: [x, {shape: [2], const: true}], outputs: [longer]}]
    outputs: [next, n, longer]
  - &double
    tensors: *one_vector
    nodes: [*count, {op: ADD, inputs: [x, x], outputs: [doubled]}]
    outputs: [next, n, doubled]
cases:
  - name: stable_shapes
    graphs:
      main:
        tensors: {<<: *counters, x: {shape: [3]}}
        nodes:
          - {op: WHILE, inputs: [i, n, x], outputs: [last, limit, y], options: *loop}
          - {op: MUL, inputs: [y, x], outputs: [z]}
        outputs: [last, limit, z]
      test: {tensors: *one_vector, nodes: *below_n}
      body: *double
    steps:
      - {}
      - inputs: {n: {values: 0}}
      - inputs: {x: {shape: [2, 9]}}
      - inputs: {x: {shape: [0]}}

  - name: results
    matrix:
      order:
        repeated: {first: y, second: y}
        constant: {first: y, second: fixed}
        one_sum_twice: {first: sum, second: sum}
        invariant: {first: sum, second: y}
    graphs:
      main:
        tensors: {<<: *counters, x: {shape: [3]}, y: {shape: [3]}}
        nodes: [{op: WHILE, inputs: [i, n, x, y], options: *loop}]
      test: {tensors: *two_vectors, nodes: *below_n}
      body:
        tensors: {<<: *two_vectors, fixed: {shape: [3], const: true}}
        inputs: [i, n, x, y]
        nodes: [*count, {op: ADD, inputs: [x, y], outputs: [sum]}]
        outputs: [next, n, $first, $second]
    steps: *trips

  - name: growing
    graphs:
      main:
        tensors: {<<: *counters, x: {shape: [3]}}
        nodes:
          - {op: WHILE, inputs: [i, n, x], outputs: [last, limit, y], options: *loop}
          - {op: ADD, inputs: [y, y], outputs: [z]}
      test: {tensors: *one_vector, nodes: *below_n}
      body: *grow
    steps: *trips

  - name: growth_reaches_another_variable_later
    graphs:
      main:
        tensors: {<<: *counters, x: {shape: [3]}, y: {shape: [3]}}
        nodes: [{op: WHILE, inputs: [i, n, x, y], options: *loop}]
      test: {tensors: *two_vectors, nodes: *below_n}
      body:
        tensors: *two_vectors
        nodes:
          - *count
          - {op: ADD, inputs: [y, y], outputs: [doubled]}
          - {op: CONCATENATION, inputs: [y, y], outputs: [longer]}
        outputs: [next, n, doubled, longer]
    steps: *trips

  - name: strings
    graphs:
      main:
        tensors: {<<: *counters, x: {type: string, shape: [2]}, y: {type: string, shape: [1]}}
        nodes: [{op: WHILE, inputs: [i, n, x, y], options: *loop}]
      test:
        tensors: &texts {i: {type: int32}, n: {type: int32}, x: {type: string, shape: [2]}, y: {type: string, shape: [1]}}
        nodes: *below_n
      body:
        tensors: *texts
        nodes: [*count, {op: GATHER, inputs: [x, {values: [1, 0, 1], const: true}], outputs: [picked]}]
        outputs: [next, n, picked, y]
    steps: *trips

  - name: two_nodes_share_the_subgraphs
    graphs:
      main:
        tensors: {<<: *counters, x: {shape: [3]}, y: {shape: [3]}}
        nodes:
          - {op: WHILE, inputs: [i, n, x], outputs: [i1, n1, x1], options: *loop}
          - {op: WHILE, inputs: [i, n, y], outputs: [i2, n2, y1], options: *loop}
        outputs: [x1, y1]
      test: {tensors: *one_vector, nodes: *below_n}
      body: *double
    steps: *trips

  - name: nested
    matrix:
      inner: {stable: {graph: *double}, growing: {graph: *grow}}
    graphs:
      main:
        tensors: {<<: *counters, x: {shape: [3]}}
        nodes: [{op: WHILE, inputs: [i, n, x], options: *loop}]
      test: {tensors: *one_vector, nodes: *below_n}
      body:
        tensors: *one_vector
        nodes:
          - *count
          - op: WHILE
            inputs: [i, n, x]
            outputs: [j, m, y]
            options: {cond_subgraph_index: inner_test, body_subgraph_index: inner}
        outputs: [next, n, y]
      inner_test: {tensors: *one_vector, nodes: *below_n}
      inner: $graph
    steps: *trips

  - name: body_calls_itself
    graphs:
      main:
        tensors: *one_vector
        nodes: &again [{op: WHILE, inputs: [i, n, x], options: *loop}]
      test: {tensors: *one_vector, nodes: *below_n}
      body: {tensors: *one_vector, nodes: *again}
    error: may not call itself

  - name: wrong_subgraphs
    matrix:
      fault:
        missing: {test: test, body: 7, message: there is no subgraph 7}
        main: {test: test, body: main, message: may not call itself}
        too_many_results: {test: body, body: body, message: needs 3 inputs and 1 outputs}
        no_bool: {test: sum, body: body, message: must be one bool}
    graphs:
      main:
        tensors: *one_vector
        nodes: [{op: WHILE, inputs: [i, n, x], options: {cond_subgraph_index: $test, body_subgraph_index: $body}}]
      test: {tensors: *one_vector, nodes: *below_n}
      sum: {tensors: *one_vector, nodes: [*count]}
      body: *double
    error: $message
