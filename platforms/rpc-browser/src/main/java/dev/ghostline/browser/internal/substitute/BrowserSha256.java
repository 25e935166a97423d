package dev.ghostline.browser.internal.substitute;

import dev.ghostline.browser.internal.js.Js;
import java.util.function.UnaryOperator;

/** By {@code @noble/hashes}. */
public final class BrowserSha256 {
  private BrowserSha256() {}

  public static byte[] digest(byte[] data) {
    return Js.sha256(data);
  }

  public static UnaryOperator<byte[]> hmac(byte[] key) {
    byte[] own = key.clone();
    return data -> Js.hmac(own, data);
  }
}
