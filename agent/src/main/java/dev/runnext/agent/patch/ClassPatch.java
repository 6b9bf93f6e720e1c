package dev.runnext.agent.patch;

import dev.runnext.agent.rewrite.ClassEditor;
import dev.runnext.agent.rewrite.MethodEditor;
import dev.runnext.agent.rewrite.MethodFinder;
import dev.runnext.internal.jdk.MissingHookException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The edits to one class of the JDK. */
public final class ClassPatch {
  private static final String EVERY_METHOD = "*";

  private final String className;
  private final List<Entry> entries = new ArrayList<>();
  private @Nullable Edit nativeCallerEdit;

  /** A class that is not required belongs to some operating systems only, or merely saves time. */
  boolean required;

  private static final class Entry {
    final String method;
    final Edit edit;
    volatile boolean matched;

    Entry(String method, Edit edit) {
      this.method = method;
      this.edit = edit;
    }
  }

  ClassPatch(String className) {
    this.className = className;
  }

  public String binaryName() {
    return className.replace('/', '.');
  }

  public boolean isRequired() {
    return required;
  }

  /**
   * Takes a name and descriptor, or a name alone for every overload. A later edit of the same
   * method applies to the result of the earlier ones.
   */
  ClassPatch edit(String method, Edit edit) {
    entries.add(new Entry(method, edit));
    return this;
  }

  ClassPatch editEveryMethod(Edit edit) {
    return edit(EVERY_METHOD, edit);
  }

  /**
   * Edits each method that calls one of the class's own native methods. A loaded class cannot gain
   * a method, so a native of the JDK is hooked in its callers, which are thin wrappers.
   */
  void editNativeCallers(Edit edit) {
    nativeCallerEdit = edit;
  }

  /**
   * Throws unless the class has been patched, and had a place for every edit. An edit of every
   * method of a class that is not required may have none.
   */
  public void verify() {
    for (Entry entry : entries) {
      boolean needsPlace = required || !entry.method.equals(EVERY_METHOD);
      if (needsPlace && (!entry.matched || !entry.edit.isPlaced())) {
        throw new MissingHookException(binaryName() + "." + entry.method, null);
      }
    }
  }

  public byte[] apply(byte[] classFile) {
    ClassEditor editor = new ClassEditor(classFile);
    MethodFinder finder = new MethodFinder(editor);
    List<Entry> matched = new ArrayList<>();
    for (Entry entry : entries) {
      List<Integer> methods =
          entry.method.equals(EVERY_METHOD)
              ? entry.edit.placesIn(finder)
              : finder.named(entry.method);
      editor = apply(entry.edit, methods, editor);
      if (!methods.isEmpty()) {
        matched.add(entry);
      }
    }
    if (nativeCallerEdit != null) {
      editor = apply(nativeCallerEdit, finder.callersOfNatives(), editor);
    }
    byte[] patched = editor.toBytes();
    for (Entry entry : matched) {
      entry.matched = true;
    }
    return patched;
  }

  /** Returns the editor that holds the result. */
  private static ClassEditor apply(Edit edit, List<Integer> methods, ClassEditor first) {
    ClassEditor editor = first;
    for (int number : methods) {
      if (editor.isChanged(number)) {
        editor = new ClassEditor(editor.toBytes());
      }
      MethodEditor method = editor.edit(number);
      if (method != null) {
        edit.apply(method);
      }
    }
    return editor;
  }
}
