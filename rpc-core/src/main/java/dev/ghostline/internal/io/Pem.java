package dev.ghostline.internal.io;

import dev.ghostline.internal.platform.Backports;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the text form of keys (RFC 7468), for server keys and ticket keys alike. Bad text throws an
 * {@link IllegalArgumentException} whose message is a clause that says why, and never quotes a key.
 */
public final class Pem {
  public static final String PRIVATE = "PRIVATE KEY";
  public static final String PUBLIC = "PUBLIC KEY";

  private static final int MAX_BYTES = 1 << 20;
  private static final String DASHES = "-----";
  private static final Pattern BEGIN = Pattern.compile("-----BEGIN ([A-Z0-9 ]{1,40})-----");

  // White space, and what comes with pasting: a byte order mark, no-break spaces, a literal \n.
  private static final Pattern FILLER = Pattern.compile("[\\s\\x{FEFF}\\x{A0}]|\\\\[rn]");

  private Pem() {}

  /**
   * The ASCII characters of a file. A key has no others, so dropping zeros and high bytes reads
   * UTF-8 and UTF-16 alike, even in one file, as Windows PowerShell's {@code >>} leaves them.
   */
  public static String read(Path file) throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = Backports.readAtMost(in, MAX_BYTES + 1);
    }
    if (bytes.length > MAX_BYTES) {
      throw new IllegalArgumentException("it is larger than 1 MiB");
    }
    return new String(bytes, StandardCharsets.ISO_8859_1).replaceAll("[^\\x01-\\x7F]", "");
  }

  /** Says the cause in words, since the JDK's message is often just the path. */
  public static UncheckedIOException failure(String what, IOException cause) {
    String why = cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      why = "no such file";
    } else if (cause instanceof AccessDeniedException) {
      why = "permission denied";
    }
    return new UncheckedIOException(what + ": " + why, cause);
  }

  public static String beginLine(String label) {
    return DASHES + "BEGIN " + label + DASHES;
  }

  public static String endLine(String label) {
    return DASHES + "END " + label + DASHES;
  }

  /** The label of each block, in order. */
  public static List<String> labels(String text) {
    List<String> labels = new ArrayList<>();
    for (Matcher begin = BEGIN.matcher(text); begin.find(); ) {
      labels.add(begin.group(1));
    }
    return labels;
  }

  /** Says what a text is, given that it has no block with this label. */
  public static String mismatch(String text, String wanted) {
    List<String> labels = labels(text);
    if (!labels.isEmpty()) {
      return "it is labelled " + labels.get(0) + ", not " + wanted;
    }
    return text.trim().isEmpty() ? "it is empty" : "it has no line " + beginLine(wanted);
  }

  /** The bytes of each block with this label. Whatever stands around them is ignored. */
  public static List<byte[]> blocks(String text, String label) {
    return split(text, label, new StringBuilder());
  }

  /**
   * The same, where any number of blocks is right, so that one which has lost its first line would
   * go unnoticed: a piece of a block outside the whole ones is an error.
   */
  public static List<byte[]> allBlocks(String text, String label) {
    StringBuilder outside = new StringBuilder();
    List<byte[]> blocks = split(text, label, outside);
    String[] lines = outside.toString().split("\\R", -1);
    for (int i = 0; i < lines.length; i++) {
      String line = lines[i].trim();
      // Dashes alone may be a ruler between notes, unless the file breaks off in them.
      boolean isRuler = DASHES.startsWith(line) && (line.isEmpty() || i < lines.length - 1);
      if (line.contains("END " + label) || (beginLine(label).startsWith(line) && !isRuler)) {
        throw new IllegalArgumentException(
            "a "
                + nounOf(label)
                + " is truncated or damaged: its line "
                + beginLine(label)
                + " is not whole");
      }
    }
    return blocks;
  }

  private static List<byte[]> split(String text, String label, StringBuilder outside) {
    String begin = beginLine(label);
    String end = endLine(label);
    List<byte[]> blocks = new ArrayList<>();
    int done = 0;
    for (int at = text.indexOf(begin); at >= 0; at = text.indexOf(begin, done)) {
      int from = at + begin.length();
      int to = text.indexOf(end, from);
      if (to < 0 || text.substring(from, to).contains(begin)) {
        throw new IllegalArgumentException("it is truncated: the line " + end + " is missing");
      }
      blocks.add(
          base64(
              text.substring(from, to),
              "it is damaged: the " + nounOf(label) + " is not valid base64"));
      outside.append(text, done, at).append('\n');
      done = to + end.length();
    }
    outside.append(text, done, text.length());
    return blocks;
  }

  private static String nounOf(String label) {
    return label.equals("CERTIFICATE") ? "certificate" : "key";
  }

  public static byte[] base64(String text, String complaint) {
    try {
      return Base64.getDecoder().decode(FILLER.matcher(text).replaceAll(""));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(complaint, e);
    }
  }
}
