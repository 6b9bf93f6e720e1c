package dev.runnext.agent.trace;

/** What a goroutine is doing. Those after BLOCKED keep an M but have handed off their P. */
enum State {
  RUNNING("running"),
  RUNNABLE("runnable"),
  BLOCKED("blocked"),
  SYSCALL("in a syscall"),
  PINNED("blocked while pinned"),
  UNPREEMPTED("running without a P"),
  LEFT_SCHEDULER("on its own OS thread");

  final String label;

  State(String label) {
    this.label = label;
  }
}
