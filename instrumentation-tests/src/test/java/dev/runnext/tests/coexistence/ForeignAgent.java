package dev.runnext.tests.coexistence;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.runnext.tests.harness.Goroutines;
import dev.runnext.tests.harness.Spinner;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** An agent with habits that real ones have. Its argument names one. */
public final class ForeignAgent {
  enum Habit {
    /** Loads classes of the application, and makes one of them fail any retransformation. */
    SPOILS_A_CLASS,
    /** Runs a loop of its own as a virtual thread mounts and unmounts. */
    HOOKS_TRANSITIONS,
    /** Loads a class of the application, and later reads classes by retransforming them. */
    READS_CLASSES
  }

  record Spoilt(int value) {}

  /** A record's constructor has the names of its parameters even without javac's -parameters. */
  record Range(int first, int last) {
    Range {
      for (int step = first; step < last; step++) {
        List<Thread> owners = List.of(Thread.currentThread());
        CALLS.addAndGet(owners.size());
      }
    }
  }

  /** It has a JNI method, and is loaded by {@link Habit#READS_CLASSES}. */
  public static final class Binding implements Runnable {
    @Override
    public native void run();
  }

  /** How often the habit has shown. */
  static final AtomicInteger CALLS = new AtomicInteger();

  private static final String HOOK = "foreign.hook";

  private static Instrumentation kept;

  private ForeignAgent() {}

  /** Returns what follows {@code -javaagent:}. */
  static String with(Habit habit, Path directory) throws IOException {
    Map<String, String> headers =
        Map.of("Premain-Class", ForeignAgent.class.getName(), "Can-Retransform-Classes", "true");
    return Jars.write(directory.resolve("foreign.jar"), headers) + "=" + habit;
  }

  public static void premain(String habit, Instrumentation instrumentation) throws Exception {
    if (Habit.valueOf(habit) == Habit.SPOILS_A_CLASS) {
      new Spinner();
      onRetransformation(instrumentation, Spoilt.class, ForeignAgent::spoil);
    } else if (Habit.valueOf(habit) == Habit.READS_CLASSES) {
      new Range(0, 0);
      new Binding();
      kept = instrumentation;
    } else {
      Runnable hook = ForeignAgent::inTransition;
      hook.run();
      System.getProperties().put(HOOK, hook);
      Class<?> virtualThread = Class.forName("java.lang.VirtualThread");
      onRetransformation(instrumentation, virtualThread, ForeignAgent::hookTransitions);
      instrumentation.retransformClasses(virtualThread);
    }
  }

  /** Returns the class file as it reaches the agent that was last attached with this habit. */
  static byte[] read(Class<?> type) throws UnmodifiableClassException {
    AtomicReference<byte[]> seen = new AtomicReference<>();
    onRetransformation(
        kept,
        type,
        classFile -> {
          seen.set(classFile);
          return null;
        });
    kept.retransformClasses(type);
    return seen.get();
  }

  /** The hogs run this too, so its checks are armed. */
  static void spin() {
    Goroutines.spinFor(Duration.ofMillis(1));
  }

  private static void inTransition() {
    CALLS.incrementAndGet();
    spin();
  }

  private static byte[] spoil(byte[] classFile) {
    CALLS.incrementAndGet();
    return new byte[16];
  }

  private static void onRetransformation(
      Instrumentation instrumentation, Class<?> type, UnaryOperator<byte[]> change) {
    instrumentation.addTransformer(
        new ClassFileTransformer() {
          @Override
          public byte[] transform(
              ClassLoader loader,
              String name,
              Class<?> redefined,
              ProtectionDomain domain,
              byte[] classFile) {
            return redefined == type ? change.apply(classFile) : null;
          }
        },
        /* canRetransform= */ true);
  }

  private static byte[] hookTransitions(byte[] classFile) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    ClassVisitor visitor =
        new ClassVisitor(ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
            return name.equals("mount") || name.equals("unmount") ? new Advice(code) : code;
          }
        };
    new ClassReader(classFile).accept(visitor, 0);
    return writer.toByteArray();
  }

  /** Calls the hook on entry and on return. */
  private static final class Advice extends MethodVisitor {
    Advice(MethodVisitor code) {
      super(ASM9, code);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      callHook();
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == RETURN) {
        callHook();
      }
      super.visitInsn(opcode);
    }

    private void callHook() {
      visitMethodInsn(
          INVOKESTATIC, "java/lang/System", "getProperties", "()Ljava/util/Properties;", false);
      visitLdcInsn(HOOK);
      visitMethodInsn(
          INVOKEVIRTUAL,
          "java/util/Properties",
          "get",
          "(Ljava/lang/Object;)Ljava/lang/Object;",
          false);
      visitTypeInsn(CHECKCAST, "java/lang/Runnable");
      visitMethodInsn(INVOKEINTERFACE, "java/lang/Runnable", "run", "()V", true);
    }
  }
}
