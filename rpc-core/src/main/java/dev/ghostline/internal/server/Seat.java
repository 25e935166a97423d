package dev.ghostline.internal.server;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.internal.handshake.Credentials;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/** A player's place on a server, which outlasts a connection while they may still rejoin. */
final class Seat {
  final Player player = new Player(this::kick);
  final byte[] rejoinToken = new byte[Credentials.TOKEN_BYTES];
  final @Nullable String identity;
  @Nullable ServerConnection connection;

  /** While the player is away: why, and when they count as having left. */
  @Nullable DisconnectReason awayReason;

  long awayUntil;

  /** The last level that its client has loaded, and the last of which the game was told. */
  long loadedEpoch;

  long announcedEpoch = -1;

  /** When its client was last sent to a level, by the server's {@link Loop#awakeNs}. */
  long summonedAtNs;

  /** Set by a kick, after which there is no coming back. */
  @Nullable DisconnectReason kicked;

  Seat(@Nullable String identity, SecureRandom random) {
    this.identity = identity;
    player.identity = identity;
    random.nextBytes(rejoinToken);
  }

  private void kick(String message) {
    kicked =
        requireNonNullElse(kicked, new DisconnectReason(DisconnectReason.Kind.KICKED, message));
    if (connection != null) {
      connection.close(kicked);
    }
  }
}
