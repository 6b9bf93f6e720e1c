package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;

import jdk.internal.vm.Continuation;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Ties an adopted {@code Thread}, which the application sees, to the hidden virtual thread that
 * runs it. Both keep the link in {@code Thread.cont}, which the JDK uses only on carriers, so
 * finding it is one load. That field's type is the only reason why this is a continuation.
 */
public abstract class ThreadLink extends Continuation {
  private static final long LINK = Fields.offset(Thread.class, "cont");

  public final Thread visible;
  public final Thread hidden;

  protected ThreadLink(Thread visible, Thread hidden) {
    super(null, null);
    this.visible = visible;
    this.hidden = hidden;
  }

  /** The link of either thread. The visible one has it only from its start to its end. */
  public static @Nullable ThreadLink of(Thread thread) {
    return UNSAFE.getReferenceVolatile(thread, LINK) instanceof ThreadLink link ? link : null;
  }

  /** As {@link #of}. A hidden thread's link never changes, so a plain read will do. */
  @ForceInline
  public static @Nullable ThreadLink ofRunning(Thread thread) {
    return UNSAFE.getReference(thread, LINK) instanceof ThreadLink link ? link : null;
  }

  /** The thread that the application knows a running thread as. */
  @ForceInline
  public static Thread visible(Thread running) {
    ThreadLink link = ofRunning(running);
    return link == null ? running : link.visible;
  }

  /** The thread that runs the code of one that the application knows. */
  public static Thread running(Thread visible) {
    ThreadLink link = of(visible);
    return link == null ? visible : link.hidden;
  }

  /** Call before the hidden thread starts. */
  protected final void linkHidden() {
    UNSAFE.putReference(hidden, LINK, this);
  }

  protected final void linkVisible() {
    UNSAFE.putReferenceVolatile(visible, LINK, this);
  }

  protected final void unlinkVisible() {
    UNSAFE.putReferenceVolatile(visible, LINK, null);
  }
}
