load("@tftrim//rules:defs.bzl", "conformance_test", "tf_app", "tf_model")

tf_model(
    name = "fahrenheit",
    srcs = ["models/fahrenheit.pb"],
    graph_outputs = ["fahrenheit"],
)

# Gives :android, :ios, :windows and :host, and the test :thermometer_conformance.
tf_app(
    name = "thermometer",
    models = [":fahrenheit"],
)

conformance_test(
    name = "extremes",
    app = ":thermometer",
    shard_count = 2,
    suites = ["extremes.yaml"],
)
