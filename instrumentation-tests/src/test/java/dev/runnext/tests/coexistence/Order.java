package dev.runnext.tests.coexistence;

import dev.runnext.tests.harness.AtWork;
import dev.runnext.tests.harness.Jvm;

/** Where Runnext stands on a command line that has another agent. */
enum Order {
  RUNNEXT_FIRST,
  RUNNEXT_LAST;

  /** Takes what follows {@code -javaagent:}. */
  Jvm beside(String other) {
    String flag = "-javaagent:" + other;
    Jvm jvm = Jvm.agent(AtWork.OPTIONS);
    return this == RUNNEXT_FIRST ? jvm.flags(flag) : jvm.firstFlag(flag);
  }
}
