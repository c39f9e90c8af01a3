package org.tensorflow.lite;

/** Makes a delegate for each interpreter, which then owns and closes it. */
public interface DelegateFactory {
  Delegate create(RuntimeFlavor runtimeFlavor);
}
