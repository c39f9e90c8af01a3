version: 1
op: CUSTOM:AudioSpectrogram
cases:
  - name: windows
    matrix:
      squared: [true, false]
      window:
        speech: {shape: [2000, 1], size: 480, stride: 160}
        stereo: {shape: [70, 2], size: 16, stride: 5}
        gaps: {shape: [40, 3], size: 3, stride: 9}
        shortest: {shape: [9, 1], size: 2, stride: 1}
        no_frame: {shape: [7, 1], size: 8, stride: 1}
    inputs: [{shape: $shape, range: [-1, 1]}]
    options: {window_size: $size, stride: $stride, magnitude_squared: $squared}
  - name: no_stride
    inputs: [{shape: [20, 1]}]
    options: {window_size: 8, stride: 0, magnitude_squared: true}
    error: stride at least 1
