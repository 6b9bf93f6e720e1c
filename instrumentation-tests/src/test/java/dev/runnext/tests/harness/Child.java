package dev.runnext.tests.harness;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.List;

/** The forked JVM's main class. It exits when the program returns, whatever is still running. */
public final class Child {
  static final String PROGRAM = "program";
  static final String VALUE = "value";
  static final String STDOUT = "stdout";
  static final String STDERR = "stderr";

  /** A system property: check the scheduler's state after the program. */
  static final String AUDIT = "tests.audit";

  private Child() {}

  public static void main(String[] args) {
    try {
      write(Path.of(VALUE), ((Program<?>) read(Path.of(PROGRAM))).run());
      if (Boolean.getBoolean(AUDIT)) {
        audit();
      }
      System.exit(0);
    } catch (Throwable failure) {
      failure.printStackTrace();
      System.exit(2);
    }
  }

  /** A run on the stock JDK, for comparison, has the same flags and no scheduler. */
  private static void audit() throws ReflectiveOperationException {
    Class<?> api = Class.forName(Object.class.getModule(), "java.lang.RunnextApi");
    if (api != null
        && api.getMethod("audit").invoke(null) instanceof List<?> faults
        && !faults.isEmpty()) {
      throw new AssertionError("the scheduler's state is corrupt: " + faults);
    }
  }

  static Object read(Path file) throws IOException, ClassNotFoundException {
    try (ObjectInputStream in = new ObjectInputStream(new FileInputStream(file.toFile()))) {
      return in.readObject();
    }
  }

  static void write(Path file, Object value) throws IOException {
    try (ObjectOutputStream out = new ObjectOutputStream(new FileOutputStream(file.toFile()))) {
      out.writeObject(value);
    }
  }
}
