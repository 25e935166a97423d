package dev.ghostline.archive.internal.transfer;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.keep.Tokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Names one move. The client carries it, sealed.
 *
 * @param targetKey empty for a plaintext server
 * @param hops those of the things, this one included
 */
record Ticket(String id, String identity, String targetKey, long lineage, long hops) {
  private static final String PURPOSE = "ticket 1";

  byte[] seal(Seal seal) {
    BitWriter out = new BitWriter();
    List.of(id, identity, targetKey).forEach(text -> Tokens.writeText(out, text));
    out.write(lineage, Long.SIZE);
    out.writeVar(hops);
    return seal.seal(PURPOSE, out.toByteArray());
  }

  static @Nullable Ticket open(Seal seal, byte[] sealed) {
    byte[] bytes = seal.open(PURPOSE, sealed);
    if (bytes == null) {
      return null;
    }
    BitReader in = new BitReader().wrap(bytes, 0, bytes.length);
    return new Ticket(
        Tokens.readText(in),
        Tokens.readText(in),
        Tokens.readText(in),
        in.read(Long.SIZE),
        in.readCounter());
  }

  /** The key that is open until it names the server that has the things. */
  String claimKey() {
    return id;
  }

  /** The key that is empty until it has the things. It expires soon, and the ticket with it. */
  String parcelKey() {
    return id + ":things";
  }

  /** For the target's promise of a place, which holds the number of that reservation. */
  String placePurpose() {
    return "place " + id;
  }

  /** For its promise that it will never claim under that reservation. */
  String waiverPurpose() {
    return "waiver " + id;
  }

  /** So only the process that made the reservation can open the things. */
  String parcelPurpose(String reservation) {
    return "things " + id + " " + reservation;
  }
}
