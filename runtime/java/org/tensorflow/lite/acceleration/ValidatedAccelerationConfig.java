package org.tensorflow.lite.acceleration;

import org.tensorflow.lite.InterpreterApi.Options;

/** Settings that were found to suit a device. They are applied as an interpreter is created. */
public interface ValidatedAccelerationConfig {
  byte[] serialize();

  void apply(Options options);
}
