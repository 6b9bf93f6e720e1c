package dev.runnext.agent.install;

import dev.runnext.internal.diagnose.Dump;
import dev.runnext.internal.manage.QuitSignal;
import dev.runnext.internal.manage.ThreadDump;
import dev.runnext.internal.observe.Deferred;
import dev.runnext.internal.sched.Scheduler;
import java.util.function.Consumer;

/** What {@code kill -3} adds: any adopted threads for the JVM's tools, and then every goroutine. */
final class QuitDump implements QuitSignal.Printer {
  private final Scheduler scheduler;
  private final boolean adopt;

  QuitDump(Scheduler scheduler, boolean adopt) {
    this.scheduler = scheduler;
    this.adopt = adopt;
  }

  @Override
  public void print(Consumer<String> out) {
    if (adopt) {
      ThreadDump.print(out);
    }
    Deferred.define(Deferred.DIAGNOSE);
    new Dump(scheduler, out).write(/* grouped= */ false);
    out.accept("\nEnd of Runnext's goroutine dump.\n\n");
  }
}
