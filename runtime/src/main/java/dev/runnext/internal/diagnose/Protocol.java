package dev.runnext.internal.diagnose;

/**
 * How the command line talks to the agent. It sends {@code jcmd Thread.dump_to_file}, with a
 * request in place of the file's name:
 *
 * <pre>
 * runnext:ID:start:WORD:WORD...   runs a command; each word is in URL-safe Base64
 * runnext:ID:next                 fetches more of its output
 * runnext:ID:cancel               abandons it
 * </pre>
 *
 * <p>A reply is a status byte and a payload. The payloads join into one deflated stream. No request
 * holds the JVM's one attach thread for long, and no file is shared, so the target may have another
 * user or a read-only file system. Loading an agent instead would make the JVM print a warning.
 *
 * <p>These are all compile-time constants, so using them loads no class.
 */
public final class Protocol {
  /** The agent property that marks a JVM with the agent. Its value is the version. */
  public static final String PROPERTY = "runnext.protocol";

  public static final String VERSION = "1";
  public static final String PREFIX = "runnext:";
  public static final String START = "start";
  public static final String NEXT = "next";
  public static final String CANCEL = "cancel";

  /** Output, perhaps none, with more to follow. */
  public static final byte MORE = 1;

  /** The last of the output. */
  public static final byte END = 2;

  /** The payload is a message, in plain UTF-8. */
  public static final byte FAILED = 3;

  private Protocol() {}
}
