package org.tensorflow.lite;

import java.nio.ByteBuffer;

/**
 * The C API, call for call; jni/bindings.cc is the other side. Nothing here checks its arguments.
 *
 * <p>A long is a C pointer, and every buffer is direct. A boolean result tells of success. Where a
 * method takes a runner, 0 stands for the interpreter's main graph.
 */
final class Native {
  private Native() {}

  static native ByteBuffer view(long address, int bytes);

  static native int textLength(long text);

  static native long version();

  static native int schemaVersion();

  static native long buildId();

  static native long modelFromFile(ByteBuffer path, ByteBuffer errors);

  static native long modelFromBuffer(ByteBuffer content, ByteBuffer errors);

  static native void deleteModel(long model);

  static native long createInterpreter(long model, int threads, boolean useNnapi,
      boolean cancellable, ByteBuffer delegates, ByteBuffer errors);

  static native void deleteInterpreter(long interpreter);

  static native boolean resetVariableTensors(long interpreter);

  static native void allowFp16(long interpreter);

  static native void cancel(long interpreter);

  static native int signatureCount(long interpreter);

  static native long signatureKey(long interpreter, int position);

  static native long createRunner(long interpreter, int position);

  static native void deleteRunner(long runner);

  static native int portCount(long interpreter, long runner, boolean isInput);

  static native long portName(long interpreter, long runner, boolean isInput, int position);

  static native long portTensor(long interpreter, long runner, boolean isInput, int position);

  static native boolean resize(long interpreter, long runner, int position, ByteBuffer dims);

  static native boolean allocate(long interpreter, long runner);

  static native boolean invoke(long interpreter, long runner);

  static native int tensorIndex(long interpreter, long tensor);

  static native int tensorType(long tensor);

  static native long typeName(int type);

  static native long tensorName(long tensor);

  /** A TfLiteIntArray. */
  static native long tensorShape(long tensor);

  /** A TfLiteIntArray, or 0. */
  static native long tensorShapeSignature(long tensor);

  static native float tensorScale(long tensor);

  static native int tensorZeroPoint(long tensor);

  static native long tensorBytes(long tensor);

  static native long tensorData(long tensor);

  static native boolean tensorHasBufferHandle(long tensor);

  static native boolean tensorCopyFrom(long tensor, ByteBuffer content);
}
