"""Measures the checker: builds runtimes with one fault each, and sees that `check` finds it."""
