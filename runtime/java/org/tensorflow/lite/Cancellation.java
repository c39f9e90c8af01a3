package org.tensorflow.lite;

/** Makes a lasting flag of the C API's cancellation, which stops only a run that is under way. */
final class Cancellation implements Runnable {
  private boolean isCancelled;

  /** The interpreter while it runs, or 0. */
  private long running;

  /** False if the run failed or was cancelled. */
  boolean invoke(long interpreter, long runner) {
    synchronized (this) {
      if (isCancelled) {
        return false;
      }
      running = interpreter;
    }
    try {
      return Native.invoke(interpreter, runner);
    } finally {
      synchronized (this) {
        running = 0;
        notifyAll();
      }
    }
  }

  synchronized void set(boolean cancelled) {
    isCancelled = cancelled;
    if (cancelled && running != 0) {
      Native.cancel(running);
      Thread repeater = new Thread(this, "tflite-cancel");
      repeater.setDaemon(true);
      repeater.start();
    }
  }

  /** A run forgets earlier requests as it starts, so one made at that moment must be repeated. */
  @Override
  public synchronized void run() {
    try {
      while (isCancelled && running != 0) {
        Native.cancel(running);
        wait(1);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
