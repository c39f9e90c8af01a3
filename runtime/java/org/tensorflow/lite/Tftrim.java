package org.tensorflow.lite;

/** What this runtime adds to TensorFlow Lite's API. */
public final class Tftrim {
  private Tftrim() {}

  /**
   * The {@code build_id} of this build's selection.json, by which a server can tell which models
   * the app can run. It loads the native library.
   */
  public static String buildId() {
    TensorFlowLite.init();
    return NativeMemory.text(Native.buildId());
  }
}
