package dev.runnext.internal.hooks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.runnext.internal.diagnose.Protocol;
import dev.runnext.internal.diagnose.Requests;
import dev.runnext.internal.jdk.Classes;
import dev.runnext.internal.jfr.FlightEvents;
import dev.runnext.internal.jmx.SchedulerBean;
import dev.runnext.internal.observe.Deferred;
import dev.runnext.internal.observe.Stderr;
import org.jspecify.annotations.Nullable;

/** Where tools first touch the agent. Until one does, none of the code behind these is defined. */
public final class ToolHooks {
  /** Guarded by the monitor of {@code ManagementFactory}, which the patched method holds. */
  private static boolean beanOffered;

  private ToolHooks() {}

  /** Adds the agent's mark to the properties that an attached tool reads. */
  public static byte[] markProperties(byte[] properties) {
    String mark = Protocol.PROPERTY + "=" + Protocol.VERSION + "\n";
    return (new String(properties, ISO_8859_1) + mark).getBytes(ISO_8859_1);
  }

  public static boolean isRequest(@Nullable String file) {
    return file != null && file.startsWith(Protocol.PREFIX);
  }

  public static byte[] answer(String request) {
    Deferred.define(Deferred.DIAGNOSE);
    return Requests.answer(request, Installed.scheduler);
  }

  /** Making the server at start-up instead would initialise logging before the application can. */
  public static Object addBean(Object platformServer) {
    if (!beanOffered) {
      beanOffered = true;
      try {
        Deferred.define(Deferred.DIAGNOSE);
        Classes.readModule("java.management");
        Deferred.define(Deferred.JMX);
        // JMX calls a bean from a class loader of its own.
        Classes.exportToAll(Deferred.JMX);
        SchedulerBean.register(platformServer, Installed.scheduler);
      } catch (RuntimeException | LinkageError e) {
        new Stderr().accept("runnext: cannot register the MXBean: " + e);
      }
    }
    return platformServer;
  }

  public static void addFlightEvents() {
    try {
      Classes.readModule("jdk.jfr");
      Deferred.define(Deferred.JFR);
      Classes.openTo(Deferred.JFR, "jdk.jfr");
      FlightEvents.register(Installed.scheduler);
    } catch (RuntimeException | LinkageError | InternalError e) {
      new Stderr().accept("runnext: cannot register the JFR events: " + e);
    }
  }
}
