package dev.runnext.agent.cli;

import dev.runnext.agent.options.Text;
import java.io.IOException;

/** Ends a command. Its message is the one line that the user sees. */
final class Failure extends IOException {
  private static final long serialVersionUID = 1;

  Failure(String message) {
    super(message);
  }

  static Failure usage(String cause, String argument) {
    return new Failure(cause + " " + Text.quote(argument) + "; see " + Main.COMMAND + " --help");
  }
}
