version: 1
op: DENSIFY
cases:
  - name: layouts
    matrix:
      type: [float32, float16, int8]
      layout:
        rows: {shape: [5, 7], sparse: {density: 0.4}}
        blocks: {shape: [6, 12], sparse: {block: [2, 4], density: 0.5}}
        filter: {shape: [8, 1, 1, 12], sparse: {block: [1, 1, 1, 4], density: 0.5}}
        all_compressed: {shape: [6, 3, 4], sparse: {formats: [sparse, sparse, sparse], density: 0.1}}
        by_column: {shape: [5, 7], sparse: {order: [1, 0], density: 0.4}}
        wide_indices: {shape: [2, 300], sparse: {density: 0.5}}
    inputs: [{type: $type, shape: $shape, sparse: $sparse}]
