package dev.runnext.internal.diagnose;

import dev.runnext.internal.adopt.StackTraces;
import dev.runnext.internal.jdk.Reflected;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A G's frames, innermost first, without those of the scheduler. */
record Stack(List<StackTraceElement> frames) {
  /** Go's value: how many frames are kept at each end of a deep stack. */
  private static final int KEPT = 50;

  /** How many frames stand for a stack in the report. */
  private static final int PATH = 3;

  static Stack of(StackTraceElement[] raw) {
    List<StackTraceElement> frames = new ArrayList<>(raw.length);
    boolean isWrapper = false;
    for (int i = StackTraces.machineryDepth(raw); i < raw.length; i++) {
      if (!isWrapper && !StackTraces.isMachinery(raw[i])) {
        frames.add(raw[i]);
      }
      isWrapper = raw[i].getMethodName().startsWith(Reflected.NATIVE_PREFIX);
    }
    return new Stack(frames);
  }

  /** Whether the frame is the JDK's, the agent's or the API's, and so not a user's to change. */
  static boolean isLibrary(StackTraceElement frame) {
    String module = frame.getModuleName();
    String type = frame.getClassName();
    return (module != null && (module.startsWith("java.") || module.startsWith("jdk.")))
        || "dev.runnext".equals(module)
        || (type.startsWith("dev.runnext.") && type.indexOf('.', "dev.runnext.".length()) < 0);
  }

  static String method(StackTraceElement frame) {
    return frame.getClassName() + "." + frame.getMethodName().replace(Reflected.NATIVE_PREFIX, "");
  }

  /** A line for each frame, in the form that IDEs turn into a link. */
  static String describe(List<StackTraceElement> path) {
    StringBuilder text = new StringBuilder();
    path.forEach(frame -> text.append("    at " + method(frame) + "(" + place(frame) + ")\n"));
    return text.toString();
  }

  private static String place(StackTraceElement frame) {
    if (frame.isNativeMethod()) {
      return "native method";
    }
    String file = frame.getFileName() == null ? "unknown source" : frame.getFileName();
    return frame.getLineNumber() > 0 ? file + ":" + frame.getLineNumber() : file;
  }

  boolean isEmpty() {
    return frames.isEmpty();
  }

  /** The application's innermost frames or, if it has none, the innermost of all. */
  List<StackTraceElement> path() {
    List<StackTraceElement> own =
        frames.stream().filter(frame -> !isLibrary(frame)).distinct().limit(PATH).toList();
    return own.isEmpty() ? frames.stream().limit(PATH).toList() : own;
  }

  /** The library method that the application has called, if the G is inside one. */
  @Nullable String libraryCall() {
    for (int i = 0; i < frames.size(); i++) {
      if (!isLibrary(frames.get(i))) {
        return i == 0 ? null : method(frames.get(i - 1));
      }
    }
    return isEmpty() ? null : method(frames.get(0));
  }

  /** In Go's layout: two lines a frame. */
  void appendTo(StringBuilder text) {
    int elided = frames.size() - 2 * KEPT;
    for (int i = 0; i < frames.size(); i++) {
      if (i < KEPT || i >= KEPT + elided) {
        text.append(method(frames.get(i))).append("(...)\n\t");
        text.append(place(frames.get(i))).append('\n');
      } else if (i == KEPT) {
        text.append("...").append(elided).append(" frames elided...\n");
      }
    }
  }
}
