package dev.ghostline.sessions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.internal.platform.Ascii;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The rules for a session's text, which strangers write and games show and log. */
final class Texts {
  static final int MOST_NAME_BYTES = 64;
  static final int MOST_ATTRIBUTES = 16;

  /** With everything else at its longest, a session still fits in one datagram. */
  static final int MOST_ATTRIBUTE_BYTES = 768;

  private static final int MOST_MESSAGE_CHARS = 500;

  private Texts() {}

  static String name(String what, String text) {
    int bytes = checkedBytes(what, text);
    if (bytes == 0 || bytes > MOST_NAME_BYTES) {
      throw new IllegalArgumentException(
          what + " has 1 to " + MOST_NAME_BYTES + " bytes, but this one has " + bytes);
    }
    return text;
  }

  /** A checked copy, sorted by name. */
  static Map<String, String> attributes(Map<String, String> attributes) {
    Map<String, String> copy = new TreeMap<>(attributes);
    int bytes = 0;
    for (Map.Entry<String, String> entry : copy.entrySet()) {
      String name = name("An attribute's name", entry.getKey());
      bytes += name.getBytes(UTF_8).length + checkedBytes("Attribute " + name, entry.getValue());
    }
    if (copy.size() > MOST_ATTRIBUTES || bytes > MOST_ATTRIBUTE_BYTES) {
      throw new IllegalArgumentException(
          "There may be "
              + MOST_ATTRIBUTES
              + " attributes of "
              + MOST_ATTRIBUTE_BYTES
              + " bytes together, but these are "
              + copy.size()
              + " of "
              + bytes);
    }
    return Collections.unmodifiableMap(copy);
  }

  static Map<String, String> with(Map<String, String> attributes, String name, String value) {
    Map<String, String> more = new TreeMap<>(attributes);
    more.put(name, value);
    return more;
  }

  /** The start of a message, as one line. */
  static String printable(String text) {
    StringBuilder safe = new StringBuilder();
    text.codePoints()
        .limit(MOST_MESSAGE_CHARS)
        .forEach(codePoint -> safe.appendCodePoint(isPrintable(codePoint) ? codePoint : '?'));
    return safe.toString();
  }

  private static int checkedBytes(String what, String text) {
    int bad = text.codePoints().filter(each -> !isPrintable(each)).findFirst().orElse(-1);
    if (bad >= 0) {
      throw new IllegalArgumentException(
          what
              + " must be one line of printable text, but holds U+"
              + Ascii.hex(bad, 4).toUpperCase(Locale.ROOT));
    }
    return text.getBytes(UTF_8).length;
  }

  private static boolean isPrintable(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.SURROGATE ->
          false;
      default -> true;
    };
  }
}
