package dev.runnext.tests.adoption;

import static dev.runnext.tests.adoption.Threads.unchecked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Jvm;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs many scenarios in one JVM, because a fork costs more than most of them. A scenario is a
 * static method that takes {@link Notes} and is not private. Each runs on a new ordinary thread.
 */
final class Scenarios {
  private static final Duration TIME_OUT = Duration.ofSeconds(20);

  private Scenarios() {}

  record Result(String notes, List<String> failures) implements Serializable {}

  /** Returns the results by the scenarios' names. */
  static Map<String, Result> run(Jvm jvm, List<Class<?>> groups) {
    return run(jvm, groups, () -> {});
  }

  static Map<String, Result> run(Jvm jvm, List<Class<?>> groups, Action firstOnEachThread) {
    return jvm.call(() -> {
      Threads.beginEachWith(firstOnEachThread);
      return runHere(groups);
    });
  }

  /** One test for each scenario. */
  static Stream<DynamicTest> compare(Map<String, Result> actual, Map<String, Result> stock) {
    return actual.keySet().stream()
        .map(name -> dynamicTest(name, () -> compare(name, actual.get(name), stock.get(name))));
  }

  private static void compare(String name, Result actual, Result stock) {
    assertThat(stock.failures()).as("%s on the stock JDK", name).isEmpty();
    assertThat(actual.failures()).as("%s, after%n%s", name, actual.notes()).isEmpty();
    assertThat(actual.notes()).as(name).isNotEmpty().isEqualTo(stock.notes());
  }

  private static Map<String, Result> runHere(List<Class<?>> groups) throws InterruptedException {
    Map<String, Result> results = new LinkedHashMap<>();
    for (Class<?> group : groups) {
      List<Method> scenarios = scenariosOf(group);
      if (scenarios.isEmpty()) {
        throw new IllegalArgumentException(group + " has no scenario");
      }
      for (Method scenario : scenarios) {
        results.put(group.getSimpleName() + "." + scenario.getName(), runHere(scenario));
      }
    }
    return results;
  }

  private static List<Method> scenariosOf(Class<?> group) {
    return Stream.of(group.getDeclaredMethods())
        .filter(method -> !Modifier.isPrivate(method.getModifiers()))
        .filter(method -> List.of(method.getParameterTypes()).equals(List.of(Notes.class)))
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }

  private static Result runHere(Method scenario) throws InterruptedException {
    Notes notes = new Notes();
    List<String> failures = new CopyOnWriteArrayList<>();
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> failures.add(describe(failure)));
    ThreadGroup group = new ThreadGroup("scenario");
    Thread thread = new Thread(group, unchecked(() -> scenario.invoke(null, notes)), "scenario");
    thread.start();
    if (!thread.join(TIME_OUT)) {
      Thread.getAllStackTraces()
          .forEach((stuck, stack) -> {
            if (group.parentOf(stuck.getThreadGroup())) {
              failures.add("timed out: " + stuck + stuck.getState() + List.of(stack));
            }
          });
      failures.add("timed out");
    }
    return new Result(notes.toString(), List.copyOf(failures));
  }

  private static String describe(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }
}
