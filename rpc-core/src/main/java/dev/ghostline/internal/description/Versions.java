package dev.ghostline.internal.description;

import dev.ghostline.internal.io.PeerText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A game's version: numbers with dots between them, and then any label, as in 1.4.2-beta. */
public final class Versions {
  private static final int MOST_CHARS = 40;
  private static final Pattern VERSION =
      Pattern.compile("([0-9]{1,18}(?:\\.[0-9]{1,18})*)(?:[-+][A-Za-z0-9_.+-]+)?");

  private Versions() {}

  /** Throws {@link IllegalArgumentException} unless this is a version. */
  public static String check(String version) {
    if (numbersOf(version).length == 0) {
      throw new IllegalArgumentException(
          "A version is like 7, 1.4.2 or 1.4.2-beta, with at most "
              + MOST_CHARS
              + " characters, unlike \""
              + PeerText.escape(version)
              + "\"");
    }
    return version;
  }

  /** Compares by the numbers alone. It is 0 too if either is no version. */
  public static int compare(String first, String second) {
    long[] left = numbersOf(first);
    long[] right = numbersOf(second);
    int length = left.length == 0 || right.length == 0 ? 0 : Math.max(left.length, right.length);
    for (int i = 0; i < length; i++) {
      int order = Long.compare(i < left.length ? left[i] : 0, i < right.length ? right[i] : 0);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  private static long[] numbersOf(String version) {
    Matcher matcher = VERSION.matcher(version);
    return version.length() > MOST_CHARS || !matcher.matches()
        ? new long[0]
        : Stream.of(matcher.group(1).split("\\.", -1)).mapToLong(Long::parseLong).toArray();
  }
}
