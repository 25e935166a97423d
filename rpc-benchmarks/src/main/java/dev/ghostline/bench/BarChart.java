package dev.ghostline.bench;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;

/** Draws named values as horizontal bars, the first in a colour of its own. */
final class BarChart {
  private static final int ROW = 28;
  private static final int LABELS = 130;
  private static final int BARS = 440;

  private BarChart() {}

  /** The title and the names are the benchmark's own, and hold no markup. */
  static String svg(String title, Map<String, Double> values) {
    double longest = Collections.max(values.values());
    StringBuilder svg =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                """
                <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="14">
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="10" y="22" font-weight="bold">%s</text>
                """,
                LABELS + BARS + 70,
                ROW * values.size() + 46,
                title));
    int top = 36;
    for (Map.Entry<String, Double> bar : values.entrySet()) {
      long length = Math.round(BARS * bar.getValue() / longest);
      svg.append(
          String.format(
              Locale.ROOT,
              """
              <text x="%d" y="%d" text-anchor="end">%s</text>
              <rect x="%d" y="%d" width="%d" height="20" fill="%s"/>
              <text x="%d" y="%d">%.2f</text>
              """,
              LABELS - 8,
              top + 15,
              bar.getKey(),
              LABELS,
              top,
              length,
              top == 36 ? "#2563eb" : "#94a3b8",
              LABELS + length + 6,
              top + 15,
              bar.getValue()));
      top += ROW;
    }
    return svg.append("</svg>\n").toString();
  }
}
