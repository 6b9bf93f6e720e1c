package dev.runnext.tests.harness;

import java.io.Serializable;

/** A {@link Program} with no result. */
public interface Action extends Serializable {
  void run() throws Exception;

  default Program<Boolean> asProgram() {
    return () -> {
      run();
      return true;
    };
  }
}
