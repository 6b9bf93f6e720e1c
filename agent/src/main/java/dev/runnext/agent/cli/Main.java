package dev.runnext.agent.cli;

import dev.runnext.agent.options.Option;
import dev.runnext.internal.diagnose.Report;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The jar's command line. It runs on JDK 17 too, so that help is there before the right JDK is. */
public final class Main {
  static final String COMMAND = "java -jar runnext-agent.jar";

  private interface Action {
    void run(Arguments arguments, PrintStream out) throws IOException;
  }

  private record Command(List<String> names, String usage, String meaning, Action action) {}

  private static final List<Command> COMMANDS =
      List.of(
          new Command(
              List.of("dump"),
              "[PID] [--group]",
              "Print every goroutine and its stack. --group merges identical stacks.",
              Diagnostics::dump),
          new Command(
              List.of("report"),
              "[PID] [--seconds 2] [--leak-after " + Report.LEAK_SECONDS + "]",
              "Watch for some seconds, then name deadlocks, hogs, blocking calls and leaks.",
              Diagnostics::report),
          new Command(
              List.of("trace"),
              "[PID] [--seconds 5] [--out trace.html]",
              "Record what the scheduler does, as a page or, with .json, for Perfetto.",
              Diagnostics::trace),
          new Command(List.of("--help", "-h", "help"), "", "Print this text.", Main::printHelp),
          new Command(List.of("--version"), "", "Print the version.", Main::printVersion));

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(List.of(args), System.out, System.err));
  }

  /** Returns the exit status. */
  static int run(List<String> args, PrintStream out, PrintStream err) {
    try {
      Command command = find(args.isEmpty() ? "help" : args.get(0));
      List<String> rest = args.stream().skip(1).toList();
      if (rest.contains("--help")) {
        printHelp(new Arguments(List.of()), out);
      } else {
        command.action().run(new Arguments(rest), out);
      }
      return 0;
    } catch (IOException e) {
      err.println("runnext: " + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
      return 1;
    }
  }

  private static Command find(String name) throws Failure {
    for (Command command : COMMANDS) {
      if (command.names().contains(name.strip().toLowerCase(Locale.ROOT))) {
        return command;
      }
    }
    throw Failure.usage("unknown command", name);
  }

  private static void printVersion(Arguments arguments, PrintStream out) throws Failure {
    arguments.end();
    String version = Main.class.getPackage().getImplementationVersion();
    out.println("runnext " + Objects.requireNonNullElse(version, "(version unknown)"));
  }

  private static void printHelp(Arguments arguments, PrintStream out) throws Failure {
    arguments.end();
    out.println("Runnext runs a JVM application on Go's scheduler.");
    out.printf("%nUsage: java -javaagent:runnext-agent.jar[=key=value,...] -jar app.jar%n");
    out.printf("       %s COMMAND%n%nCommands:%n", COMMAND);
    for (Command command : COMMANDS) {
      out.println(
          ("  " + String.join(", ", command.names()) + " " + command.usage()).stripTrailing());
      out.printf("%17s%s%n", "", command.meaning());
    }
    out.println("With no PID, a command lists the JVMs to choose from.");
    out.printf("%nOptions:%n");
    for (Option option : Option.values()) {
      out.printf("  %-14s %s%n", option.key(), option.meaning());
      out.printf("%17sValue: %s%n", "", option.accepts());
      out.printf("%17sDefault: %s%n", "", option.defaultText());
    }
    out.println();
    out.println("Options after the jar override -Drunnext.key=value, which overrides the variable");
    out.println("GOMAXPROCS and GODEBUG's schedtrace and scheddetail.");
    out.println("A duration without a unit is in milliseconds.");
  }
}
