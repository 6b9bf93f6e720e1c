package dev.runnext.agent.launch;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipEntry;

/**
 * Reads classes from the agent's jar, with one read and one inflater for them all. {@code JarFile}
 * sets up streams for each entry, which in the interpreter takes twice as long. One thread at a
 * time may use it.
 */
final class AgentJar {
  private static final String SUFFIX = ".class";

  /** It stays open, so that deferred classes come from this jar even after it is replaced. */
  private final RandomAccessFile file;

  AgentJar(File path) throws IOException {
    file = new RandomAccessFile(path, "r");
  }

  /** Returns one package's classes, by binary name. */
  Map<String, byte[]> read(String packageName) throws IOException {
    return read(Set.of(packageName), /* wanted= */ true);
  }

  Map<String, byte[]> readAllBut(Set<String> packages) throws IOException {
    return read(packages, /* wanted= */ false);
  }

  private Map<String, byte[]> read(Set<String> packages, boolean wanted) throws IOException {
    byte[] zip = new byte[(int) file.length()];
    file.seek(0);
    file.readFully(zip);
    Inflater inflater = new Inflater(/* nowrap= */ true);
    try {
      return unpack(zip, packages, wanted, inflater);
    } catch (DataFormatException | IndexOutOfBoundsException e) {
      throw new IOException("the agent's jar is damaged", e);
    } finally {
      inflater.end();
    }
  }

  private static Map<String, byte[]> unpack(
      byte[] zip, Set<String> packages, boolean wanted, Inflater inflater)
      throws DataFormatException {
    int end = zip.length - ZipEntry.ENDHDR;
    while (readInt(zip, end) != ZipEntry.ENDSIG) { // a comment may follow
      end--;
    }
    int directory = end - readInt(zip, end + ZipEntry.ENDSIZ);
    int origin = directory - readInt(zip, end + ZipEntry.ENDOFF);
    Map<String, byte[]> classes = new HashMap<>();
    for (int entry = directory; entry < end; entry = nextEntry(zip, entry)) {
      int nameLength = readShort(zip, entry + ZipEntry.CENNAM);
      String path = new String(zip, entry + ZipEntry.CENHDR, nameLength, StandardCharsets.UTF_8);
      if (path.endsWith(SUFFIX)) {
        String name = path.substring(0, path.length() - SUFFIX.length()).replace('/', '.');
        if (packages.contains(packageOf(name)) == wanted) {
          classes.put(name, contents(zip, origin, entry, inflater));
        }
      }
    }
    return classes;
  }

  static String packageOf(String className) {
    return className.substring(0, className.lastIndexOf('.'));
  }

  private static int nextEntry(byte[] zip, int entry) {
    return entry
        + ZipEntry.CENHDR
        + readShort(zip, entry + ZipEntry.CENNAM)
        + readShort(zip, entry + ZipEntry.CENEXT)
        + readShort(zip, entry + ZipEntry.CENCOM);
  }

  private static byte[] contents(byte[] zip, int origin, int entry, Inflater inflater)
      throws DataFormatException {
    int local = origin + readInt(zip, entry + ZipEntry.CENOFF);
    int data =
        local
            + ZipEntry.LOCHDR
            + readShort(zip, local + ZipEntry.LOCNAM)
            + readShort(zip, local + ZipEntry.LOCEXT);
    byte[] contents = new byte[readInt(zip, entry + ZipEntry.CENLEN)];
    if (readShort(zip, entry + ZipEntry.CENHOW) == ZipEntry.STORED) {
      System.arraycopy(zip, data, contents, 0, contents.length);
      return contents;
    }
    inflater.reset();
    inflater.setInput(zip, data, readInt(zip, entry + ZipEntry.CENSIZ));
    if (inflater.inflate(contents) != contents.length) {
      throw new DataFormatException("an entry is cut short");
    }
    return contents;
  }

  private static int readShort(byte[] zip, int at) {
    return (zip[at] & 0xFF) | ((zip[at + 1] & 0xFF) << 8);
  }

  private static int readInt(byte[] zip, int at) {
    return readShort(zip, at) | (readShort(zip, at + 2) << 16);
  }
}
