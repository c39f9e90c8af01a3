version: 1
op: SKIP_GRAM
cases:
  - name: grams
    matrix: {size: [1, 2, 3], skip: [0, 2], all: [true, false]}
    inputs: [{values: [the quick brown fox jumps over it]}]
    options: {ngram_size: $size, max_skip_size: $skip, include_all_ngrams: $all}
    steps:
      - {}
      - inputs: {in0: {values: [" lost first\tword  and   wide gaps\n"]}}
      - inputs: {in0: {values: ["  two words"]}}
      - inputs: {in0: {values: [""]}}
  - name: no_sentence
    inputs: [{type: string, shape: [0]}]
    options: {ngram_size: 1}
    error: needs a sentence
