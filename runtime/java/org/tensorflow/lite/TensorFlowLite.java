package org.tensorflow.lite;

import org.tensorflow.lite.InterpreterApi.Options.TfLiteRuntime;

/** Loads the native library and tells its versions. */
public final class TensorFlowLite {
  private TensorFlowLite() {}

  /** Loads the native library, or throws UnsatisfiedLinkError. Interpreters call it themselves. */
  public static void init() {
    NativeLibrary.load();
  }

  /** The release of TensorFlow Lite whose behaviour this runtime matches. */
  public static String runtimeVersion() {
    return runtimeVersion(null);
  }

  public static String runtimeVersion(TfLiteRuntime runtime) {
    require(runtime);
    return NativeMemory.text(Native.version());
  }

  /** The version of the model format. */
  public static String schemaVersion() {
    return schemaVersion(null);
  }

  public static String schemaVersion(TfLiteRuntime runtime) {
    require(runtime);
    return Integer.toString(Native.schemaVersion());
  }

  /**
   * The version of the model format.
   *
   * @deprecated Call {@link #schemaVersion()}.
   */
  @Deprecated
  public static String version() {
    return schemaVersion();
  }

  static void require(TfLiteRuntime runtime) {
    if (runtime == TfLiteRuntime.FROM_SYSTEM_ONLY) {
      throw new IllegalStateException(
          "This runtime is part of the application. Ask for TfLiteRuntime.FROM_APPLICATION_ONLY"
              + " or PREFER_SYSTEM_OVER_APPLICATION, not FROM_SYSTEM_ONLY.");
    }
    init();
  }
}
