package dev.runnext.agent.options;

/** A bad option. The message is ready to print: it names the cause, the source and the fix. */
public final class OptionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  OptionException(String message) {
    super(message);
  }
}
