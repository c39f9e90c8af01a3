version: 1
op: EMBEDDING_LOOKUP_SPARSE
shared:
  - &ids {type: int32, shape: [4], range: [0, 5]}
  - &weights {shape: [4], range: [0.5, 2]}
  - &table {shape: [6, 2, 5]}
cases:
  - name: combiners
    matrix:
      combiner: [sum, mean, sqrtn]
      layout:
        rows: {places: [[0, 0], [2, 0], [2, 1], [2, 2]], dense: [4, 3]}
        grid: {places: [[0, 1, 0], [0, 1, 1], [1, 0, 0], [1, 2, 0]], dense: [2, 3, 2]}
        one_sum: {places: [[0], [1], [2], [3]], dense: [4]}
    inputs: [*ids, {values: $places}, {values: $dense}, *weights, *table]
    options: {combiner: $combiner}
  - name: bad_index
    inputs: [*ids, {values: [[0, 0], [1, 0], [2, 0], [3, 0]]}, {values: [3, 1]}, *weights, *table]
    error: index 3 is out of range
