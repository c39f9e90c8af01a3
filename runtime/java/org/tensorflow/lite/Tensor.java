package org.tensorflow.lite;

import java.nio.ByteBuffer;

/**
 * An input or output of an interpreter. Once that is closed, {@link #numBytes}, {@link #index},
 * {@link #name} and {@link #asReadOnlyBuffer} throw; the rest keep their last values.
 */
public interface Tensor {
  /** real = scale * (quantized - zeroPoint). Both are 0 unless the whole tensor has one scale. */
  class QuantizationParams {
    private final float scale;
    private final int zeroPoint;

    public QuantizationParams(float scale, int zeroPoint) {
      this.scale = scale;
      this.zeroPoint = zeroPoint;
    }

    public float getScale() {
      return scale;
    }

    public int getZeroPoint() {
      return zeroPoint;
    }
  }

  DataType dataType();

  int numDimensions();

  int numBytes();

  int numElements();

  int[] shape();

  /** The shape that the model declares, with -1 for each dimension that it leaves open. */
  int[] shapeSignature();

  /** Its place among the main graph's tensors, or -1 if it is in another graph. */
  int index();

  String name();

  QuantizationParams quantizationParams();

  /**
   * The tensor's own memory, in native byte order. It must not be read after the interpreter next
   * runs, resizes, allocates or closes.
   */
  ByteBuffer asReadOnlyBuffer();
}
