package dev.runnext.internal.hooks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.runnext.internal.diagnose.Protocol;
import dev.runnext.internal.diagnose.Requests;
import dev.runnext.internal.observe.Deferred;
import org.jspecify.annotations.Nullable;

/** Where tools first touch the agent. Until one does, none of the code behind these is defined. */
public final class ToolHooks {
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
}
