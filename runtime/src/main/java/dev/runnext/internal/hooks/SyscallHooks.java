package dev.runnext.internal.hooks;

import dev.runnext.internal.sched.Syscalls;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;

/** Called around the JDK's blocking calls. */
public final class SyscallHooks {
  private SyscallHooks() {}

  @ForceInline
  @Hidden
  public static void enter() {
    Syscalls.enter();
  }

  @Hidden
  public static void enterBlocking() {
    Syscalls.enterBlocking();
  }

  @ForceInline
  @Hidden
  public static void exit() {
    Syscalls.exit();
  }
}
