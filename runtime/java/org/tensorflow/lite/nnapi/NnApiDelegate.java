package org.tensorflow.lite.nnapi;

import org.tensorflow.lite.Delegate;

/** Adding one is the same hint as {@code setUseNNAPI(true)}: it is logged, and the CPU is used. */
public class NnApiDelegate implements Delegate {
  /** Kept and given back; none has an effect. */
  public static final class Options {
    public static final int EXECUTION_PREFERENCE_UNDEFINED = -1;
    public static final int EXECUTION_PREFERENCE_LOW_POWER = 0;
    public static final int EXECUTION_PREFERENCE_FAST_SINGLE_ANSWER = 1;
    public static final int EXECUTION_PREFERENCE_SUSTAINED_SPEED = 2;

    private int executionPreference = EXECUTION_PREFERENCE_UNDEFINED;
    private String acceleratorName;
    private String cacheDir;
    private String modelToken;
    private int maxPartitions = -1;
    private Boolean useNnapiCpu;
    private boolean allowFp16;
    private long supportLibrary;

    public Options() {}

    public Options setExecutionPreference(int preference) {
      executionPreference = preference;
      return this;
    }

    public int getExecutionPreference() {
      return executionPreference;
    }

    public Options setAcceleratorName(String name) {
      acceleratorName = name;
      return this;
    }

    public String getAcceleratorName() {
      return acceleratorName;
    }

    public Options setCacheDir(String folder) {
      cacheDir = folder;
      return this;
    }

    public String getCacheDir() {
      return cacheDir;
    }

    public Options setModelToken(String token) {
      modelToken = token;
      return this;
    }

    public String getModelToken() {
      return modelToken;
    }

    public Options setMaxNumberOfDelegatedPartitions(int limit) {
      maxPartitions = limit;
      return this;
    }

    public int getMaxNumberOfDelegatedPartitions() {
      return maxPartitions;
    }

    public Options setUseNnapiCpu(boolean enable) {
      useNnapiCpu = enable;
      return this;
    }

    public Boolean getUseNnapiCpu() {
      return useNnapiCpu;
    }

    public Options setAllowFp16(boolean enable) {
      allowFp16 = enable;
      return this;
    }

    public boolean getAllowFp16() {
      return allowFp16;
    }

    public Options setNnApiSupportLibraryHandle(long handle) {
      supportLibrary = handle;
      return this;
    }

    public long getNnApiSupportLibraryHandle() {
      return supportLibrary;
    }
  }

  public NnApiDelegate() {}

  public NnApiDelegate(Options options) {}

  /** 0: there is no native delegate behind it. */
  @Override
  public long getNativeHandle() {
    return 0;
  }

  public int getNnapiErrno() {
    return 0;
  }

  public boolean hasErrors() {
    return false;
  }

  @Override
  public void close() {}
}
