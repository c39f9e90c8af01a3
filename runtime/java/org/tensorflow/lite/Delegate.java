package org.tensorflow.lite;

import java.io.Closeable;

/** Native code that takes over parts of a graph. Close it after the interpreters that use it. */
public interface Delegate extends Closeable {
  /** The address of its TfLiteDelegate. */
  long getNativeHandle();

  @Override
  default void close() {}
}
