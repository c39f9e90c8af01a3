version: 1
op: CUSTOM:Mfcc
shared:
  - &usual
    upper_frequency_limit: 4000
    lower_frequency_limit: 20
    filterbank_channel_count: 40
    dct_coefficient_count: 13
cases:
  - name: filters
    matrix:
      bank:
        speech: {bins: 257, low: 20, high: 4000, bands: 40, kept: 13}
        whole_spectrum: {bins: 129, low: 0, high: 8000, bands: 10, kept: 10}
        empty_bands: {bins: 17, low: 125.5, high: 7600.5, bands: 30, kept: 7}
        beyond_the_spectrum: {bins: 33, low: 20, high: 12000, bands: 8, kept: 4}
    inputs: [{shape: [2, 3, $bins], range: [0, 50]}, {values: 16000, const: true}]
    options:
      lower_frequency_limit: $low
      upper_frequency_limit: $high
      filterbank_channel_count: $bands
      dct_coefficient_count: $kept
  - name: sample_rate_changes
    inputs: [{shape: [1, 2, 257], range: [0, 50]}, {values: [16000]}]
    options: *usual
    steps: [{}, {inputs: {in1: {values: [44100]}}}, {inputs: {in0: {shape: [1, 3, 129]}}}]
  - name: no_sample_rate
    inputs: [{shape: [1, 2, 257], range: [0, 50]}, {values: 0}]
    options: *usual
    error: above 0
  - name: more_coefficients_than_bands
    inputs: [{shape: [1, 2, 257], range: [0, 50]}, {values: 16000}]
    options: {<<: *usual, dct_coefficient_count: 41}
    error: dct_coefficient_count
