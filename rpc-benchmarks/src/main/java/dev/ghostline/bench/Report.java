package dev.ghostline.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** A scenario's output: an aligned table, then one {@code key=value} line for each figure. */
final class Report {
  private final List<List<String>> rows = new ArrayList<>();
  private final Map<String, String> figures = new LinkedHashMap<>();

  Report(String... headings) {
    rows.add(List.of(headings));
  }

  /** Adds a row with one cell for each heading. */
  void row(Object... cells) {
    if (cells.length != rows.get(0).size()) {
      throw new IllegalArgumentException(cells.length + " cells under " + rows.get(0));
    }
    rows.add(Arrays.stream(cells).map(Report::format).toList());
  }

  void figure(String key, Object value) {
    figures.put(key, format(value));
  }

  void print() {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
    }
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner("  ");
      for (int column = 0; column < widths.length; column++) {
        line.add(" ".repeat(widths[column] - row.get(column).length()) + row.get(column));
      }
      System.out.println(line);
    }
    System.out.println();
    figures.forEach((key, value) -> System.out.println(key + "=" + value));
  }

  private static String format(Object value) {
    return value instanceof Double || value instanceof Float
        ? String.format(Locale.ROOT, "%.3f", ((Number) value).doubleValue())
        : String.valueOf(value);
  }
}
