package dev.ghostline.internal.io;

import dev.ghostline.internal.platform.Sha256;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Stable names for things that two builds must agree on. */
public final class Hashing {
  private Hashing() {}

  /** The first eight bytes of the text's SHA-256, big-endian. */
  public static long of(String text) {
    return ByteBuffer.wrap(Sha256.digest(text.getBytes(StandardCharsets.UTF_8))).getLong();
  }
}
