package dev.runnext.agent.install;

import dev.runnext.agent.rewrite.ClassEditor;
import dev.runnext.agent.rewrite.NativeWrapper;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Wraps the application's JNI methods as their classes load. That adds methods, which no later
 * change to the class may add or remove, so it wraps them again on each redefinition and
 * retransformation. Staying out of retransformation would put it ahead of a later JaCoCo, which
 * knows a class by the checksum of the bytes that it is given.
 */
final class NativeTransformer implements ClassFileTransformer {
  private final NativeWrapper wrapper = new NativeWrapper(ClassScope.HOOKS);

  /**
   * A redefinition must be wrapped if, and only if, the class was. A module stands for the loader,
   * whose hashCode may be the application's. The map's monitor guards it and its sets.
   */
  private final Map<Module, Set<String>> wrapped = new WeakHashMap<>();

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String className,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    Module home = loader == null ? module : loader.getUnnamedModule();
    if (!ClassScope.isApplication(module, loader)
        || (redefined != null && !isWrapped(home, className))) {
      return null;
    }
    byte[] result = wrapper.wrap(classFile);
    if (result == null || !ClassScope.canSeeHooks(loader)) {
      return null;
    }
    noteWrapped(home, className != null ? className : new ClassEditor(classFile).internalName());
    return result;
  }

  private boolean isWrapped(Module module, @Nullable String className) {
    synchronized (wrapped) {
      Set<String> names = wrapped.get(module);
      return names != null && names.contains(className);
    }
  }

  private void noteWrapped(Module module, String className) {
    synchronized (wrapped) {
      Set<String> names = wrapped.get(module);
      if (names == null) {
        names = new HashSet<>();
        wrapped.put(module, names);
      }
      names.add(className);
    }
  }
}
