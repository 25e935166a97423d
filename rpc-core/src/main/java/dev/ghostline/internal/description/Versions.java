package dev.ghostline.internal.description;

import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.platform.Ascii;
import java.util.Arrays;

/** A game's version: numbers with dots between them, and then any label, as in 1.4.2-beta. */
public final class Versions {
  private static final int MOST_CHARS = 40;
  private static final int MOST_DIGITS = 18;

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
    int end = 0;
    while (end < version.length() && "-+".indexOf(version.charAt(end)) < 0) {
      end++;
    }
    if (version.length() > MOST_CHARS
        || (end < version.length()
            && !Ascii.isMadeOf(
                version.substring(end + 1), Ascii.LETTERS + Ascii.DIGITS + "_.+-"))) {
      return new long[0];
    }
    long[] numbers = new long[MOST_CHARS];
    int count = 0;
    for (int from = 0; from <= end; count++) {
      int dot = version.indexOf('.', from);
      String digits = version.substring(from, dot < 0 ? end : Math.min(dot, end));
      if (digits.length() > MOST_DIGITS || !Ascii.isMadeOf(digits, Ascii.DIGITS)) {
        return new long[0];
      }
      numbers[count] = Long.parseLong(digits);
      from += digits.length() + 1;
    }
    return Arrays.copyOf(numbers, count);
  }
}
