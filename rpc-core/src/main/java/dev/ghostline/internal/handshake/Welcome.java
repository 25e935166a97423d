package dev.ghostline.internal.handshake;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.Terms;

/** What the server says in its half of the handshake. */
public record Welcome(int connectionId, long schemaHash, Terms terms) {
  byte[] toBytes() {
    BitWriter out = new BitWriter();
    out.write(connectionId, Integer.SIZE);
    out.write(schemaHash, Long.SIZE);
    terms.write(out);
    return out.toByteArray();
  }

  static Welcome parse(byte[] bytes) {
    BitReader in = new BitReader().wrap(bytes, 0, bytes.length);
    return new Welcome((int) in.read(Integer.SIZE), in.read(Long.SIZE), Terms.read(in));
  }
}
