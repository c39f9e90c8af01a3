# HASHTABLE and the ops that use it, which cannot run alone.
version: 1
op: HASHTABLE
shared:
  - &words_table {op: HASHTABLE, outputs: [table], options: {table_id: 3, key_dtype: string, value_dtype: int64}}
  - &numbers_table {op: HASHTABLE, outputs: [table], options: {table_id: 3, key_dtype: int64, value_dtype: string}}
  - &words {values: [pear, "", fig, apple, fig, plum, añil], const: true}
  - &numbers {type: int64, values: [5, -1, 256, 1099511627776, 0, 5, 1], const: true}
  - &some_words {type: string, shape: [4, 6], choices: [pear, "", fig, apple, plum, añil, peas, figs]}
  - &some_numbers {type: int64, shape: [4, 6], choices: [5, -1, 256, 1099511627776, 0, 1, 2, -5]}
  - &import_words {op: HASHTABLE_IMPORT, inputs: [table, *words, *numbers]}
  - &find_words {op: HASHTABLE_FIND, inputs: [table, *some_words, {type: int64, values: [-7]}], outputs: [found]}
  - &find_numbers {op: HASHTABLE_FIND, inputs: [table, *some_numbers, {values: [unknown]}], outputs: [found]}
  - &size {op: HASHTABLE_SIZE, inputs: [table], outputs: [size]}
cases:
  - name: words_to_numbers
    graphs:
      main: {nodes: [*words_table, *import_words, *find_words, *size], outputs: [found, size]}

  - name: numbers_to_words
    graphs:
      main:
        nodes: [*numbers_table, {op: HASHTABLE_IMPORT, inputs: [table, *numbers, *words]}, *find_numbers, *size]
        outputs: [found, size]

  - name: filled_by_an_initializer
    graphs:
      main: {nodes: [{op: CALL_ONCE, options: {init_subgraph_index: fill}}, *words_table, *find_words]}
      fill: {nodes: [*words_table, *import_words]}

  - name: only_the_first_import_counts
    graphs:
      main:
        nodes:
          - *words_table
          - {op: HASHTABLE_IMPORT, inputs: [table, *words, {type: int64, shape: [7]}]}
          - *find_words
    steps: 3

  - name: size_before_and_after_import
    graphs:
      main: {nodes: [*words_table, *size, *import_words], outputs: [size]}

  - name: never_imported
    graphs:
      main: {nodes: [*words_table, *find_words]}
    error: must be imported first

  - name: other_key_type
    graphs:
      main: {nodes: [*words_table, *import_words, *find_numbers]}
    error: the table's keys are

  - name: fewer_values_than_keys
    graphs:
      main:
        nodes: [*words_table, {op: HASHTABLE_IMPORT, inputs: [table, *words, {type: int64, shape: [2]}]}, *find_words]
    error: need the same shape
