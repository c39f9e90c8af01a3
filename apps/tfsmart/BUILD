load("//rules:defs.bzl", "tf_app", "tf_py_binary")

package(default_visibility = ["//:__subpackages__"])

tf_app(
    name = "tfsmart",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    config = "app.cfg",
    conformance_targets = [],  # //conformance:tfsmart covers these models, on images too.
    extra_ops = ["RESIZE_BILINEAR:float32"],
    models = ["//models:tfsmart_models"],
)

tf_py_binary(
    name = "read_plate",
    app = ":tfsmart",
    env = {"TFSMART_BUILD": "$(APP_DIR)"},
    main = "read_plate.py",
)

filegroup(
    name = "sample_images",
    srcs = glob(["samples/*"]),
)

# For this repository's linters and Python tests.
filegroup(
    name = "files",
    srcs = glob(
        ["**"],
        exclude = ["**/__pycache__/**"],
    ),
)
