package dev.runnext.internal.jdk;

import org.jspecify.annotations.Nullable;

/** This JDK lacks a class, method or field that the agent depends on. The message names it. */
public final class MissingHookException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public MissingHookException(String member, @Nullable Throwable cause) {
    super("this JDK has no " + member, cause);
  }
}
