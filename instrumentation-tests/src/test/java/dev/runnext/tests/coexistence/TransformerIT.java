package dev.runnext.tests.coexistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ASM9;

import dev.runnext.tests.harness.AtWork;
import dev.runnext.tests.harness.ClassFiles;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Spinner;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Rewriting a class has no effect on the loading of that class or of any other. */
class TransformerIT {
  /** Whatever computes this method's frames must load both kinds of list. */
  static final class Merger {
    static Object last(int count) {
      Object list = null;
      for (int i = 0; i < count; i++) {
        list = i % 2 == 0 ? new ArrayList<>() : new LinkedList<>();
      }
      return list;
    }
  }

  /** Each of the transformers would give it a call of a hook. */
  public static final class NeedsEveryHook implements Supplier<String> {
    @Override
    public String get() {
      try {
        return unbound();
      } catch (UnsatisfiedLinkError expected) {
        return Thread.currentThread().getName();
      }
    }

    private static native String unbound();
  }

  private static class RecordingLoader extends ClassLoader {
    final List<String> requests = new ArrayList<>();

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      requests.add(name);
      return super.loadClass(name, resolve);
    }

    Class<?> define(byte[] classFile) {
      return defineClass(null, classFile, 0, classFile.length);
    }
  }

  private static final class HidingLoader extends RecordingLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (name.startsWith("java.lang.Runnext")) {
        throw new ClassNotFoundException(name);
      }
      return super.loadClass(name, resolve);
    }
  }

  @Test
  void aClassWhoseLoaderHidesTheHooksGetsNoCallOfThem() {
    Object name =
        Jvm.agent(AtWork.OPTIONS)
            .call(() -> {
              Class<?> type = new HidingLoader().define(ClassFiles.of(NeedsEveryHook.class));
              return ((Supplier<?>) type.getConstructor().newInstance()).get();
            });
    assertThat(name).isEqualTo("main");
  }

  @Test
  void aLoaderIsAskedForNothingButTheHooks() {
    List<String> requests =
        Jvm.agent(AtWork.OPTIONS)
            .call(() -> {
              RecordingLoader loader = new RecordingLoader();
              loader.define(ClassFiles.of(Merger.class));
              return loader.requests;
            });
    assertThat(requests).containsExactly("java.lang.RunnextHooks", "java.lang.Object");
  }

  /** The JVM remembers such an error, even one that the transformer has caught. */
  @Test
  void noClassIsNeededForItsOwnRewriting() {
    String log =
        Jvm.agent(AtWork.OPTIONS)
            .flags("-Xlog:exceptions")
            .finish(() -> {
              new Plugin().call();
              ClassFiles.isolated(Runnable.class, ClassFiles.of(Spinner.class));
            })
            .stdout();
    assertThat(log).contains("UnsatisfiedLinkError").doesNotContain("ClassCircularityError");
  }

  /** For a Java 6 class file, the JVM falls back on the verifier that needs no frames. */
  @Test
  void aClassWithNonsenseForFramesRunsAsOnTheStockJdk() {
    byte[] classFile =
        withBadFrames(ClassFiles.withVersion(50, ClassFiles.counterOfLength("BadFrames", 20)));
    int counted =
        Jvm.agent(AtWork.OPTIONS)
            .call(() -> {
              AtWork.prove();
              return ClassFiles.isolated(IntUnaryOperator.class, classFile).applyAsInt(1000);
            });
    assertThat(counted).isEqualTo(1000);
  }

  private static byte[] withBadFrames(byte[] classFile) {
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor visitor =
        new ClassVisitor(ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
            code.visitAttribute(new FrameBeyondTheCode());
            return code;
          }
        };
    new ClassReader(classFile).accept(visitor, ClassReader.SKIP_FRAMES);
    return writer.toByteArray();
  }

  private static final class FrameBeyondTheCode extends Attribute {
    FrameBeyondTheCode() {
      super("StackMapTable");
    }

    @Override
    public boolean isCodeAttribute() {
      return true;
    }

    @Override
    protected ByteVector write(
        ClassWriter writer, byte[] code, int length, int maxStack, int maxLocals) {
      return new ByteVector().putShort(1).putByte(63);
    }
  }
}
