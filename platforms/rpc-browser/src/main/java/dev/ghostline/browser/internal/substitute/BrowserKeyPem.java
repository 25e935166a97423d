package dev.ghostline.browser.internal.substitute;

import java.util.Base64;

/** A page has no files of keys, and takes a server's as {@code ServerIdentity} prints it. */
public final class BrowserKeyPem {
  private BrowserKeyPem() {}

  public static byte[] decodePublic(String text) {
    if (!text.strip().endsWith("=")) {
      throw new IllegalArgumentException("a page takes only the base64 of ServerIdentity.toString");
    }
    return Base64.getDecoder().decode(text.strip());
  }
}
