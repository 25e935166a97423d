package dev.ghostline.internal.link;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.spi.RpcMethod;
import java.util.Random;

/** Small values that the tests of the link's parts share. */
public final class Fixtures {
  private Fixtures() {}

  public static BitReader readerOf(BitWriter written) {
    return new BitReader().wrapBits(written.toByteArray(), 0, written.bitLength());
  }

  public static BitWriter writerOf(byte[] bytes) {
    BitWriter out = new BitWriter(bytes.length);
    out.writeBytes(bytes, 0, bytes.length);
    return out;
  }

  public static byte[] randomBytes(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  public static RpcMethod methodNamed(String name) {
    return RpcMethod.builder(name, RpcMethod.Direction.CLIENT, true).build();
  }
}
