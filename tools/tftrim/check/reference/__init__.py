"""Asks TensorFlow for the expected values. All of this runs in a worker process."""
