package dev.runnext.agent.rewrite;

import org.objectweb.asm.Opcodes;

/** Makes a class file with no members, for a {@link ClassEditor} to fill. */
public final class EmptyClass {
  private static final int MAGIC = 0xCAFEBABE;

  private EmptyClass() {}

  /** Takes internal names. */
  public static byte[] implementing(String name, String interfaceName) {
    String[] types = {name, "java/lang/Object", interfaceName};
    Output out = new Output(256);
    out.putInt(MAGIC);
    out.putInt(Opcodes.V17);
    // Constant 2i + 1 is the name of types[i], and the next one is the type.
    out.putShort(2 * types.length + 1);
    for (int i = 0; i < types.length; i++) {
      out.putByte(ConstantPool.UTF8);
      ModifiedUtf8.encode(types[i], out);
      out.putByte(ConstantPool.CLASS);
      out.putShort(2 * i + 1);
    }
    out.putShort(Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC);
    out.putShort(2);
    out.putShort(4);
    out.putShort(1); // one interface
    out.putShort(6);
    out.reserve(3 * Short.BYTES); // no fields, methods or attributes
    return out.toByteArray();
  }
}
