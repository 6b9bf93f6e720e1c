package dev.runnext.agent.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Every class of the jars that the pom lists, through every rewriter. */
class RealLibrariesTest {
  /** Comparing is slow, so it covers about one class in this many. */
  private static final int COMPARED_STRIDE = 4;

  static List<Path> jars() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("target", "libraries"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("jars")
  void rewrittenClassesVerifyAndDifferOnlyByTheirHooks(Path jar) throws IOException {
    Map<String, byte[]> originals = read(jar);
    Map<String, byte[]> rewritten = new TreeMap<>();
    originals.forEach((name, bytes) -> rewritten.put(name, rewrite(bytes)));
    List<String> changed =
        originals.keySet().stream()
            .filter(name -> rewritten.get(name) != originals.get(name))
            .toList();
    assertThat(changed).hasSizeGreaterThan(originals.size() / 4);
    try (URLClassLoader libraries = libraries()) {
      ClassLoader after = Classes.loader(rewritten, libraries);
      ClassLoader before = Classes.loader(originals, libraries);
      // A class may lack an optional dependency, but only if it did so before.
      List<String> unlinked = changed.stream().filter(name -> !links(after, name)).toList();
      assertThat(unlinked)
          .noneMatch(name -> links(before, name))
          .hasSizeLessThan(changed.size() / 5);
    }
  }

  private static byte[] rewrite(byte[] original) {
    byte[] rewritten = Rewriters.applyAll(original);
    if (rewritten != original && original.length % COMPARED_STRIDE == 0) {
      Rewriters.assertOnlyHooksDiffer(original, rewritten);
    }
    assertThat(missed(rewritten)).isEmpty();
    return rewritten;
  }

  /** The native methods that have no wrapper, and the methods that still see the hidden thread. */
  private static List<String> missed(byte[] bytes) {
    List<String> missed = new ArrayList<>();
    ClassVisitor finder =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            if ((access & Opcodes.ACC_NATIVE) != 0 && !name.startsWith(NativeWrapper.PREFIX)) {
              missed.add(name);
            }
            return new MethodVisitor(Opcodes.ASM9) {
              @Override
              public void visitMethodInsn(
                  int opcode, String owner, String callee, String type, boolean isInterface) {
                if (callee.equals("currentThread") && owner.equals("java/lang/Thread")) {
                  missed.add(name);
                }
              }
            };
          }
        };
    new ClassReader(bytes).accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return missed;
  }

  /** A VerifyError or ClassFormatError fails the test. */
  private static boolean links(ClassLoader loader, String name) {
    try {
      // Reflection links the class, and so verifies it, without initialising it.
      return loader.loadClass(name).getDeclaredConstructors() != null;
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      return false;
    }
  }

  private static URLClassLoader libraries() throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars()) {
      urls.add(jar.toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), RealLibrariesTest.class.getClassLoader());
  }

  private static Map<String, byte[]> read(Path jar) throws IOException {
    Map<String, byte[]> classes = new TreeMap<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().endsWith(".class")) {
          classes.put(
              entry.getName().replaceFirst("\\.class$", "").replace('/', '.'),
              zip.getInputStream(entry).readAllBytes());
        }
      }
    }
    return classes;
  }
}
