package dev.runnext.internal.adopt;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.PlatformThreads;
import java.util.Objects;
import java.util.function.Consumer;
import jdk.internal.vm.annotation.Hidden;
import org.jspecify.annotations.Nullable;

/**
 * Runs the application's main method as a goroutine. The launcher is given this class in place of
 * the main class; its OS thread waits here and then returns or throws as the real method did, so
 * exit codes and the report of an uncaught exception stay the JVM's own.
 */
public final class MainThread extends Adoption {
  private static @Nullable Consumer<String[]> realMain;

  private final String[] arguments;
  private @Nullable Throwable thrown;
  private volatile boolean done;

  private MainThread(String[] arguments) {
    super(Thread.currentThread());
    this.arguments = arguments;
  }

  public static void standInFor(Consumer<String[]> main) {
    realMain = main;
  }

  @Hidden
  public static void main(String[] arguments) throws Throwable {
    MainThread main = new MainThread(arguments);
    main.linkHidden();
    ExitKeeper.mainStarts();
    main.hidden.start();
    while (!main.done) {
      PlatformThreads.park(/* absolute= */ false, 0);
    }
    ExitKeeper.mainEnds();
    if (main.thrown != null) {
      throw main.thrown;
    }
  }

  @Override
  @Hidden
  public void live() {
    try {
      // Not earlier: while the OS thread still runs Java code, an unpark must reach it.
      begin();
      Objects.requireNonNull(realMain).accept(arguments);
    } catch (Throwable uncaught) {
      thrown = uncaught;
    } finally {
      end();
      waits.wakeJoiners();
      done = true;
      Carriers.unpark(visible);
    }
  }
}
