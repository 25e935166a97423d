package dev.ghostline.browser.internal.substitute;

import static java.util.Objects.requireNonNull;

import dev.ghostline.browser.internal.js.Js;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** By {@code @noble/curves}. */
public final class BrowserCurve25519 {
  private static final int KEY_BYTES = 32;

  private BrowserCurve25519() {}

  public static byte[] publicKey(byte[] privateKey) {
    return requireNonNull(agree(privateKey, Arrays.copyOf(new byte[] {9}, KEY_BYTES)));
  }

  public static byte @Nullable [] agree(byte[] privateKey, byte[] peerKey) {
    return Js.agree(privateKey, peerKey);
  }

  public static byte[] copyOfKey(byte[] key) {
    if (key.length == KEY_BYTES) {
      return key.clone();
    }
    throw new IllegalArgumentException("An X25519 key has 32 bytes, not " + key.length);
  }
}
