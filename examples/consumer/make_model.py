"""Writes models/fahrenheit.pb, a frozen graph that turns degrees Celsius into Fahrenheit."""

from pathlib import Path

import tensorflow as tf

if __name__ == "__main__":
    with tf.Graph().as_default() as graph:
        celsius = tf.compat.v1.placeholder(tf.float32, (1,), name="celsius")
        tf.add(celsius * 1.8, 32.0, name="fahrenheit")
    content = graph.as_graph_def().SerializeToString(deterministic=True)
    (Path(__file__).parent / "models/fahrenheit.pb").write_bytes(content)
