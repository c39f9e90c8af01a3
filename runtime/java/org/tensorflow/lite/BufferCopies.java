package org.tensorflow.lite;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** Copies buffers whose type and capacity are known to fit. */
final class BufferCopies {
  private BufferCopies() {}

  /**
   * Copies the whole of {@code source}, wherever its position is. As in TensorFlow Lite, a direct
   * buffer in native order keeps its position, and any other is left at its limit.
   */
  static void write(Buffer source, ByteBuffer tensor) {
    ByteOrder order;
    if (source instanceof ByteBuffer) {
      tensor.put(whole(((ByteBuffer) source).duplicate()));
      order = ((ByteBuffer) source).order();
    } else if (source instanceof FloatBuffer) {
      tensor.asFloatBuffer().put(whole(((FloatBuffer) source).duplicate()));
      order = ((FloatBuffer) source).order();
    } else if (source instanceof IntBuffer) {
      tensor.asIntBuffer().put(whole(((IntBuffer) source).duplicate()));
      order = ((IntBuffer) source).order();
    } else if (source instanceof LongBuffer) {
      tensor.asLongBuffer().put(whole(((LongBuffer) source).duplicate()));
      order = ((LongBuffer) source).order();
    } else {
      tensor.asShortBuffer().put(whole(((ShortBuffer) source).duplicate()));
      order = ((ShortBuffer) source).order();
    }
    if (!source.isDirect() || order != ByteOrder.nativeOrder()) {
      source.position(source.limit());
    }
  }

  /** Writes from the destination's position on, and advances it. */
  static void read(ByteBuffer tensor, Buffer destination) {
    if (destination instanceof ByteBuffer) {
      ((ByteBuffer) destination).put(tensor);
    } else if (destination instanceof FloatBuffer) {
      ((FloatBuffer) destination).put(tensor.asFloatBuffer());
    } else if (destination instanceof IntBuffer) {
      ((IntBuffer) destination).put(tensor.asIntBuffer());
    } else if (destination instanceof LongBuffer) {
      ((LongBuffer) destination).put(tensor.asLongBuffer());
    } else {
      ((ShortBuffer) destination).put(tensor.asShortBuffer());
    }
  }

  private static <B extends Buffer> B whole(B buffer) {
    buffer.clear();
    return buffer;
  }
}
