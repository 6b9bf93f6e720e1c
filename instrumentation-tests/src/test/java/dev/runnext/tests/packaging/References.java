package dev.runnext.tests.packaging;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Resolves every class, field and method in a jar's constant pools against the running JDK. */
final class References {
  private static final int CLASS = 7;
  private static final int FIELD = 9;
  private static final int INTERFACE_METHOD = 11;

  /** Their methods take any descriptor. */
  private static final Set<String> POLYMORPHIC =
      Set.of("java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle");

  private final Map<String, ClassReader> own = new TreeMap<>();
  private final Map<String, Optional<Set<String>>> members = new HashMap<>();

  References(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile())) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class")) {
          ClassReader type = new ClassReader(jar.getInputStream(entry));
          own.put(type.getClassName(), type);
        }
      }
    }
  }

  Map<String, Set<String>> missingByClass() throws IOException {
    Map<String, Set<String>> missing = new TreeMap<>();
    for (ClassReader type : own.values()) {
      Set<String> found = missingIn(type);
      if (!found.isEmpty()) {
        missing.put(type.getClassName(), found);
      }
    }
    return missing;
  }

  private Set<String> missingIn(ClassReader type) throws IOException {
    Set<String> missing = new TreeSet<>();
    if (type.readUnsignedShort(6) > Runtime.version().feature() + 44) {
      missing.add("its class-file version");
    }
    char[] buffer = new char[type.getMaxStringLength()];
    for (int i = 1; i < type.getItemCount(); i++) {
      int at = type.getItem(i);
      int tag = at == 0 ? 0 : type.readByte(at - 1);
      if (tag == CLASS && isJdks(type.readUTF8(at, buffer))) {
        if (membersOf(type.readUTF8(at, buffer)).isEmpty()) {
          missing.add(type.readUTF8(at, buffer));
        }
      } else if (tag >= FIELD && tag <= INTERFACE_METHOD) {
        String owner = type.readClass(at, buffer);
        int nameAndType = type.getItem(type.readUnsignedShort(at + 2));
        String member = type.readUTF8(nameAndType, buffer) + type.readUTF8(nameAndType + 2, buffer);
        if (!POLYMORPHIC.contains(owner)
            && !membersOf(owner).map(all -> all.contains(member)).orElse(true)) {
          missing.add(owner + "." + member);
        }
      }
    }
    return missing;
  }

  private static boolean isJdks(String name) {
    return name.matches("(java|javax|jdk|sun|com/sun)/.*");
  }

  /** Inherited ones too. Empty if the class is neither in the jar nor in the JDK. */
  private Optional<Set<String>> membersOf(String name) throws IOException {
    if (!members.containsKey(name)) {
      ClassReader type = own.containsKey(name) ? own.get(name) : readFromJdk(name);
      members.put(name, type == null ? Optional.empty() : Optional.of(collect(type)));
    }
    return members.get(name);
  }

  private static ClassReader readFromJdk(String name) throws IOException {
    try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
      return in == null || !isJdks(name) ? null : new ClassReader(in);
    }
  }

  private Set<String> collect(ClassReader type) throws IOException {
    Set<String> all = new HashSet<>();
    type.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public FieldVisitor visitField(
              int access, String name, String descriptor, String signature, Object value) {
            all.add(name + descriptor);
            return null;
          }

          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            all.add(name + descriptor);
            return null;
          }
        },
        ClassReader.SKIP_CODE);
    List<String> supertypes = new ArrayList<>(List.of(type.getInterfaces()));
    if (type.getSuperName() != null) {
      supertypes.add(type.getSuperName());
    }
    for (String supertype : supertypes) {
      membersOf(supertype).ifPresent(all::addAll);
    }
    return all;
  }
}
