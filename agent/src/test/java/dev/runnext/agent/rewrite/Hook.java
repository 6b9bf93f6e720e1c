package dev.runnext.agent.rewrite;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Type;

/** Records the calls that rewritten code makes. */
public final class Hook {
  static final String NAME = Type.getInternalName(Hook.class);
  static final List<String> NATIVE_EVENTS = new ArrayList<>();
  static int checks;
  static int identities;

  private Hook() {}

  public static void check(int site) {
    checks++;
  }

  public static Thread currentThread() {
    return visible(Thread.currentThread());
  }

  public static Thread visible(Thread thread) {
    identities++;
    return thread;
  }

  public static void enterNative() {
    NATIVE_EVENTS.add("enter");
  }

  public static void exitNative() {
    NATIVE_EVENTS.add("exit");
  }
}
