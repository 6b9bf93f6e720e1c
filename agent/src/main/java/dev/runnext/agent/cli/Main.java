package dev.runnext.agent.cli;

import dev.runnext.agent.options.Option;
import dev.runnext.agent.options.Text;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;

/** The jar's command line. It runs on JDK 17 too, so that help is there before the right JDK is. */
public final class Main {
  private static final String COMMAND = "java -jar runnext-agent.jar";

  private record Command(List<String> names, String meaning, Consumer<PrintStream> action) {}

  private static final List<Command> COMMANDS =
      List.of(
          new Command(List.of("--help", "-h", "help"), "Print this text.", Main::printHelp),
          new Command(List.of("--version"), "Print the version.", Main::printVersion));

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(List.of(args), System.out, System.err));
  }

  /** Returns the exit status. */
  static int run(List<String> args, PrintStream out, PrintStream err) {
    String name = args.isEmpty() ? "help" : args.get(0).strip().toLowerCase(Locale.ROOT);
    for (Command command : COMMANDS) {
      if (command.names().contains(name)) {
        if (args.size() > 1) {
          return refuse("unexpected argument", args.get(1), err);
        }
        command.action().accept(out);
        return 0;
      }
    }
    return refuse("unknown command", args.get(0), err);
  }

  private static int refuse(String cause, String argument, PrintStream err) {
    err.printf("runnext: %s %s; see %s --help%n", cause, Text.quote(argument), COMMAND);
    return 1;
  }

  private static void printVersion(PrintStream out) {
    String version = Main.class.getPackage().getImplementationVersion();
    out.println("runnext " + Objects.requireNonNullElse(version, "(version unknown)"));
  }

  private static void printHelp(PrintStream out) {
    out.println("Runnext runs a JVM application on Go's scheduler.");
    out.printf("%nUsage: java -javaagent:runnext-agent.jar[=key=value,...] -jar app.jar%n");
    out.printf("       %s COMMAND%n%nCommands:%n", COMMAND);
    for (Command command : COMMANDS) {
      out.printf("  %-18s%s%n", String.join(", ", command.names()), command.meaning());
    }
    out.printf("%nOptions:%n");
    for (Option option : Option.values()) {
      out.printf("  %-13s%s%n", option.key(), option.meaning());
      out.printf("%15sValue: %s%n", "", option.accepts());
      out.printf("%15sDefault: %s%n", "", option.defaultText());
    }
    out.println();
    out.println("Options after the jar override -Drunnext.key=value, which overrides the variable");
    out.println("GOMAXPROCS and GODEBUG's schedtrace and scheddetail.");
    out.println("A duration without a unit is in milliseconds.");
  }
}
