package dev.runnext.agent.adopt;

import dev.runnext.agent.rewrite.Assembler;
import dev.runnext.agent.rewrite.ClassEditor;
import dev.runnext.agent.rewrite.Descriptors;
import dev.runnext.agent.rewrite.EmptyClass;
import dev.runnext.internal.adopt.Adopter;
import dev.runnext.internal.adopt.MainThread;
import dev.runnext.internal.jdk.JavaLauncher;
import dev.runnext.internal.jdk.Release;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.objectweb.asm.Opcodes;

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
    String target = Descriptors.internalName(mainClass);
    ClassEditor editor =
        new ClassEditor(
            EmptyClass.implementing(
                name.replace('.', '/'), Descriptors.internalName(Consumer.class)));
    Assembler code = editor.newCode();
    boolean isStatic = Modifier.isStatic(main.getModifiers());
    if (!isStatic) {
      code.allocate(target);
      code.emit(Opcodes.DUP);
      code.call(Opcodes.INVOKESPECIAL, target, "<init>", "()V", /* isInterface= */ false);
    }
    if (main.getParameterCount() > 0) {
      code.load(Descriptors.OBJECT, 1);
      code.cast(String[].class.descriptorString());
    }
    int invoke = isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL;
    code.call(invoke, target, main.getName(), Descriptors.of(main), mainClass.isInterface());
    code.emit(Opcodes.RETURN);
    editor.addMethod(Opcodes.ACC_PUBLIC, "accept", "(Ljava/lang/Object;)V", code);
    return editor.toBytes();
  }
}
