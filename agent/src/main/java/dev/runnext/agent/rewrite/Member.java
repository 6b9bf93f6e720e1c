package dev.runnext.agent.rewrite;

import jdk.internal.vm.annotation.DontInline;

/** A constant that refers to a field or method, or to a dynamic call site, which has no owner. */
final class Member {
  private final ClassFile file;
  private final int reference;
  private final int nameAndType;

  Member(ClassFile file, int index) {
    this.file = file;
    reference = file.constants[index];
    nameAndType = file.constant(reference + 2);
  }

  @DontInline
  boolean is(String owner, String name) {
    return isNamed(name) && belongsTo(owner);
  }

  boolean isNamed(String ascii) {
    return file.textIs(nameAndType, ascii);
  }

  boolean belongsTo(String owner) {
    return file.bytes[reference - 1] != ConstantPool.INVOKE_DYNAMIC
        && file.textIs(file.constant(reference), owner);
  }

  String descriptor() {
    return file.text(nameAndType + 2);
  }

  @DontInline
  String nameAndDescriptor() {
    return file.text(nameAndType).concat(descriptor());
  }
}
