"""Runs this repository's own tests and linters under Bazel. Not part of the installed package."""
