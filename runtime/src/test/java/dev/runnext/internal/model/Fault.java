package dev.runnext.internal.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import net.bytebuddy.agent.ByteBuddyAgent;

/**
 * A fault to plant in a copy of the project's classes: in one method, a call is left out and, if it
 * returns a boolean, taken to have succeeded.
 */
public final class Fault {
  private static final String ROOT = "dev/runnext/";
  private static final AtomicInteger COPIES = new AtomicInteger();

  /** Lincheck caches classes by name. The length is the same, so no constant changes its size. */
  private final String root = "dev/fault%02d/".formatted(COPIES.incrementAndGet());

  private final Class<?> type;
  private final String method;
  private final String callee;
  private final boolean makesTheCall;

  private Fault(Class<?> type, String method, String callee, boolean makesTheCall) {
    this.type = type;
    this.method = method;
    this.callee = callee;
    this.makesTheCall = makesTheCall;
  }

  public static Fault skipping(Class<?> type, String method, String callee) {
    return new Fault(type, method, callee, false);
  }

  /** The call is made, but a compare-and-set that fails goes unnoticed. */
  public static Fault trusting(Class<?> type, String method, String callee) {
    return new Fault(type, method, callee, true);
  }

  /** Puts a renamed copy of the code and its tests on the class path, where Lincheck looks. */
  Class<?> copyOf(Class<?> model) throws IOException, ClassNotFoundException, URISyntaxException {
    Path jar = Files.createTempFile(Path.of("target"), "fault", ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (Class<?> neighbour : List.of(type, model)) {
        Path classes =
            Path.of(neighbour.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (Stream<Path> files = Files.walk(classes.resolve(ROOT))) {
          for (Path file : files.filter(Files::isRegularFile).toList()) {
            copy(
                classes.relativize(file).toString().replace('\\', '/'),
                Files.readAllBytes(file),
                out);
          }
        }
      }
    }
    ByteBuddyAgent.install().appendToSystemClassLoaderSearch(new JarFile(jar.toFile()));
    return Class.forName(internalName(model).replace(ROOT, root).replace('/', '.'));
  }

  private void copy(String path, byte[] bytes, JarOutputStream out) throws IOException {
    byte[] changed = path.equals(internalName(type) + ".class") ? plant(bytes) : bytes;
    out.putNextEntry(new JarEntry(path.replace(ROOT, root)));
    out.write(new String(changed, ISO_8859_1).replace(ROOT, root).getBytes(ISO_8859_1));
  }

  private static String internalName(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  private byte[] plant(byte[] bytes) {
    return ClassFile.of()
        .transformClass(
            ClassFile.of().parse(bytes),
            ClassTransform.transformingMethodBodies(
                body -> body.methodName().equalsString(method), this::rewrite));
  }

  private void rewrite(CodeBuilder code, CodeElement element) {
    if (!(element instanceof InvokeInstruction call && call.name().equalsString(callee))) {
      code.with(element);
      return;
    }
    if (makesTheCall) {
      code.with(call).pop();
    } else {
      for (ClassDesc argument : call.typeSymbol().parameterList().reversed()) {
        if (TypeKind.from(argument).slotSize() == 2) {
          code.pop2();
        } else {
          code.pop();
        }
      }
      code.pop();
    }
    if (TypeKind.from(call.typeSymbol().returnType()) == TypeKind.BOOLEAN) {
      code.iconst_1();
    }
  }

  @Override
  public String toString() {
    return type.getSimpleName() + "." + method + (makesTheCall ? " trusts " : " skips ") + callee;
  }
}
