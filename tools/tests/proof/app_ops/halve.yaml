version: 1
op: CUSTOM:Halve
app_ops: {function: AddMyOps, sources: [halve.c, halve.h]}
cases:
  - name: stated
    inputs: [{values: [[1.0, -3.0], [0.5, 8.0]]}]
    expect: {out0: [[0.5, -1.5], [0.25, 4]]}
  - name: stated_by_step
    inputs: [{shape: [2]}]
    steps:
      - {inputs: {in0: {values: [2, 4]}}, expect: {0: [1, 2]}}
      - {inputs: {in0: {values: [6], shape: [3]}}, expect: {0: {values: 3, shape: [3]}}}
  - name: as_a_product
    inputs: [{shape: [3, 17]}]
    equivalent:
      nodes:
        - {op: MUL, inputs: [in0, {values: 0.5, const: true}]}
