package dev.runnext.tests.harness;

/** Shows that the agent did its job, for a test whose program would also pass without it. */
public final class AtWork {
  /** The defaults, with few enough Ps that the number of Ms tells preemption from retaking. */
  public static final String OPTIONS = "adopt=true,gomaxprocs=2";

  private AtWork() {}

  public static void prove() throws Exception {
    prove(new Spinner());
  }

  /** Throws unless the caller is adopted and the loop is preempted. The loop is left running. */
  public static void prove(Runnable loop) throws Exception {
    if (!OsThreads.isAdopted()) {
      throw new AssertionError(Thread.currentThread() + " is not adopted");
    }
    Hogs.machinesToRun(loop::run);
    requireFewMachines();
  }

  /** To be called once {@link Hogs#COUNT} loops have run at the same time. */
  public static void requireFewMachines() {
    int machines = OsThreads.machines();
    if (machines < 1 || machines > Machines.ALLOWED) {
      throw new AssertionError("the loops are not preempted: they took " + machines + " Ms");
    }
  }

  /** With the argument "train" it only loads the classes, which needs no agent. */
  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      new Spinner();
      Hogs.start(0, () -> {});
    } else {
      prove();
    }
  }
}
