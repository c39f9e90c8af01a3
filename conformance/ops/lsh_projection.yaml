version: 1
op: LSH_PROJECTION
cases:
  - name: types
    matrix: {type: [float32, int8, int32, int64, string, float8_e4m3fn, float8_e5m2, float16,
                    bfloat16, float64, complex128, complex64, int16, uint16, uint32, uint64, bool,
                    int2, int4, uint4], kind: [sparse, dense]}
    inputs: [{shape: [3, 8], const: true}, {type: $type, shape: [5, 2]}, {shape: [5]}]
    options: {type: $kind}
  # The hash takes another path for each of these ranges of lengths; a seed adds 4 bytes.
  - name: row_lengths
    matrix: {bytes: [1, 4, 12, 13, 28, 29, 60, 61, 124, 200]}
    inputs: [{shape: [2, 32], const: true}, {type: uint8, shape: [3, $bytes]}]
    options: {type: sparse}
  - name: too_many_bits
    inputs: [{shape: [1, 33]}, {type: int32, shape: [3]}]
    options: {type: sparse}
    error: up to 32 bits
