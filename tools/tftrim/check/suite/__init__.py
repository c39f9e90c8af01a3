"""Reads YAML suites into validated cases."""
