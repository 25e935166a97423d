package dev.ghostline.internal.link.packet;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.net.DisconnectReason;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/**
 * The last packet of a connection.
 *
 * <pre>
 * CLOSE = reason:6 | var length | message in UTF-8
 * </pre>
 */
public final class Goodbye {
  public static final int MOST_MESSAGE_BYTES = 400;

  /** In the order of their codes on the wire. */
  private static final List<DisconnectReason.Kind> KINDS =
      Stream.of(
              "LEFT",
              "SERVER_SHUTDOWN",
              "TIMEOUT",
              "KICKED",
              "VALIDATION_FAILED",
              "REFUSED",
              "SERVER_FULL",
              "VERSION_MISMATCH",
              "SCHEMA_MISMATCH",
              "ENCRYPTION_MISMATCH",
              "WRONG_KEY",
              "REPLACED",
              "BACKLOG_OVERFLOW",
              "LIMIT_EXCEEDED",
              "MALFORMED",
              "LOAD_FAILED",
              "TRANSFERRED")
          .map(DisconnectReason.Kind::valueOf)
          .collect(Backports.toList());

  private Goodbye() {}

  public static BitWriter write(BitWriter packet, DisconnectReason reason) {
    return writeReason(Session.begin(packet, Wire.CLOSE), reason);
  }

  public static BitWriter writeReason(BitWriter packet, DisconnectReason reason) {
    packet.write(KINDS.indexOf(reason.kind()), 6);
    packet.writeSized(PeerText.truncate(reason.message(), MOST_MESSAGE_BYTES));
    return packet;
  }

  public static DisconnectReason read(BitReader in) {
    int code = in.readInt(6);
    MalformedException.check(code < KINDS.size(), "a goodbye has an unknown reason");
    return new DisconnectReason(
        KINDS.get(code), new String(in.readSized(MOST_MESSAGE_BYTES), StandardCharsets.UTF_8));
  }
}
