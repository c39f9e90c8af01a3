package org.tensorflow.lite;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;

/** Finds the JNI library: already loaded, on the library path, or inside the desktop jar. */
final class NativeLibrary {
  private static final String NAME = "tensorflowlite_jni";

  private NativeLibrary() {}

  static synchronized void load() {
    if (isLoaded()) {
      return;
    }
    try {
      System.loadLibrary(NAME);
    } catch (UnsatisfiedLinkError notOnPath) {
      loadFromJar(notOnPath);
    }
    if (!isLoaded()) {
      throw new UnsatisfiedLinkError(
          "The library " + NAME + " that was found is not tftrim's, or was built without Java."
              + " Remove any other TensorFlow Lite from the app and from java.library.path.");
    }
  }

  /** An app may have loaded it by itself, from anywhere. */
  private static boolean isLoaded() {
    try {
      Native.schemaVersion();
      return true;
    } catch (UnsatisfiedLinkError e) {
      return false;
    }
  }

  private static void loadFromJar(UnsatisfiedLinkError notOnPath) {
    String file = System.mapLibraryName(NAME);
    String resource = "/org/tensorflow/lite/native/" + desktopTarget() + "/" + file;
    try (InputStream packed = NativeLibrary.class.getResourceAsStream(resource)) {
      if (packed == null) {
        throw failure("Build with --java for this machine's target.", notOnPath);
      }
      File unpacked = File.createTempFile("tftrim-", "-" + file);
      try {
        copy(packed, unpacked);
        System.load(unpacked.getAbsolutePath());
      } finally {
        // Windows keeps a loaded library from being deleted.
        if (!unpacked.delete()) {
          unpacked.deleteOnExit();
        }
      }
    } catch (IOException e) {
      throw failure("Set java.io.tmpdir to a folder that it can be unpacked to.", e);
    }
  }

  private static void copy(InputStream from, File file) throws IOException {
    try (OutputStream to = new FileOutputStream(file)) {
      byte[] chunk = new byte[1 << 16];
      for (int count = from.read(chunk); count >= 0; count = from.read(chunk)) {
        to.write(chunk, 0, count);
      }
    }
  }

  /** As tftrim names targets: linux-x86_64, windows-arm64. */
  private static String desktopTarget() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ")[0];
    String architecture = System.getProperty("os.arch");
    return system + "-" + architecture.replace("amd64", "x86_64").replace("aarch64", "arm64");
  }

  private static UnsatisfiedLinkError failure(String remedy, Throwable cause) {
    UnsatisfiedLinkError error =
        new UnsatisfiedLinkError("Cannot load " + NAME + " (" + cause + "). " + remedy);
    error.initCause(cause);
    return error;
  }
}
