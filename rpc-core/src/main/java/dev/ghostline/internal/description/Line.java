package dev.ghostline.internal.description;

import dev.ghostline.internal.io.PeerText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * One line of a description, as words that are taken from its front. A word in quotes may hold
 * spaces. Nothing else about a line's spacing counts, so an editor may change it.
 */
final class Line {
  final int number;
  private final List<String> words = new ArrayList<>();
  private int next;

  Line(int number, String text) {
    this.number = number;
    for (int start = 0, end; start < text.length(); start = end + 1) {
      boolean quoted = false;
      for (end = start; end < text.length() && (quoted || !isSpace(text.charAt(end))); end++) {
        quoted ^= text.charAt(end) == '"';
      }
      if (end > start) {
        words.add(text.substring(start, end));
      }
    }
  }

  private static boolean isSpace(char c) {
    return c == ' ' || c == '\t';
  }

  /** Writes any text as one word of printable ASCII. */
  static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean isPlain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
      quoted.append(isPlain ? String.valueOf(c) : String.format("\\u%04x", (int) c));
    }
    return quoted.append('"').toString();
  }

  boolean isBlankOrComment() {
    return words.isEmpty() || words.get(0).startsWith("#");
  }

  /** Its words, one space apart. */
  String canonical() {
    return String.join(" ", words);
  }

  boolean hasMore() {
    return next < words.size();
  }

  /** The next word, or an empty one at the end. */
  String peek() {
    return hasMore() ? words.get(next) : "";
  }

  /** Takes the next word if it is this one. */
  boolean accept(String word) {
    boolean found = peek().equals(word);
    next += found ? 1 : 0;
    return found;
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expected("\"" + word + "\"");
    }
  }

  void expectEnd() {
    if (hasMore()) {
      throw expected("the end of the line");
    }
  }

  String name() {
    if (!hasMore() || !peek().codePoints().allMatch(Line::isInName)) {
      throw expected("a name");
    }
    return words.get(next++);
  }

  private static boolean isInName(int codePoint) {
    return codePoint == '.'
        || (Character.isJavaIdentifierPart(codePoint)
            && !Character.isIdentifierIgnorable(codePoint));
  }

  int integer(int least, int most) {
    long value = peek().matches("[0-9]{1,10}") ? Long.parseLong(peek()) : -1;
    if (value < least || value > most) {
      throw expected("a whole number from " + least + " to " + most);
    }
    next++;
    return (int) value;
  }

  double real() {
    if (!peek().matches("-?[0-9]{1,40}(\\.[0-9]{1,40})?(E[-+][0-9]{1,3})?")) {
      throw expected("a number");
    }
    return Double.parseDouble(words.get(next++));
  }

  /** Reads what {@link #quote} wrote. */
  String quoted() {
    String word = peek();
    StringBuilder text = new StringBuilder();
    for (int i = 1; i < word.length() - 1; i++) {
      boolean isEscape =
          i + 6 < word.length()
              && word.startsWith("\\u", i)
              && word.substring(i + 2, i + 6).matches("[0-9a-f]{4}");
      text.append(
          isEscape ? (char) Integer.parseInt(word.substring(i + 2, i + 6), 16) : word.charAt(i));
      i += isEscape ? 5 : 0;
    }
    if (!quote(text.toString()).equals(word)) {
      throw expected("a text in quotes");
    }
    next++;
    return text.toString();
  }

  /** Runs a check that throws {@link IllegalArgumentException}, and blames this line. */
  <T> T checked(Supplier<T> check) {
    try {
      return check.get();
    } catch (IllegalArgumentException e) {
      throw damaged(String.valueOf(e.getMessage()));
    }
  }

  IllegalArgumentException expected(String what) {
    return damaged(
        "expected "
            + what
            + (hasMore() ? ", but found " + PeerText.escape(peek()) : ", but the line ends"));
  }

  IllegalArgumentException damaged(String problem) {
    return new IllegalArgumentException(
        "The schema description is damaged at line " + number + ": " + problem);
  }
}
