# For this repository's linters and Python tests.
filegroup(
    name = "files",
    srcs = glob(
        ["**"],
        exclude = ["**/__pycache__/**"],
    ),
    visibility = ["//:__subpackages__"],
)
