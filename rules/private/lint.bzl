"""The linters, as tests of this repository."""

load(":python.bzl", "python_test")

visibility("//...")

def lint_test(name, linter, tools, **kwargs):
    python_test(
        name = name,
        module = "testing.lint",
        arguments = [linter],
        data = ["//:files"] + tools,
        tags = ["lint"],
        timeout = "moderate",
        size = "small",
        **kwargs
    )
