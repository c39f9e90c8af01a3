package org.tensorflow.lite;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** Copies arrays and boxed scalars, row by row, once their type and shape are known to fit. */
final class ArrayCopies {
  private ArrayCopies() {}

  static void write(Object source, ByteBuffer tensor) {
    Object array = source.getClass().isArray() ? source : arrayOf(source);
    writeRows(array, viewFor(array, tensor));
  }

  static void read(ByteBuffer tensor, Object destination) {
    readRows(viewFor(destination, tensor), destination);
  }

  private static Object arrayOf(Object boxed) {
    if (boxed instanceof Float) {
      return new float[] {(Float) boxed};
    } else if (boxed instanceof Integer) {
      return new int[] {(Integer) boxed};
    } else if (boxed instanceof Long) {
      return new long[] {(Long) boxed};
    } else if (boxed instanceof Short) {
      return new short[] {(Short) boxed};
    } else if (boxed instanceof Byte) {
      return new byte[] {(Byte) boxed};
    }
    return new boolean[] {(Boolean) boxed};
  }

  /** One view serves all rows: an image has tens of thousands. */
  private static Buffer viewFor(Object array, ByteBuffer tensor) {
    if (array instanceof Object[]) {
      return viewFor(((Object[]) array)[0], tensor);
    } else if (array instanceof float[]) {
      return tensor.asFloatBuffer();
    } else if (array instanceof int[]) {
      return tensor.asIntBuffer();
    } else if (array instanceof long[]) {
      return tensor.asLongBuffer();
    } else if (array instanceof short[]) {
      return tensor.asShortBuffer();
    }
    return tensor;
  }

  private static void writeRows(Object array, Buffer view) {
    if (array instanceof Object[]) {
      for (Object row : (Object[]) array) {
        writeRows(row, view);
      }
    } else if (array instanceof float[]) {
      ((FloatBuffer) view).put((float[]) array);
    } else if (array instanceof int[]) {
      ((IntBuffer) view).put((int[]) array);
    } else if (array instanceof long[]) {
      ((LongBuffer) view).put((long[]) array);
    } else if (array instanceof short[]) {
      ((ShortBuffer) view).put((short[]) array);
    } else if (array instanceof byte[]) {
      ((ByteBuffer) view).put((byte[]) array);
    } else {
      for (boolean flag : (boolean[]) array) {
        ((ByteBuffer) view).put((byte) (flag ? 1 : 0));
      }
    }
  }

  private static void readRows(Buffer view, Object array) {
    if (array instanceof Object[]) {
      for (Object row : (Object[]) array) {
        readRows(view, row);
      }
    } else if (array instanceof float[]) {
      ((FloatBuffer) view).get((float[]) array);
    } else if (array instanceof int[]) {
      ((IntBuffer) view).get((int[]) array);
    } else if (array instanceof long[]) {
      ((LongBuffer) view).get((long[]) array);
    } else if (array instanceof short[]) {
      ((ShortBuffer) view).get((short[]) array);
    } else if (array instanceof byte[]) {
      ((ByteBuffer) view).get((byte[]) array);
    } else {
      boolean[] flags = (boolean[]) array;
      for (int i = 0; i < flags.length; ++i) {
        flags[i] = ((ByteBuffer) view).get() != 0;
      }
    }
  }
}
