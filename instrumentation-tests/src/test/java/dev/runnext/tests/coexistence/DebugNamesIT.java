package dev.runnext.tests.coexistence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ASM9;

import dev.runnext.tests.coexistence.ForeignAgent.Habit;
import dev.runnext.tests.coexistence.ForeignAgent.Range;
import dev.runnext.tests.harness.ClassFiles;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Parameter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Frameworks bind arguments by the names of parameters, and debuggers show variables by theirs. */
class DebugNamesIT {
  private record Seen(List<String> reflected, byte[] application, byte[] jdk)
      implements Serializable {}

  /** Coming last, Runnext finds the class loaded, and gets bytes that the JVM has put together. */
  @ParameterizedTest
  @CsvSource({
    "RUNNEXT_FIRST, -Xshare:auto",
    "RUNNEXT_LAST, -Xshare:auto",
    "RUNNEXT_LAST, -Xshare:off"
  })
  void rewrittenClassesKeepTheNamesOfParametersAndVariables(
      Order order, String sharing, @TempDir Path directory) throws IOException {
    String reader = ForeignAgent.with(Habit.READS_CLASSES, directory);
    Seen seen =
        order
            .beside(reader)
            // Once more, since only a later agent is shown what Runnext has made of a class.
            .flags("-javaagent:" + reader, sharing)
            .call(() ->
                new Seen(
                    Stream.of(Range.class.getDeclaredConstructors()[0].getParameters())
                        .map(Parameter::getName)
                        .toList(),
                    ForeignAgent.read(Range.class),
                    ForeignAgent.read(Thread.class)));

    assertThat(seen.reflected).containsExactly("first", "last");
    assertThat(new String(seen.application, ISO_8859_1)).contains("RunnextHooks");
    assertThat(names(seen.application))
        .contains("<init>(II)V parameter first", "<init>(II)V variable 1 first I from the start")
        .isEqualTo(names(ClassFiles.of(Range.class)));
    assertThat(new String(seen.jdk, ISO_8859_1)).contains("ThreadHooks");
    assertThat(names(seen.jdk)).isEqualTo(names(ClassFiles.of(Thread.class)));
  }

  private static List<String> names(byte[] classFile) {
    List<String> names = new ArrayList<>();
    // The writer gives each label its offset.
    ClassVisitor visitor =
        new ClassVisitor(ASM9, new ClassWriter(0)) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
            return new NameCollector(code, name + descriptor, names);
          }
        };
    new ClassReader(classFile).accept(visitor, 0);
    return names.stream().sorted().toList();
  }

  private static final class NameCollector extends MethodVisitor {
    private final String method;
    private final List<String> names;

    NameCollector(MethodVisitor code, String method, List<String> names) {
      super(ASM9, code);
      this.method = method;
      this.names = names;
    }

    @Override
    public void visitParameter(String name, int access) {
      names.add(method + " parameter " + name);
    }

    @Override
    public void visitLocalVariable(
        String name, String descriptor, String signature, Label start, Label end, int slot) {
      String type = signature != null ? signature : descriptor;
      String scope = start.getOffset() == 0 ? " from the start" : "";
      names.add(method + " variable " + slot + " " + name + " " + type + scope);
    }
  }
}
