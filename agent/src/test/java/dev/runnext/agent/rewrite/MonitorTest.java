package dev.runnext.agent.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class MonitorTest {
  /** How a loop that holds a monitor is covered by exception handlers. */
  enum Cover {
    CATCH_ALL,
    NONE,
    THROWABLE_ONLY,
    HANDLER_SHARED_WITH_UNLOCKED_CODE,
    SUBROUTINE_WITHOUT_HANDLER
  }

  /** Runs the class files named on its command line, for HotSpot to compile. */
  public static final class Runner {
    public static void main(String[] files) throws Exception {
      for (String file : files) {
        System.out.println("Result " + Classes.run(Files.readAllBytes(Path.of(file)), 3));
      }
    }
  }

  @TempDir Path directory;

  @Test
  void onlyALoopWhoseHandlerReleasesTheMonitorIsChecked() {
    for (Cover cover : Cover.values()) {
      assertThat(Classes.kinds(Classes.rewrite(locking(cover, false)), "run"))
          .as("%s", cover)
          .hasSize(cover == Cover.CATCH_ALL ? 3 : 2);
    }
  }

  @Test
  void hotSpotPairsTheMonitorsOfRewrittenMethods() throws Exception {
    List<byte[]> classes =
        Arrays.stream(Cover.values()).map(c -> Classes.rewrite(locking(c, false))).toList();
    assertThat(compile(classes))
        .contains("Built::run")
        .doesNotContain("Monitor mismatch", "COMPILE SKIPPED");
  }

  @Test
  void eachOmittedCheckWouldHaveBrokenThePairing() throws Exception {
    List<byte[]> classes = Arrays.stream(Cover.values()).map(c -> locking(c, true)).toList();
    String[] logs = compile(classes).split("Result 0");
    for (Cover cover : Cover.values()) {
      assertThat(logs[cover.ordinal()].contains("Monitor mismatch"))
          .as("%s", cover)
          .isEqualTo(cover != Cover.CATCH_ALL);
    }
  }

  private String compile(List<byte[]> classes) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xcomp",
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=compileonly,Built::run",
                "-XX:+PrintCompilation",
                "-Xlog:monitormismatch",
                "-cp",
                System.getProperty("java.class.path"),
                Runner.class.getName()));
    for (byte[] bytes : classes) {
      command.add(Files.write(Files.createTempFile(directory, "Built", ""), bytes).toString());
    }
    Path log = directory.resolve("log");
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(process.waitFor(60, TimeUnit.SECONDS)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as(Files.readString(log)).isZero();
    return Files.readString(log);
  }

  /** Builds a method with a loop inside a monitor and another loop after it. */
  private static byte[] locking(Cover cover, boolean forceCheck) {
    boolean subroutine = cover == Cover.SUBROUTINE_WITHOUT_HANDLER;
    return Classes.build(
        Opcodes.V1_5,
        code -> {
          Label unlocked = new Label();
          Label locked = new Label();
          Label end = new Label();
          Label handler = new Label();
          switch (cover) {
            case CATCH_ALL -> code.visitTryCatchBlock(locked, end, handler, null);
            case THROWABLE_ONLY ->
                code.visitTryCatchBlock(locked, end, handler, "java/lang/Throwable");
            case HANDLER_SHARED_WITH_UNLOCKED_CODE ->
                code.visitTryCatchBlock(unlocked, end, handler, null);
            default -> {}
          }
          code.visitLabel(unlocked);
          code.visitLdcInsn("lock");
          code.visitInsn(Opcodes.DUP);
          code.visitVarInsn(Opcodes.ASTORE, 1);
          code.visitInsn(Opcodes.MONITORENTER);
          code.visitLabel(locked);
          if (forceCheck) {
            code.visitInsn(Opcodes.ICONST_0);
            code.visitMethodInsn(Opcodes.INVOKESTATIC, Hook.NAME, "check", "(I)V", false);
          }
          Classes.repeatFrom(code, locked);
          code.visitLabel(end);
          if (subroutine) {
            code.visitJumpInsn(Opcodes.JSR, handler);
          } else {
            release(code);
          }
          code.visitIincInsn(0, 2);
          Classes.repeatFrom(code, Classes.mark(code));
          Classes.finish(code);
          code.visitLabel(handler);
          code.visitVarInsn(Opcodes.ASTORE, 2);
          if (cover != Cover.HANDLER_SHARED_WITH_UNLOCKED_CODE) {
            release(code);
          }
          if (subroutine) {
            code.visitVarInsn(Opcodes.RET, 2);
          } else {
            Classes.finish(code);
          }
        });
  }

  private static void release(MethodVisitor code) {
    code.visitVarInsn(Opcodes.ALOAD, 1);
    code.visitInsn(Opcodes.MONITOREXIT);
  }
}
