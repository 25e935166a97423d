package dev.ghostline.internal.platform;

/**
 * Stands in for {@code String.format} and regular expressions where every client would reach them.
 * In a browser those are over a quarter of the download.
 */
public final class Ascii {
  public static final String DIGITS = "0123456789";
  public static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

  private Ascii() {}

  /** In lower case, with zeros in front up to that many digits. */
  public static String hex(long value, int leastDigits) {
    StringBuilder digits = new StringBuilder(Long.toHexString(value));
    while (digits.length() < leastDigits) {
      digits.insert(0, '0');
    }
    return digits.toString();
  }

  /** Whether the text has at least one character, and only those of the alphabet. */
  public static boolean isMadeOf(String text, String alphabet) {
    return !text.isEmpty() && text.chars().allMatch(each -> alphabet.indexOf(each) >= 0);
  }
}
