package dev.runnext.agent.patch;

import dev.runnext.internal.jdk.MissingHookException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** The edits to one class of the JDK. */
public final class ClassPatch {
  private final String className;
  private final boolean required;

  /** Keyed by a method's name and descriptor, or by its name alone for every overload. */
  private final Map<String, Edit> edits = new HashMap<>();

  private @Nullable Edit nativeCallerEdit;

  /** The keys that the class, as last seen, had a method for. */
  private volatile Set<String> matched = Set.of();

  ClassPatch(String className, boolean required) {
    this.className = className;
    this.required = required;
  }

  public String binaryName() {
    return className.replace('/', '.');
  }

  /** A class that is not required belongs to some operating systems only, or merely saves time. */
  public boolean isRequired() {
    return required;
  }

  ClassPatch edit(String method, Edit edit) {
    edits.put(method, edit);
    return this;
  }

  /** Edits each method that calls one of the class's own native methods. */
  void editNativeCallers(Edit edit) {
    nativeCallerEdit = edit;
  }

  /** Throws unless the class has been patched, and had every method that an edit names. */
  public void verify() {
    for (String method : edits.keySet()) {
      if (!matched.contains(method)) {
        throw new MissingHookException(binaryName() + "." + method, null);
      }
    }
  }

  public byte[] apply(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    Set<String> nativeCallers = nativeCallerEdit == null ? Set.of() : NativeCallers.in(reader);
    Set<String> seen = new HashSet<>();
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
            PatchedMethod method = new PatchedMethod(className, access, name, descriptor);
            String full = name + descriptor;
            if (nativeCallerEdit != null && nativeCallers.contains(full)) {
              out = nativeCallerEdit.apply(out, method);
            }
            String key = edits.containsKey(full) ? full : name;
            Edit edit = edits.get(key);
            if (edit == null) {
              return out;
            }
            seen.add(key);
            return edit.apply(out, method);
          }
        };
    reader.accept(editor, 0);
    byte[] patched = writer.toByteArray();
    matched = seen;
    return patched;
  }
}
