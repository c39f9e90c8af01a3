"""Runs built runtimes and compares their answers with TensorFlow's."""
