package dev.runnext.tests.coexistence;

import static dev.runnext.tests.harness.Goroutines.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.Field;
import com.sun.jdi.Method;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.Value;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.StepEvent;
import com.sun.jdi.event.VMStartEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.StepRequest;
import dev.runnext.tests.harness.Jvm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A wait here ends at the latest with the forked JVM's time-out, which breaks the connection. */
class DebuggerIT {
  /** The JDK, as in every IDE, and the one that docs/attaching.md asks for. */
  private static final List<String> STEP_FILTERS =
      List.of("java.*", "jdk.*", "sun.*", "dev.runnext.internal.*");

  private record Session(String thread, boolean virtual, int codeLength, List<String> stops) {}

  @Test
  void stepsThroughRewrittenCodeOnAnAdoptedThreadAreThoseOfTheStockJdk() throws Exception {
    Session stock = debug(Jvm.stock());
    Session agent = debug(Jvm.agent("adopt=true,gomaxprocs=1"));
    assertThat(agent.virtual).isTrue();
    assertThat(agent.codeLength).isGreaterThan(stock.codeLength);
    assertThat(agent.thread).isEqualTo("main");
    assertThat(agent.stops).hasSizeGreaterThan(10).isEqualTo(stock.stops);
  }

  private static Session debug(Jvm jvm) throws Exception {
    ListeningConnector connector =
        Bootstrap.virtualMachineManager().listeningConnectors().stream()
            .filter(each -> each.transport().name().equals("dt_socket"))
            .findFirst()
            .orElseThrow();
    Map<String, Connector.Argument> arguments = connector.defaultArguments();
    arguments.get("localAddress").setValue("127.0.0.1");
    arguments.get("timeout").setValue("60000");
    String address = connector.startListening(arguments);
    try {
      String port = address.substring(address.lastIndexOf(':') + 1);
      jvm.flags("-agentlib:jdwp=transport=dt_socket,address=127.0.0.1:" + port);
      CompletableFuture<Integer> result =
          CompletableFuture.supplyAsync(() -> jvm.call(Debuggee::run));
      VirtualMachine target = connector.accept(arguments);
      // A resume before this event would come ahead of the suspension that it is meant to end.
      assertThat(target.eventQueue().remove().iterator().next()).isInstanceOf(VMStartEvent.class);
      Session session = breakAndStep(target);
      target.dispose();
      assertThat(result.join()).isEqualTo(3 * "main".length());
      return session;
    } finally {
      connector.stopListening(arguments);
    }
  }

  private static Session breakAndStep(VirtualMachine target) throws Exception {
    ClassPrepareRequest prepare = target.eventRequestManager().createClassPrepareRequest();
    prepare.addClassFilter(Debuggee.class.getName());
    ReferenceType type = runUntil(prepare, ClassPrepareEvent.class).referenceType();
    Method sum = type.methodsByName("sum").getFirst();
    EventRequest breakpoint = target.eventRequestManager().createBreakpointRequest(sum.location());
    ThreadReference thread = runUntil(breakpoint, BreakpointEvent.class).thread();

    // The stopped thread must not keep the only P.
    Field ticks = type.fieldByName("ticks");
    Value before = type.getValue(ticks);
    await(() -> !type.getValue(ticks).equals(before));

    List<String> stops = new ArrayList<>();
    while (!thread.frame(0).location().method().name().equals("run")) {
      stops.add(describe(thread.frame(0)));
      StepRequest step =
          target
              .eventRequestManager()
              .createStepRequest(thread, StepRequest.STEP_LINE, StepRequest.STEP_INTO);
      STEP_FILTERS.forEach(step::addClassExclusionFilter);
      runUntil(step, StepEvent.class);
    }
    return new Session(thread.name(), thread.isVirtual(), sum.bytecodes().length, stops);
  }

  /** Leaves only the event's own thread suspended. */
  private static <E extends Event> E runUntil(EventRequest request, Class<E> kind)
      throws InterruptedException {
    VirtualMachine target = request.virtualMachine();
    request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
    request.enable();
    target.resume();
    while (true) {
      for (Event event : target.eventQueue().remove()) {
        if (kind.isInstance(event)) {
          target.eventRequestManager().deleteEventRequest(request);
          return kind.cast(event);
        }
      }
    }
  }

  private static String describe(StackFrame frame) throws Exception {
    return frame.location()
        + " "
        + frame.visibleVariables().stream()
            .map(variable -> variable.name() + "=" + frame.getValue(variable))
            .sorted()
            .toList();
  }
}
