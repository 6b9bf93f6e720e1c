package dev.runnext.agent.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealLibrariesTest {
  /** Comparing listings is slow, so it covers one class in this many. */
  private static final int COMPARED_STRIDE = 8;

  @ParameterizedTest
  @CsvSource({
    "junit.framework.Test, junit/, 50",
    "kotlin.Unit, kotlin/, 400",
    "scala.Option, scala/collection/immutable/, 200",
    "groovy.lang.Closure, groovy/, 300"
  })
  void rewrittenClassesVerifyAndDifferOnlyByTheirChecks(Class<?> member, String prefix, int atLeast)
      throws Exception {
    Map<String, byte[]> classes = read(member);
    List<String> changed = new ArrayList<>();
    for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
      byte[] original = entry.getValue();
      if (entry.getKey().startsWith(prefix.replace('/', '.'))) {
        entry.setValue(Classes.rewrite(original));
      }
      if (entry.getValue() != original) {
        changed.add(entry.getKey());
        if (changed.size() % COMPARED_STRIDE == 0) {
          assertThat(Classes.describeWithoutChecks(entry.getValue()))
              .isEqualTo(Classes.describeWithoutChecks(original));
        }
      }
    }
    ClassLoader loader = Classes.loader(classes);
    assertThat(changed.stream().filter(name -> verifies(loader, name)))
        .hasSizeGreaterThan(Math.max(atLeast, changed.size() * 95 / 100));
  }

  /** Returns false if an optional dependency is absent. A VerifyError fails the test. */
  private static boolean verifies(ClassLoader loader, String name) {
    try {
      // Reflection links the class, and so verifies it, without initialising it.
      return loader.loadClass(name).getDeclaredConstructors() != null;
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      return false;
    }
  }

  private static Map<String, byte[]> read(Class<?> member) throws Exception {
    Map<String, byte[]> classes = new TreeMap<>();
    Path jar = Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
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
