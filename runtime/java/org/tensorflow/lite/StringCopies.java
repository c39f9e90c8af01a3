package org.tensorflow.lite;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies Strings and byte[]s. A string tensor holds the count, an offset for each string and one
 * for the end, and then the bytes.
 */
final class StringCopies {
  private StringCopies() {}

  static ByteBuffer pack(Object source, int rank) {
    List<byte[]> strings = new ArrayList<>();
    collect(source, rank, strings);
    int offset = 4 * (strings.size() + 2);
    long total = offset;
    for (byte[] string : strings) {
      total += string.length;
    }
    if (total > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(total + " bytes of strings are too many for a tensor.");
    }
    ByteBuffer packed = NativeMemory.allocate((int) total).putInt(strings.size()).putInt(offset);
    for (byte[] string : strings) {
      offset += string.length;
      packed.putInt(offset);
    }
    for (byte[] string : strings) {
      packed.put(string);
    }
    return packed;
  }

  private static void collect(Object value, int rank, List<byte[]> strings) {
    if (rank > 0) {
      for (Object row : (Object[]) value) {
        collect(row, rank - 1, strings);
      }
    } else if (value == null) {
      throw new IllegalArgumentException("String " + strings.size() + " of an input is null.");
    } else {
      boolean isText = value instanceof String;
      strings.add(isText ? ((String) value).getBytes(StandardCharsets.UTF_8) : (byte[]) value);
    }
  }

  static void unpack(ByteBuffer tensor, Object destination, int rank) {
    fill(tensor, (Object[]) destination, rank, 0);
  }

  /** Returns the index of the next string. */
  private static int fill(ByteBuffer tensor, Object[] array, int rank, int first) {
    int next = first;
    for (int i = 0; i < array.length; ++i) {
      if (rank > 1) {
        next = fill(tensor, (Object[]) array[i], rank - 1, next);
      } else {
        byte[] bytes = stringAt(tensor, next++);
        array[i] = array instanceof String[] ? new String(bytes, StandardCharsets.UTF_8) : bytes;
      }
    }
    return next;
  }

  private static byte[] stringAt(ByteBuffer tensor, int index) {
    int begin = tensor.getInt(4 * (index + 1));
    byte[] bytes = new byte[tensor.getInt(4 * (index + 2)) - begin];
    tensor.position(begin);
    tensor.get(bytes);
    return bytes;
  }
}
