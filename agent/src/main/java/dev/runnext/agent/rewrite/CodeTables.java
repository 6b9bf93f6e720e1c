package dev.runnext.agent.rewrite;

import jdk.internal.vm.annotation.DontInline;
import org.objectweb.asm.TypeReference;

/**
 * Copies what follows a method's instructions, moving every pc in it: the exception table and the
 * attributes of JVMS 4.7 that belong to code. Unknown attributes are copied as they are.
 */
final class CodeTables {
  private static final int CATCH_ALL = 0;
  private static final int LINE_SIZE = 4;
  private static final int VARIABLE_SIZE = 10;
  private static final int ANNOTATED_VARIABLE_SIZE = 6;

  private final Layout layout;
  private final ClassFile file;
  private final ConstantPool pool;
  private final Output out;

  /** What to add to an offset in the table last copied to reach its copy. */
  private int toCopy;

  CodeTables(Layout layout, ConstantPool pool, Output out) {
    this.layout = layout;
    this.file = layout.code.file;
    this.pool = pool;
    this.out = out;
  }

  void write() {
    writeHandlers();
    int table = layout.code.handlersEnd();
    int count = file.readUnsignedShort(table);
    boolean needsFrames =
        !layout.addedFrames.isEmpty() && file.attributeIn(table, FrameReader.ATTRIBUTE) == 0;
    out.putShort(needsFrames ? count + 1 : count);
    for (int attribute = table + 2; count > 0; count--) {
      writeAttribute(attribute);
      attribute = file.attributeEnd(attribute);
    }
    if (needsFrames) {
      new StackMapMover(layout, out)
          .write(pool.text(FrameReader.ATTRIBUTE), new FrameReader(file, 0));
    }
  }

  private void writeHandlers() {
    Code code = layout.code;
    int count = file.readUnsignedShort(code.handlersStart() - 2);
    out.putShort(layout.hasHandler() ? count + 1 : count);
    if (count > 0) {
      int end = code.handlersEnd();
      toCopy = out.copy(file.bytes, code.handlersStart(), end);
      for (int at = code.handlersStart(); at < end; at += Code.HANDLER_SIZE) {
        moveLabel(at);
        moveLabel(at + 2);
        moveLabel(at + 4);
      }
    }
    if (layout.hasHandler()) {
      out.putShort(layout.moved(0));
      out.putShort(layout.moved(code.length));
      out.putShort(layout.moved(code.length));
      out.putShort(CATCH_ALL);
    }
  }

  @DontInline
  private void writeAttribute(int attribute) {
    String name = file.text(attribute);
    if (name.equals(FrameReader.ATTRIBUTE)) {
      new StackMapMover(layout, out)
          .write(file.readUnsignedShort(attribute), new FrameReader(file, attribute));
      return;
    }
    toCopy = out.copy(file.bytes, attribute, file.attributeEnd(attribute));
    int table = attribute + ClassFile.ATTRIBUTE_HEADER_SIZE;
    switch (name) {
      case "LineNumberTable" -> moveLines(table);
      case "LocalVariableTable", "LocalVariableTypeTable" -> moveScopes(table, VARIABLE_SIZE);
      case "RuntimeVisibleTypeAnnotations", "RuntimeInvisibleTypeAnnotations" ->
          moveTypeAnnotations(table);
      default -> {}
    }
  }

  private void moveLines(int table) {
    int end = table + 2 + LINE_SIZE * file.readUnsignedShort(table);
    for (int at = table + 2; at < end; at += LINE_SIZE) {
      moveStart(at);
    }
  }

  /** Returns the offset after the table. */
  private int moveScopes(int table, int entrySize) {
    int end = table + 2 + entrySize * file.readUnsignedShort(table);
    for (int at = table + 2; at < end; at += entrySize) {
      int scopeEnd = layout.moved(file.readUnsignedShort(at) + file.readUnsignedShort(at + 2));
      out.setShort(at + 2 + toCopy, scopeEnd - moveStart(at));
    }
    return end;
  }

  private void moveTypeAnnotations(int table) {
    int at = table + 2;
    for (int left = file.readUnsignedShort(table); left > 0; left--) {
      int typePath = moveAnnotationTarget(at);
      at = file.annotationEnd(typePath + 1 + 2 * file.readByte(typePath));
    }
  }

  /** Returns the offset after the target. */
  private int moveAnnotationTarget(int target) {
    int sort = file.readByte(target);
    if (sort == TypeReference.LOCAL_VARIABLE || sort == TypeReference.RESOURCE_VARIABLE) {
      return moveScopes(target + 1, ANNOTATED_VARIABLE_SIZE);
    }
    if (sort < TypeReference.LOCAL_VARIABLE) {
      throw new IllegalArgumentException("A type annotation in code has a target outside it");
    }
    if (sort != TypeReference.EXCEPTION_PARAMETER) {
      moveLabel(target + 1);
    }
    return target + (sort < TypeReference.CAST ? 3 : 4);
  }

  private void moveLabel(int at) {
    out.setShort(at + toCopy, layout.moved(file.readUnsignedShort(at)));
  }

  /** The first line and the parameters' scopes grow to cover the prologue. */
  private int moveStart(int at) {
    int pc = file.readUnsignedShort(at);
    int moved = pc == 0 ? 0 : layout.moved(pc);
    out.setShort(at + toCopy, moved);
    return moved;
  }
}
