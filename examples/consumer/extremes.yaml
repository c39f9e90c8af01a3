# Inputs of our own choosing, beside the seeded ones of :thermometer_conformance.
version: 1
models:
  - {name: cold, app: fahrenheit, inputs: {0: {range: [-273, -100]}}}
  - {name: mild, app: fahrenheit, inputs: {0: {range: [0, 30]}}}
  - {name: hot, app: fahrenheit, inputs: {0: {range: [1000, 6000]}}}
