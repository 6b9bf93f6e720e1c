package dev.runnext.agent.rewrite;

import dev.runnext.internal.preempt.CheckKind;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Builds, rewrites, inspects and loads the classes under test. */
final class Classes {
  static final CheckInserter INSERTER = new CheckInserter(Hook.NAME, site -> {});

  private Classes() {}

  /** Builds a class {@code Built} with one method, {@code static int run(int)}. */
  static byte[] build(int version, Consumer<MethodVisitor> body) {
    boolean frames = (version & 0xFFFF) > Opcodes.V1_6;
    ClassWriter writer =
        new ClassWriter(frames ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS);
    writer.visit(version, Opcodes.ACC_PUBLIC, "Built", null, "java/lang/Object", null);
    MethodVisitor run =
        writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "run", "(I)I", null, null);
    run.visitCode();
    body.accept(run);
    run.visitMaxs(0, 0);
    return writer.toByteArray();
  }

  static byte[] build(Consumer<MethodVisitor> body) {
    return build(Opcodes.V17, body);
  }

  static Label mark(MethodVisitor code) {
    Label label = new Label();
    code.visitLabel(label);
    return label;
  }

  static void pad(MethodVisitor code, int bytes) {
    for (int i = 0; i < bytes; i++) {
      code.visitInsn(Opcodes.NOP);
    }
  }

  /** Seven bytes that count the argument down and jump while it is positive. */
  static void repeatFrom(MethodVisitor code, Label header) {
    code.visitIincInsn(0, -1);
    code.visitVarInsn(Opcodes.ILOAD, 0);
    code.visitJumpInsn(Opcodes.IFGT, header);
  }

  /** Two bytes that return the argument. */
  static void finish(MethodVisitor code) {
    code.visitVarInsn(Opcodes.ILOAD, 0);
    code.visitInsn(Opcodes.IRETURN);
  }

  static byte[] bytesOf(Class<?> type) throws IOException {
    try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      return in.readAllBytes();
    }
  }

  static byte[] rewrite(byte[] original) {
    byte[] rewritten = INSERTER.insert(original).bytes();
    return rewritten == null ? original : rewritten;
  }

  static ClassNode parse(byte[] bytes) {
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, ClassReader.EXPAND_FRAMES);
    return node;
  }

  static MethodNode method(byte[] bytes, String name) {
    return parse(bytes).methods.stream().filter(m -> m.name.equals(name)).findFirst().orElseThrow();
  }

  static boolean isCheck(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && call.owner.equals(Hook.NAME)
        && call.name.equals(Checks.METHOD);
  }

  /** Returns the kinds of a method's checks in order, failing on a site that is not its own. */
  static List<CheckKind> kinds(byte[] bytes, String name) {
    String className = new ClassReader(bytes).getClassName().replace('/', '.');
    List<CheckKind> kinds = new ArrayList<>();
    for (AbstractInsnNode instruction : method(bytes, name).instructions) {
      if (isCheck(instruction)) {
        int site = ((IntInsnNode) instruction.getPrevious()).operand;
        kinds.add(
            Arrays.stream(CheckKind.values())
                .filter(kind -> kind.site(className, name) == site)
                .findFirst()
                .orElseThrow());
      }
    }
    return kinds;
  }

  /** Returns a loader that prefers the given classes to its parent's. */
  static ClassLoader loader(Map<String, byte[]> classes, ClassLoader parent) {
    return new ClassLoader(parent) {
      @Override
      protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes == null) {
          return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
      }
    };
  }

  static Class<?> load(byte[] bytes) throws ClassNotFoundException {
    String name = new ClassReader(bytes).getClassName().replace('/', '.');
    return loader(Map.of(name, bytes), Classes.class.getClassLoader()).loadClass(name);
  }

  static int run(byte[] bytes, int argument) throws ReflectiveOperationException {
    return (int) load(bytes).getMethod("run", int.class).invoke(null, argument);
  }
}
