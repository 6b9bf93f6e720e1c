package dev.runnext.agent.install;

import dev.runnext.agent.rewrite.IdentityRewriter;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the classes in which {@code currentThread()} is an adopted thread's own object. */
final class IdentityTransformer implements ClassFileTransformer {
  /**
   * The parts of java.base that hand the thread to the application, compare it with one from there,
   * or would treat a virtual thread differently. The rest must go on seeing the hidden thread.
   */
  private static final Set<String> BASE_CLASSES =
      Set.of(
          "java/io/PipedInputStream",
          "java/io/PipedReader",
          "java/lang/ThreadGroup",
          "java/lang/ThreadLocal",
          "java/lang/foreign/Arena",
          "java/math/BigInteger$RecursiveOp",
          "java/net/ServerSocket",
          "java/net/Socket$SocketInputStream",
          "java/net/Socket$SocketOutputStream",
          "java/util/stream/AbstractTask",
          "jdk/internal/foreign/ConfinedSession",
          "jdk/internal/foreign/MemorySessionImpl",
          "jdk/internal/misc/ThreadFlock",
          "jdk/internal/misc/ThreadFlock$ThreadContainerImpl",
          "jdk/internal/vm/ScopedValueContainer",
          "jdk/internal/vm/StackableScope",
          "sun/net/www/http/HttpClient",
          "sun/nio/ch/DatagramSocketAdaptor");

  private static final String CONCURRENT = "java/util/concurrent/";

  /**
   * Either thread will do for these, if they ask at all. The agent itself loads them, and each
   * would have to be retransformed.
   */
  private static final String[] INDIFFERENT = {
    CONCURRENT + "ConcurrentHashMap",
    CONCURRENT + "ConcurrentLinkedQueue",
    CONCURRENT + "CopyOnWriteArrayList",
    CONCURRENT + "ThreadLocalRandom",
    CONCURRENT + "TimeUnit",
    CONCURRENT + "atomic/"
  };

  final IdentityRewriter rewriter = new IdentityRewriter(ClassScope.HOOKS);

  static boolean covers(Module module, @Nullable String internalName) {
    if (module != Object.class.getModule()) {
      // The recorder keeps its state by the thread that the JVM knows.
      return module != IdentityTransformer.class.getModule()
          && module != ClassFileTransformer.class.getModule()
          && !"jdk.jfr".equals(module.getName());
    }
    return internalName != null
        && (BASE_CLASSES.contains(internalName)
            || (internalName.startsWith(CONCURRENT)
                && !ClassScope.startsWithAny(internalName, INDIFFERENT)));
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String className,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    byte[] rewritten = covers(module, className) ? rewriter.apply(classFile) : classFile;
    return rewritten != classFile && ClassScope.canSeeHooks(loader) ? rewritten : null;
  }
}
