package dev.runnext.agent.patch;

import dev.runnext.internal.jdk.MissingHookException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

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

  /** Edits each method that calls one of the class's own native methods. */
  void editNativeCallers(Edit edit) {
    nativeCallerEdit = edit;
  }

  /** Throws unless the class has been patched, and had a place for every edit. */
  public void verify() {
    for (Entry entry : entries) {
      if (!entry.matched || !entry.edit.isPlaced()) {
        throw new MissingHookException(binaryName() + "." + entry.method, null);
      }
    }
  }

  public byte[] apply(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    Set<String> nativeCallers = nativeCallerEdit == null ? Set.of() : NativeCallers.in(reader);
    List<Entry> matched = new ArrayList<>();
    ClassWriter writer = new ClassWriter(reader, 0);
    ClassVisitor editor =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
            List<Edit> edits = editsFor(name, name + descriptor, nativeCallers, matched);
            return edits.isEmpty()
                ? out
                : chain(edits, new PatchedMethod(className, access, name, descriptor, out), out);
          }
        };
    reader.accept(editor, ClassReader.EXPAND_FRAMES);
    byte[] patched = writer.toByteArray();
    for (Entry entry : matched) {
      entry.matched = true;
    }
    return patched;
  }

  private List<Edit> editsFor(
      String name, String full, Set<String> nativeCallers, List<Entry> matched) {
    List<Edit> edits = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry.method.equals(full)
          || entry.method.equals(name)
          || entry.method.equals(EVERY_METHOD)) {
        matched.add(entry);
        edits.add(entry.edit);
      }
    }
    if (nativeCallerEdit != null && nativeCallers.contains(full)) {
      edits.add(nativeCallerEdit);
    }
    return edits;
  }

  private static MethodVisitor chain(List<Edit> edits, PatchedMethod method, MethodVisitor writer) {
    MethodVisitor first = writer;
    for (Edit edit : edits) {
      first = edit.changesShape() ? method : first;
    }
    for (int i = edits.size() - 1; i >= 0; i--) {
      first = edits.get(i).apply(first, method);
    }
    return first;
  }
}
