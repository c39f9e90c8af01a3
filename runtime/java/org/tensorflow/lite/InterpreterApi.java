package org.tensorflow.lite;

import java.io.File;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.tensorflow.lite.acceleration.ValidatedAccelerationConfig;

/**
 * Runs a model. Bad arguments and failed runs throw IllegalArgumentException; a failed allocation
 * and any use after {@link #close} throw IllegalStateException.
 */
public interface InterpreterApi extends AutoCloseable {
  /** Read once, as an interpreter is created. */
  class Options {
    /** Which runtime to use. There is only the application's, so FROM_SYSTEM_ONLY is refused. */
    public enum TfLiteRuntime {
      FROM_APPLICATION_ONLY,
      FROM_SYSTEM_ONLY,
      PREFER_SYSTEM_OVER_APPLICATION,
    }

    private final List<Delegate> delegates = new ArrayList<>();
    private final List<DelegateFactory> delegateFactories = new ArrayList<>();
    private int numThreads = -1;
    private boolean useNNAPI;
    private boolean useXNNPACK = true;
    private boolean cancellable;
    private TfLiteRuntime runtime = TfLiteRuntime.FROM_APPLICATION_ONLY;
    private ValidatedAccelerationConfig accelerationConfig;
    boolean allowFp16;

    public Options() {}

    public Options(Options other) {
      delegates.addAll(other.delegates);
      delegateFactories.addAll(other.delegateFactories);
      numThreads = other.numThreads;
      useNNAPI = other.useNNAPI;
      useXNNPACK = other.useXNNPACK;
      cancellable = other.cancellable;
      runtime = other.runtime;
      accelerationConfig = other.accelerationConfig;
      allowFp16 = other.allowFp16;
    }

    /** -1 leaves the choice to the runtime. */
    public Options setNumThreads(int numThreads) {
      this.numThreads = numThreads;
      return this;
    }

    public int getNumThreads() {
      return numThreads;
    }

    /** A hint that is logged and not honoured: models run on the CPU. */
    public Options setUseNNAPI(boolean useNNAPI) {
      this.useNNAPI = useNNAPI;
      return this;
    }

    public boolean getUseNNAPI() {
      return useNNAPI;
    }

    /** Changes nothing: the runtime has one set of kernels. */
    public Options setUseXNNPACK(boolean useXNNPACK) {
      this.useXNNPACK = useXNNPACK;
      return this;
    }

    public boolean getUseXNNPACK() {
      return useXNNPACK;
    }

    /** Allows {@link Interpreter#setCancelled}. */
    public Options setCancellable(boolean allow) {
      cancellable = allow;
      return this;
    }

    public boolean isCancellable() {
      return cancellable;
    }

    /** The caller keeps the delegate, and closes it after the interpreter. */
    public Options addDelegate(Delegate delegate) {
      delegates.add(delegate);
      return this;
    }

    public List<Delegate> getDelegates() {
      return Collections.unmodifiableList(delegates);
    }

    /** Its delegate is applied after those of {@link #addDelegate}. */
    public Options addDelegateFactory(DelegateFactory delegateFactory) {
      delegateFactories.add(delegateFactory);
      return this;
    }

    public List<DelegateFactory> getDelegateFactories() {
      return Collections.unmodifiableList(delegateFactories);
    }

    public Options setRuntime(TfLiteRuntime runtime) {
      this.runtime = runtime;
      return this;
    }

    public TfLiteRuntime getRuntime() {
      return runtime;
    }

    public Options setAccelerationConfig(ValidatedAccelerationConfig config) {
      accelerationConfig = config;
      return this;
    }

    public ValidatedAccelerationConfig getAccelerationConfig() {
      return accelerationConfig;
    }
  }

  /** {@code options} may be null. */
  static InterpreterApi create(File modelFile, Options options) {
    return new Interpreter(modelFile, Interpreter.Options.from(options));
  }

  /** The buffer must be direct or mapped. It is not copied, so it must not change. */
  static InterpreterApi create(ByteBuffer byteBuffer, Options options) {
    return new Interpreter(byteBuffer, Interpreter.Options.from(options));
  }

  /** As {@link #runForMultipleInputsOutputs}, for the first input and output. */
  void run(Object input, Object output);

  /**
   * Copies the inputs in, runs the model, and fills each output that is not null.
   *
   * <p>An input is a rectangular array, a boxed scalar, a String or a buffer; the tensor is resized
   * to fit any but a buffer. An output is an array of the tensor's shape, or a buffer, which is
   * written from its position on.
   */
  void runForMultipleInputsOutputs(Object[] inputs, Map<Integer, Object> outputs);

  /** Runs by names. A null key stands for the model's only signature. */
  void runSignature(Map<String, Object> inputs, Map<String, Object> outputs, String signatureKey);

  void runSignature(Map<String, Object> inputs, Map<String, Object> outputs);

  /** Gives the outputs their shapes after a resize. A run does so by itself. */
  void allocateTensors();

  void resizeInput(int idx, int[] dims);

  /** If {@code strict}, only dimensions that are -1 in {@link Tensor#shapeSignature} may change. */
  void resizeInput(int idx, int[] dims, boolean strict);

  int getInputTensorCount();

  int getInputIndex(String opName);

  Tensor getInputTensor(int inputIndex);

  int getOutputTensorCount();

  int getOutputIndex(String opName);

  Tensor getOutputTensor(int outputIndex);

  String[] getSignatureKeys();

  String[] getSignatureInputs(String signatureKey);

  String[] getSignatureOutputs(String signatureKey);

  Tensor getInputTensorFromSignature(String inputName, String signatureKey);

  Tensor getOutputTensorFromSignature(String outputName, String signatureKey);

  /** Without the copying of inputs and outputs. Null before the first run or after a failed one. */
  Long getLastNativeInferenceDurationNanoseconds();

  /** Releases the native memory. It is safe to call twice. */
  @Override
  void close();
}
