package dev.runnext.tests.preemption;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.Label;
import java.lang.classfile.attribute.ModuleAttribute;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.constant.ModuleDesc;
import java.lang.constant.PackageDesc;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Class files, and loaders for them, that javac and the class path do not provide. */
final class ClassFiles {
  private ClassFiles() {}

  static String pathOf(Class<?> type) {
    return type.getName().replace('.', '/') + ".class";
  }

  static byte[] of(Class<?> type) throws IOException {
    try (InputStream in = ClassLoader.getSystemResourceAsStream(pathOf(type))) {
      return in.readAllBytes();
    }
  }

  static byte[] withVersion(int major, byte[] classFile) {
    return ByteBuffer.wrap(classFile).putShort(6, (short) major).array();
  }

  /** A class whose {@code applyAsInt(n)} counts to n in a method of exactly the given length. */
  static byte[] counterOfLength(String name, int length) {
    int loopLength = 15;
    return ClassFile.of()
        .build(
            ClassDesc.of(name),
            type ->
                type.withFlags(ClassFile.ACC_PUBLIC)
                    .withInterfaceSymbols(ClassDesc.of(IntUnaryOperator.class.getName()))
                    .withMethodBody(
                        "<init>",
                        ConstantDescs.MTD_void,
                        ClassFile.ACC_PUBLIC,
                        code ->
                            code.aload(0)
                                .invokespecial(
                                    ConstantDescs.CD_Object, "<init>", ConstantDescs.MTD_void)
                                .return_())
                    .withMethodBody(
                        "applyAsInt",
                        MethodTypeDesc.ofDescriptor("(I)I"),
                        ClassFile.ACC_PUBLIC,
                        code -> {
                          IntStream.range(loopLength, length).forEach(unused -> code.nop());
                          Label top = code.newLabel();
                          Label end = code.newLabel();
                          code.iconst_0()
                              .istore(2)
                              .labelBinding(top)
                              .iload(2)
                              .iload(1)
                              .if_icmpge(end);
                          code.iinc(2, 1).goto_(top).labelBinding(end).iload(2).ireturn();
                        }));
  }

  /** Defines the class in a loader that sees the boot classes and nothing else. */
  static <T> T isolated(Class<T> type, byte[] classFile) throws ReflectiveOperationException {
    return type.cast(new Loader(name -> true).instantiate(classFile));
  }

  /** Defines the class in a loader that refuses every class but the two that it must have. */
  static <T> T sandboxed(Class<T> type, byte[] classFile) throws ReflectiveOperationException {
    Set<String> allowed = Set.of(Object.class.getName(), type.getName());
    return type.cast(new Loader(allowed::contains).instantiate(classFile));
  }

  static Runnable inNamedModule(Class<? extends Runnable> type) throws Exception {
    Path root = Path.of("module");
    Files.createDirectories(root.resolve(pathOf(type)).getParent());
    Files.write(root.resolve(pathOf(type)), of(type));
    ModuleAttribute descriptor =
        ModuleAttribute.of(
            ModuleDesc.of("named"),
            module ->
                module
                    .requires(ModuleDesc.of("java.base"), ClassFile.ACC_MANDATED, null)
                    .exports(PackageDesc.of(type.getPackageName()), 0));
    Files.write(root.resolve("module-info.class"), ClassFile.of().buildModule(descriptor));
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
