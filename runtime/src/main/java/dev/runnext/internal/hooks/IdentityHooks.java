package dev.runnext.internal.hooks;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Member;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Covers the ways to {@code Thread.currentThread} that no class file transformer sees. */
public final class IdentityHooks {
  private static final String CURRENT_THREAD = "currentThread";

  // The agent sets these before it patches any class: both need its bytecode tools.
  private static @Nullable UnaryOperator<byte[]> hiddenClassRewriter;
  private static @Nullable UnaryOperator<Class<?>> mainClassReplacer;

  private IdentityHooks() {}

  public static void configure(UnaryOperator<byte[]> rewriter, UnaryOperator<Class<?>> replacer) {
    hiddenClassRewriter = rewriter;
    mainClassReplacer = replacer;
  }

  /** Reflection, method references and method handles all resolve through here. */
  public static MethodHandle resolved(MethodHandle found, byte kind, Class<?> owner, Member method)
      throws ReflectiveOperationException {
    return isCurrentThread(method)
        ? MethodHandles.lookup()
            .findStatic(ApplicationHooks.class, CURRENT_THREAD, methodType(Thread.class))
        : found;
  }

  static boolean isCurrentThread(Member method) {
    return method.getDeclaringClass() == Thread.class && method.getName().equals(CURRENT_THREAD);
  }

  /** A serialised method reference must name the method that its source does. */
  public static @Nullable String implementationClass(@Nullable String internalName) {
    return ApplicationHooks.class.getName().replace('.', '/').equals(internalName)
        ? "java/lang/Thread"
        : internalName;
  }

  public static byte @Nullable [] hiddenClass(byte @Nullable [] classFile) {
    return classFile == null || hiddenClassRewriter == null
        ? classFile
        : hiddenClassRewriter.apply(classFile);
  }

  public static Class<?> mainClass(Class<?> real) {
    return mainClassReplacer == null ? real : mainClassReplacer.apply(real);
  }
}
