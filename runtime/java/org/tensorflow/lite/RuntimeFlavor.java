package org.tensorflow.lite;

/** Where a runtime comes from. This one is always APPLICATION. */
public enum RuntimeFlavor {
  APPLICATION,
  SYSTEM,
}
