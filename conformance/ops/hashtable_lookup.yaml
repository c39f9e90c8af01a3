version: 1
op: HASHTABLE_LOOKUP
shared:
  - &wanted {type: int32, shape: [20], choices: [-12, -11, 0, 3, 4, 70, 1234, 2000]}
  - &keys {values: [-11, 0, 4, 70, 1234], const: true}
cases:
  - name: rows
    matrix: {type: [float32, int8, uint8, int32, int64, float8_e4m3fn, float8_e5m2, bfloat16,
                    bool, complex128, complex64, float16, float64, int16, uint16, uint32, uint64], row: [[], [2, 3]]}
    inputs: [*wanted, *keys, {type: $type, shape: [5, $row]}]
  - name: strings
    inputs: [*wanted, *keys, {type: string, shape: [5]}]
  - name: too_few_rows
    inputs: [*wanted, *keys, {shape: [4, 2]}]
    error: each row needs one key
