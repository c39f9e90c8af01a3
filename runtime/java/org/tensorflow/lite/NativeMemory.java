package org.tensorflow.lite;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Carries values to and from C. Text is true UTF-8, which JNI's own string functions are not. */
final class NativeMemory {
  private NativeMemory() {}

  static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }

  static ByteBuffer view(long address, int bytes) {
    return bytes == 0 ? allocate(0) : Native.view(address, bytes).order(ByteOrder.nativeOrder());
  }

  static String text(long address) {
    int length = address == 0 ? 0 : Native.textLength(address);
    return StandardCharsets.UTF_8.decode(view(address, length)).toString();
  }

  static ByteBuffer ofText(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    return allocate(encoded.length + 1).put(encoded);
  }

  /** Reads a TfLiteIntArray: a count, then that many ints. */
  static int[] ints(long address) {
    int[] values = new int[address == 0 ? 0 : view(address, 4).getInt()];
    view(address + 4, 4 * values.length).asIntBuffer().get(values);
    return values;
  }

  static ByteBuffer ofInts(int[] values) {
    ByteBuffer buffer = allocate(4 * values.length);
    buffer.asIntBuffer().put(values);
    return buffer;
  }
}
