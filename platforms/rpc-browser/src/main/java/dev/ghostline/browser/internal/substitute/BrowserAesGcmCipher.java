package dev.ghostline.browser.internal.substitute;

import dev.ghostline.browser.internal.js.Js;
import dev.ghostline.internal.crypto.PacketCipher;
import java.util.Arrays;

/** By {@code @noble/ciphers}. */
public final class BrowserAesGcmCipher implements PacketCipher {
  private static final int TAG_BYTES = 16;
  private static final long RESERVED_NONCE = -1;

  private final byte[] key;

  public BrowserAesGcmCipher(byte[] key) {
    this.key = key.clone();
  }

  @Override
  public int tagLength() {
    return TAG_BYTES;
  }

  @Override
  public int seal(long nonce, byte[] packet, int headerLength, int length, byte[] out) {
    if (nonce == RESERVED_NONCE) {
      throw new IllegalStateException("The nonces of this key are used up");
    }
    byte[] header = Arrays.copyOf(packet, headerLength);
    byte[] sealed =
        Js.seal(key, ivOf(nonce), header, Arrays.copyOfRange(packet, headerLength, length));
    System.arraycopy(header, 0, out, 0, headerLength);
    System.arraycopy(sealed, 0, out, headerLength, sealed.length);
    return headerLength + sealed.length;
  }

  @Override
  public int open(long nonce, byte[] datagram, int headerLength, int length, byte[] out) {
    byte[] plain =
        nonce == RESERVED_NONCE || length < headerLength + TAG_BYTES
            ? null
            : Js.open(
                key,
                ivOf(nonce),
                Arrays.copyOf(datagram, headerLength),
                Arrays.copyOfRange(datagram, headerLength, length));
    if (plain == null) {
      return -1;
    }
    System.arraycopy(plain, 0, out, 0, plain.length);
    return plain.length;
  }

  private static byte[] ivOf(long nonce) {
    byte[] iv = new byte[Integer.BYTES + Long.BYTES];
    BrowserWords.set(iv, Integer.BYTES, Long.reverseBytes(nonce));
    return iv;
  }
}
