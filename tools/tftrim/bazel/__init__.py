"""The programs that the Bazel rules run, one a module. Each only calls a stage."""
