package dev.ghostline.internal.handshake;

import dev.ghostline.internal.description.Description;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.Terms;
import org.jspecify.annotations.Nullable;

/**
 * A client's first sealed message.
 *
 * <pre>
 * LOGIN = schema hash:64 | terms | sized rejoin token | sized payload | pass | offer: if the hash is not the server's
 * </pre>
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never shared.
public record Credentials(
    long schemaHash, Terms terms, byte[] rejoinToken, byte[] payload, @Nullable Pass pass) {
  public static final int MOST_PAYLOAD_BYTES = 4096;
  public static final int TOKEN_BYTES = 16;

  /** The largest LOGIN, with the hashes of all mods behind it. */
  public static final int MOST_BYTES =
      MOST_PAYLOAD_BYTES + 128 + Long.BYTES * (Description.MOST_MODS + 2);

  public BitWriter write(BitWriter out) {
    out.write(schemaHash, Long.SIZE);
    terms.write(out);
    out.writeSized(rejoinToken);
    out.writeSized(payload);
    Pass.write(out, pass);
    return out;
  }

  public static Credentials read(BitReader in) {
    return new Credentials(
        in.read(Long.SIZE),
        Terms.read(in),
        in.readSized(TOKEN_BYTES),
        in.readSized(MOST_PAYLOAD_BYTES),
        Pass.read(in));
  }
}
