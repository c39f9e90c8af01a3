package org.tensorflow.lite;

import java.io.File;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Map;

/** Runs a model: {@link InterpreterApi}, with variables and cancellation besides. */
public final class Interpreter implements InterpreterApi {
  /** Read once, as an interpreter is created. */
  public static class Options extends InterpreterApi.Options {
    public Options() {}

    public Options(InterpreterApi.Options options) {
      super(options);
    }

    /** A copy, or the defaults for null. */
    static Options from(InterpreterApi.Options options) {
      return options == null ? new Options() : new Options(options);
    }

    @Override
    public Options setNumThreads(int numThreads) {
      super.setNumThreads(numThreads);
      return this;
    }

    @Override
    public Options setUseNNAPI(boolean useNNAPI) {
      super.setUseNNAPI(useNNAPI);
      return this;
    }

    @Override
    public Options setUseXNNPACK(boolean useXNNPACK) {
      super.setUseXNNPACK(useXNNPACK);
      return this;
    }

    @Override
    public Options setCancellable(boolean allow) {
      super.setCancellable(allow);
      return this;
    }

    @Override
    public Options addDelegate(Delegate delegate) {
      super.addDelegate(delegate);
      return this;
    }

    @Override
    public Options addDelegateFactory(DelegateFactory delegateFactory) {
      super.addDelegateFactory(delegateFactory);
      return this;
    }

    @Override
    public Options setRuntime(TfLiteRuntime runtime) {
      super.setRuntime(runtime);
      return this;
    }

    /**
     * Lets a build made with {@code --fp16} compute in half precision, where the processor can.
     *
     * @deprecated As in TensorFlow Lite.
     */
    @Deprecated
    public Options setAllowFp16PrecisionForFp32(boolean allow) {
      allowFp16 = allow;
      return this;
    }

    /** Changes nothing: outputs always reach the CPU's memory. */
    public Options setAllowBufferHandleOutput(boolean allow) {
      return this;
    }
  }

  private final Session session;

  public Interpreter(File modelFile) {
    this(modelFile, null);
  }

  /** {@code options} may be null. */
  public Interpreter(File modelFile, Options options) {
    session = Session.ofFile(modelFile, Options.from(options));
  }

  public Interpreter(ByteBuffer byteBuffer) {
    this(byteBuffer, null);
  }

  /** The buffer must be direct or mapped. It is not copied, so it must not change. */
  public Interpreter(ByteBuffer byteBuffer, Options options) {
    session = Session.ofBuffer(byteBuffer, Options.from(options));
  }

  /** Puts the state of recurrent ops back to what it was before the first run. */
  public void resetVariableTensors() {
    session.resetVariableTensors();
  }

  /**
   * While true, the run in progress and all later ones throw. Any thread may call it, if {@link
   * Options#setCancellable} allowed it.
   */
  public void setCancelled(boolean cancelled) {
    session.setCancelled(cancelled);
  }

  @Override
  public void run(Object input, Object output) {
    runForMultipleInputsOutputs(new Object[] {input}, Collections.singletonMap(0, output));
  }

  @Override
  public void runForMultipleInputsOutputs(Object[] inputs, Map<Integer, Object> outputs) {
    session.main().run(inputs, outputs);
  }

  @Override
  public void runSignature(
      Map<String, Object> inputs, Map<String, Object> outputs, String signatureKey) {
    session.signature(signatureKey).runByNames(inputs, outputs);
  }

  @Override
  public void runSignature(Map<String, Object> inputs, Map<String, Object> outputs) {
    runSignature(inputs, outputs, null);
  }

  @Override
  public void allocateTensors() {
    session.main().allocate();
  }

  @Override
  public void resizeInput(int idx, int[] dims) {
    resizeInput(idx, dims, false);
  }

  @Override
  public void resizeInput(int idx, int[] dims, boolean strict) {
    session.main().resize(idx, dims, strict);
  }

  @Override
  public int getInputTensorCount() {
    return session.main().inputs.count();
  }

  @Override
  public int getInputIndex(String opName) {
    return session.main().inputs.positionOf(opName);
  }

  @Override
  public Tensor getInputTensor(int inputIndex) {
    return session.main().inputs.get(inputIndex);
  }

  @Override
  public int getOutputTensorCount() {
    return session.main().outputs.count();
  }

  @Override
  public int getOutputIndex(String opName) {
    return session.main().outputs.positionOf(opName);
  }

  @Override
  public Tensor getOutputTensor(int outputIndex) {
    return session.main().outputs.get(outputIndex);
  }

  @Override
  public String[] getSignatureKeys() {
    return session.signatureKeys();
  }

  @Override
  public String[] getSignatureInputs(String signatureKey) {
    return session.signature(signatureKey).inputs.names();
  }

  @Override
  public String[] getSignatureOutputs(String signatureKey) {
    return session.signature(signatureKey).outputs.names();
  }

  @Override
  public Tensor getInputTensorFromSignature(String inputName, String signatureKey) {
    return session.signature(signatureKey).inputs.get(inputName);
  }

  @Override
  public Tensor getOutputTensorFromSignature(String outputName, String signatureKey) {
    return session.signature(signatureKey).outputs.get(outputName);
  }

  @Override
  public Long getLastNativeInferenceDurationNanoseconds() {
    session.checkOpen();
    return session.lastDuration;
  }

  @Override
  public void close() {
    session.close();
  }
}
