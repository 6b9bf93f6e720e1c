package dev.runnext.internal.jdk;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;

/** The symbols that the JVM's own library exports. */
final class JvmLibrary {
  private static final SymbolLookup SYMBOLS = open();

  private JvmLibrary() {}

  /** Also lets the agent's module use what it finds. */
  static MemorySegment find(String symbol) {
    return SYMBOLS.find(symbol).orElseThrow(() -> new MissingHookException(symbol, null));
  }

  private static SymbolLookup open() {
    Carriers.LANG.addEnableNativeAccess(JvmLibrary.class.getModule());
    // The bare name finds the library that is loaded already, whichever kind of JVM it is.
    return SymbolLookup.libraryLookup(System.mapLibraryName("jvm"), Arena.global());
  }
}
