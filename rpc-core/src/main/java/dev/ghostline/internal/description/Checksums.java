package dev.ghostline.internal.description;

import dev.ghostline.internal.io.Hashing;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The frame around a description's lines: a header with the format's version, and checksums.
 *
 * <p>A damaged description that still parsed would stand for a build that nobody has, and lock the
 * real one out in silence. So a {@code check:} line has three digits for each line since the last
 * such, which finds the very line; and {@code end:} covers all of them.
 */
public final class Checksums {
  /** The version of the text. A later release reads every earlier one. */
  private static final int FORMAT = 1;

  private static final int MOST_CHARS = 16 << 20;
  private static final int DIGITS_PER_LINE = 3;
  private static final String CHECK = "check:";
  private static final String END = "end:";
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private Checksums() {}

  /** Makes a whole description of paragraphs of lines. */
  public static String seal(List<String> paragraphs) {
    StringBuilder text = new StringBuilder("ghostline schema " + FORMAT + "\n");
    List<Line> all = new ArrayList<>();
    for (String paragraph : paragraphs) {
      List<Line> lines = linesOf(paragraph);
      all.addAll(lines);
      text.append("\n" + paragraph + "  " + CHECK + " ");
      lines.forEach(line -> text.append(digitsOf(line)));
      text.append("\n");
    }
    return text + "\n" + END + " " + digestOf(all) + "\n";
  }

  /** The lines within the frame, of which there is at least one. */
  static List<Line> open(String text) {
    if (text.length() > MOST_CHARS) {
      throw new IllegalArgumentException(
          "A schema description has at most " + MOST_CHARS + " characters, not " + text.length());
    }
    List<Line> lines = linesOf(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
    checkHeader(lines.isEmpty() ? new Line(1, "") : lines.get(0));
    List<Line> body = new ArrayList<>();
    int checked = 0;
    for (int i = 1; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (line.accept(CHECK)) {
        check(body.subList(checked, body.size()), line);
        checked = body.size();
      } else if (!line.accept(END)) {
        body.add(line);
      } else if (checked < body.size()) {
        throw body.get(checked).damaged("no check covers it");
      } else if (body.isEmpty() || !line.accept(digestOf(body)) || line.hasMore()) {
        throw line.damaged("it does not match the lines above; a whole class may be missing");
      } else if (i + 1 < lines.size()) {
        throw lines.get(i + 1).damaged("it comes after the end");
      } else {
        return body;
      }
    }
    throw lines.get(lines.size() - 1).damaged("the text stops here, without its line \"end:\"");
  }

  private static void checkHeader(Line header) {
    if (!header.accept("ghostline") || !header.accept("schema")) {
      throw header.expected("\"ghostline schema\", with which Schema.describe() begins");
    }
    int format = header.integer(1, Integer.MAX_VALUE);
    header.expectEnd();
    if (format > FORMAT) {
      throw new IllegalArgumentException(
          "The schema description has the format "
              + format
              + " at line "
              + header.number
              + ", and this release of Ghostline reads up to "
              + FORMAT);
    }
  }

  private static void check(List<Line> lines, Line check) {
    String digits = check.peek();
    for (int i = 0; i < lines.size(); i++) {
      if (!digits.startsWith(digitsOf(lines.get(i)), i * DIGITS_PER_LINE)) {
        throw lines
            .get(i)
            .damaged(
                "it does not match its checksum on line "
                    + check.number
                    + ", or a line is missing before it");
      }
    }
    if (digits.length() != lines.size() * DIGITS_PER_LINE) {
      throw check.damaged("a line is missing before it");
    }
    check.accept(digits);
    check.expectEnd();
  }

  private static List<Line> linesOf(String text) {
    List<Line> lines = new ArrayList<>();
    String[] texts = text.split("\r\n|\r|\n", -1);
    for (int i = 0; i < texts.length; i++) {
      Line line = new Line(i + 1, texts[i]);
      if (!line.isBlankOrComment()) {
        lines.add(line);
      }
    }
    return lines;
  }

  private static String digitsOf(Line line) {
    return digestOf(List.of(line)).substring(0, DIGITS_PER_LINE);
  }

  private static String digestOf(List<Line> lines) {
    String text = lines.stream().map(Line::canonical).collect(Collectors.joining("\n"));
    return String.format("%016x", Hashing.of(text));
  }
}
