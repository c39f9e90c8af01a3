"""Brings Bazel and its tools onto a machine. Standard library only, on Python 3.8 or later."""


class SetupError(Exception):
    """Something cannot be installed. The message says what to install instead."""
