package dev.runnext.internal.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/** What the events share. The thread that commits one is not its subject, so it has no stack. */
@Category("Runnext")
@StackTrace(false)
abstract class SchedulerEvent extends Event {
  @Label("Goroutine Id")
  long goroutineId;

  @Label("Goroutine Name")
  String goroutineName = "";

  @Label("Processor")
  int processor;

  @Name("dev.runnext.Preemption")
  @Label("Preemption")
  @Description("A goroutine was made to give up its P")
  static final class Preemption extends SchedulerEvent {}

  @Name("dev.runnext.Handoff")
  @Label("Handoff")
  @Description("A P left an OS thread whose goroutine was blocked or did not yield")
  static final class Handoff extends SchedulerEvent {
    @Label("Reason")
    String reason = "";
  }
}
