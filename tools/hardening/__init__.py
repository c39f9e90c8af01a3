"""Runs the whole runtime under sanitizers and a fuzzer. See docs/robustness.md."""
