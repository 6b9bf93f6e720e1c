package dev.runnext.agent.adopt;

import dev.runnext.internal.adopt.Adopter;
import dev.runnext.internal.adopt.MainThread;
import dev.runnext.internal.jdk.JavaLauncher;
import dev.runnext.internal.jdk.Release;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Gives the launcher {@link MainThread} in place of the main class. The real main method is then
 * called by a generated hidden class: unlike reflection, that adds no frame to a stack trace, even
 * to one from the main class's initialiser.
 */
public final class MainReplacer implements UnaryOperator<Class<?>> {
  @Override
  @SuppressWarnings("unchecked") // the generated class takes a String[]
  public Class<?> apply(Class<?> mainClass) {
    Method main = Release.CURRENT.mainMethod(mainClass);
    if (!Adopter.adoptsMain(mainClass) || !isCallableFromPackage(main, mainClass)) {
      return mainClass;
    }
    String name = mainClass.getName() + "$Main";
    try {
      Object caller =
          JavaLauncher.instantiateBeside(mainClass, name, caller(name, mainClass, main));
      MainThread.standInFor((Consumer<String[]>) caller);
      Release.CURRENT.expectClassicMain();
    } catch (InstantiationException e) {
      throw new LinkageError("cannot adopt the main thread", e);
    }
    return MainThread.class;
  }

  private static boolean isCallableFromPackage(Method main, Class<?> mainClass) {
    return Modifier.isPublic(main.getModifiers())
        || main.getDeclaringClass().getPackageName().equals(mainClass.getPackageName());
  }

  private static byte[] caller(String name, Class<?> mainClass, Method main) {
    String target = Type.getInternalName(mainClass);
    ClassWriter writer = new ClassWriter(0);
    writer.visit(
        Opcodes.V17,
        Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC,
        name.replace('.', '/'),
        null,
        "java/lang/Object",
        new String[] {Type.getInternalName(Consumer.class)});
    MethodVisitor code =
        writer.visitMethod(Opcodes.ACC_PUBLIC, "accept", "(Ljava/lang/Object;)V", null, null);
    code.visitCode();
    boolean isStatic = Modifier.isStatic(main.getModifiers());
    if (!isStatic) {
      code.visitTypeInsn(Opcodes.NEW, target);
      code.visitInsn(Opcodes.DUP);
      code.visitMethodInsn(Opcodes.INVOKESPECIAL, target, "<init>", "()V", false);
    }
    if (main.getParameterCount() > 0) {
      code.visitVarInsn(Opcodes.ALOAD, 1);
      code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(String[].class));
    }
    code.visitMethodInsn(
        isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL,
        target,
        main.getName(),
        Type.getMethodDescriptor(main),
        mainClass.isInterface());
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(2, 2);
    return writer.toByteArray();
  }
}
