package dev.ghostline.sessions.internal;

import dev.ghostline.sessions.SessionException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** The codes that players read to each other, such as {@code KW4-7HM-RXC}: 36 bits. */
public final class JoinCodes {
  /**
   * Of the signs that look or sound alike, such as B, C, D and 3, or M and N, only one is here.
   * Without vowels, no code is a word.
   */
  private static final String ALPHABET = "CFHKLMQRWXY24679";

  private static final int SIGNS = 9;
  private static final int GROUP = 3;
  private static final int LONGEST_INPUT = 100;

  /**
   * What typing and pasting add: spaces, dashes, quotes, invisible marks, a last full stop. Other
   * dots stay, or some IPv4 addresses would be codes.
   */
  private static final Pattern FILLER =
      Pattern.compile("[\\s\\p{Z}\\p{Pd}\\p{Pi}\\p{Pf}\\p{Cf}\"']|[.!]\\s*$");

  private static final Pattern PLAIN = Pattern.compile("[" + ALPHABET + "]{" + SIGNS + "}");

  private JoinCodes() {}

  /** The code that the first bytes of a hash stand for. */
  public static String of(byte[] hash) {
    StringBuilder signs = new StringBuilder();
    for (int i = 0; i < SIGNS; i++) {
      signs.append(ALPHABET.charAt(hash[i] & 0xF));
    }
    return grouped(signs.toString());
  }

  public static boolean isCode(String typed) {
    return PLAIN.matcher(signsOf(typed)).matches();
  }

  /** A code in its usual form. It throws NO_SUCH_CODE if the text cannot be one. */
  public static String parse(String typed) {
    if (!isCode(typed)) {
      throw new SessionException(
          SessionException.Kind.NO_SUCH_CODE,
          "That is no code: a code has "
              + SIGNS
              + " of the signs "
              + ALPHABET
              + ". Check it with the host.");
    }
    return grouped(signsOf(typed));
  }

  /** The normal form turns the full-width letters of East Asian keyboards into plain ones. */
  private static String signsOf(String typed) {
    return typed.length() > LONGEST_INPUT
        ? ""
        : FILLER
            .matcher(Normalizer.normalize(typed, Normalizer.Form.NFKC))
            .replaceAll("")
            .toUpperCase(Locale.ROOT);
  }

  private static String grouped(String signs) {
    return String.join(
        "-",
        signs.substring(0, GROUP),
        signs.substring(GROUP, 2 * GROUP),
        signs.substring(2 * GROUP));
  }
}
