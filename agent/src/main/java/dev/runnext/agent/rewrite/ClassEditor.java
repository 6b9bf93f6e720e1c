package dev.runnext.agent.rewrite;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Changes the methods of one class, which it numbers from 0 in the class file's order. Whatever is
 * not changed is copied byte for byte.
 */
public final class ClassEditor {
  final ClassFile file;
  final ConstantPool pool;

  /** By method, the whole {@code method_info} or the {@code Code} that takes its place. */
  private final @Nullable Output[] declarations;

  private final @Nullable Layout[] layouts;
  private final @Nullable MethodEditor[] editors;
  private final Output addedMethods = new Output(0);
  private int addedCount;
  private boolean changed;

  /**
   * Reads no more than where the constants and methods are.
   *
   * @throws RuntimeException here or from any method, if the class file is malformed
   */
  public ClassEditor(byte[] classFile) {
    this(new ClassFile(classFile));
  }

  ClassEditor(ClassFile file) {
    this.file = file;
    pool = new ConstantPool(file);
    declarations = new Output[file.methods.length];
    layouts = new Layout[file.methods.length];
    editors = new MethodEditor[file.methods.length];
  }

  public String internalName() {
    return file.internalName();
  }

  /** Whether the method has been changed. A second change needs a new editor. */
  public boolean isChanged(int method) {
    return editors[method] != null;
  }

  boolean isChanged() {
    return changed;
  }

  /** Returns null for a native or abstract method. */
  public @Nullable MethodEditor edit(int method) {
    Code code = file.code(file.methods[method]);
    return code == null ? null : edit(code);
  }

  MethodEditor edit(Code code) {
    MethodEditor editor = new MethodEditor(code, pool);
    editors[Arrays.binarySearch(file.methods, code.method)] = editor;
    changed = true;
    return editor;
  }

  void change(Layout layout) {
    layouts[Arrays.binarySearch(file.methods, layout.code.method)] = layout;
    changed = true;
  }

  public Assembler newCode() {
    return new Assembler(pool);
  }

  /** Makes a native method an ordinary one. */
  void implement(int method, Assembler body) {
    int at = file.methods[method];
    int table = at + ClassFile.MEMBER_ATTRIBUTES_OFFSET;
    Output out = new Output(128);
    int toCopy = out.copy(file.bytes, at, file.memberEnd(at));
    out.setShort(at + toCopy, file.access(at) & ~Opcodes.ACC_NATIVE);
    out.setShort(table + toCopy, file.readUnsignedShort(table) + 1);
    body.writeAsMethod(argumentSlots(file.access(at), file.descriptor(at)), out);
    declarations[method] = out;
    changed = true;
  }

  /** Takes no body for a native method. */
  public void addMethod(int access, String name, String descriptor, @Nullable Assembler body) {
    if (file.methods.length + ++addedCount > Character.MAX_VALUE) {
      throw new IllegalArgumentException("The class has no room for another method");
    }
    addedMethods.putShort(access);
    addedMethods.putShort(pool.text(name));
    addedMethods.putShort(pool.text(descriptor));
    addedMethods.putShort(body == null ? 0 : 1);
    if (body != null) {
      body.writeAsMethod(argumentSlots(access, descriptor), addedMethods);
    }
    changed = true;
  }

  /** Returns the original array if nothing was changed. */
  public byte[] toBytes() {
    if (!changed) {
      return file.bytes;
    }
    int size = file.bytes.length - file.header;
    Output out = new Output(size + size / 4 + addedMethods.size());
    out.copy(file.bytes, file.header, file.methodTable);
    out.putShort(file.methods.length + addedCount);
    int copied = file.methodTable + 2;
    for (int i = 0; i < file.methods.length; i++) {
      copied = write(i, copied, out);
    }
    out.copy(file.bytes, copied, file.methodsEnd);
    out.put(addedMethods);
    out.copy(file.bytes, file.methodsEnd, file.bytes.length);
    return pool.join(out);
  }

  /** Takes and returns the offset up to which the original has been dealt with. */
  private int write(int method, int copied, Output out) {
    Layout layout = layouts[method];
    if (layout != null) {
      out.copy(file.bytes, copied, layout.code.attribute);
      new CodeWriter(layout, out).write(pool);
      return file.attributeEnd(layout.code.attribute);
    }
    MethodEditor editor = editors[method];
    if (editor != null) {
      out.copy(file.bytes, copied, editor.code.attribute);
      editor.write(out);
      return file.attributeEnd(editor.code.attribute);
    }
    Output declaration = declarations[method];
    if (declaration != null) {
      out.copy(file.bytes, copied, file.methods[method]);
      out.put(declaration);
      return file.memberEnd(file.methods[method]);
    }
    return copied;
  }

  private static int argumentSlots(int access, String descriptor) {
    int slots = (access & Opcodes.ACC_STATIC) != 0 ? 0 : 1;
    for (String parameter : Descriptors.parameters(descriptor)) {
      slots += Descriptors.size(parameter);
    }
    return slots;
  }
}
