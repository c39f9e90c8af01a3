package org.tensorflow.lite;

import java.io.File;
import java.nio.ByteBuffer;

/**
 * Creates interpreters.
 *
 * @deprecated Call {@code InterpreterApi.create}.
 */
@Deprecated
public class InterpreterFactory {
  public InterpreterFactory() {}

  public InterpreterApi create(File modelFile, InterpreterApi.Options options) {
    return InterpreterApi.create(modelFile, options);
  }

  public InterpreterApi create(ByteBuffer byteBuffer, InterpreterApi.Options options) {
    return InterpreterApi.create(byteBuffer, options);
  }
}
