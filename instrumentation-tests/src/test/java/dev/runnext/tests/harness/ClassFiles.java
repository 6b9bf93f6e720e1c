package dev.runnext.tests.harness;

import static org.objectweb.asm.Opcodes.ACC_MANDATED;
import static org.objectweb.asm.Opcodes.ACC_MODULE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V21;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Type;

/** Class files, and loaders for them, that javac and the class path do not provide. */
public final class ClassFiles {
  private ClassFiles() {}

  public static String pathOf(Class<?> type) {
    return type.getName().replace('.', '/') + ".class";
  }

  public static byte[] of(Class<?> type) throws IOException {
    try (InputStream in = ClassLoader.getSystemResourceAsStream(pathOf(type))) {
      return in.readAllBytes();
    }
  }

  public static byte[] withVersion(int major, byte[] classFile) {
    return ByteBuffer.wrap(classFile).putShort(6, (short) major).array();
  }

  /** A class whose {@code applyAsInt(n)} counts to n in a method of exactly the given length. */
  public static byte[] counterOfLength(String name, int length) {
    int loopLength = 15;
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    String[] interfaces = {Type.getInternalName(IntUnaryOperator.class)};
    type.visit(V21, ACC_PUBLIC, name.replace('.', '/'), null, "java/lang/Object", interfaces);
    MethodVisitor code = type.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);

    code = type.visitMethod(ACC_PUBLIC, "applyAsInt", "(I)I", null, null);
    for (int i = loopLength; i < length; i++) {
      code.visitInsn(NOP);
    }
    Label top = new Label();
    Label end = new Label();
    code.visitInsn(ICONST_0);
    code.visitVarInsn(ISTORE, 2);
    code.visitLabel(top);
    code.visitVarInsn(ILOAD, 2);
    code.visitVarInsn(ILOAD, 1);
    code.visitJumpInsn(IF_ICMPGE, end);
    code.visitIincInsn(2, 1);
    code.visitJumpInsn(GOTO, top);
    code.visitLabel(end);
    code.visitVarInsn(ILOAD, 2);
    code.visitInsn(IRETURN);
    code.visitMaxs(0, 0);
    return type.toByteArray();
  }

  /** Defines the class in a loader that sees the boot classes and nothing else. */
  public static <T> T isolated(Class<T> type, byte[] classFile)
      throws ReflectiveOperationException {
    return type.cast(new Loader(name -> true).instantiate(classFile));
  }

  /** Defines the class in a loader that refuses every class but the two that it must have. */
  public static <T> T sandboxed(Class<T> type, byte[] classFile)
      throws ReflectiveOperationException {
    Set<String> allowed = Set.of(Object.class.getName(), type.getName());
    return type.cast(new Loader(allowed::contains).instantiate(classFile));
  }

  public static Runnable inNamedModule(Class<? extends Runnable> type) throws Exception {
    Path root = Path.of("module");
    Files.createDirectories(root.resolve(pathOf(type)).getParent());
    Files.write(root.resolve(pathOf(type)), of(type));
    ClassWriter descriptor = new ClassWriter(0);
    descriptor.visit(V21, ACC_MODULE, "module-info", null, null, null);
    ModuleVisitor module = descriptor.visitModule("named", 0, null);
    module.visitRequire("java.base", ACC_MANDATED, null);
    module.visitExport(type.getPackageName().replace('.', '/'), 0);
    Files.write(root.resolve("module-info.class"), descriptor.toByteArray());
    Configuration configuration =
        ModuleLayer.boot()
            .configuration()
            .resolve(ModuleFinder.of(root), ModuleFinder.of(), Set.of("named"));
    ClassLoader loader =
        ModuleLayer.boot().defineModulesWithOneLoader(configuration, null).findLoader("named");
    return (Runnable) loader.loadClass(type.getName()).getConstructor().newInstance();
  }

  private static final class Loader extends ClassLoader {
    private final Predicate<String> visible;

    Loader(Predicate<String> visible) {
      super(null);
      this.visible = visible;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!visible.test(name) && !name.startsWith("java.lang.reflect.")) {
        throw new ClassNotFoundException(name);
      }
      return super.loadClass(name, resolve);
    }

    Object instantiate(byte[] classFile) throws ReflectiveOperationException {
      return defineClass(null, classFile, 0, classFile.length).getConstructor().newInstance();
    }
  }
}
