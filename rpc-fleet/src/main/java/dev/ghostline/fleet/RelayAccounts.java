package dev.ghostline.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.internal.platform.Sha256;
import dev.ghostline.sessions.internal.HostedWire;
import dev.ghostline.sessions.internal.stun.Stun;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Base64;

/**
 * Expiring credentials for a TURN server, which checks them with a shared secret alone: coturn's
 * {@code use-auth-secret}, from draft-uberti-behave-turn-rest. Immutable; any thread.
 */
final class RelayAccounts {
  /** A new allocation needs them, as after a router's restart, even if this service is down. */
  private static final Duration LEAST_LIFE = Duration.ofHours(6);

  private static final int LEAST_SECRET_CHARS = 16;
  private static final int NAME_BYTES = 9;

  private final InetSocketAddress server;
  private final byte[] secret;

  RelayAccounts(InetSocketAddress server, String secret) {
    if (server.getPort() == 0) {
      throw new IllegalArgumentException("A relay cannot be on port 0");
    }
    if (secret.length() < LEAST_SECRET_CHARS) {
      throw new IllegalArgumentException(
          "Any player can test guesses at the relay's secret, so it needs at least "
              + LEAST_SECRET_CHARS
              + " random characters");
    }
    this.server = server;
    this.secret = secret.getBytes(UTF_8);
  }

  /**
   * The name after the colon is the same for all of a player's, so that the relay's quota counts
   * them together. The time is rounded, so that a game which restarts can free its old allocation.
   */
  HostedWire.Relay issueTo(String player, Instant now) {
    Instant expiry = now.plus(LEAST_LIFE).plus(Duration.ofHours(1)).truncatedTo(ChronoUnit.HOURS);
    String username =
        expiry.getEpochSecond()
            + ":"
            + HostedWire.encode(Arrays.copyOf(mac("player " + player), NAME_BYTES));
    String password =
        Base64.getEncoder().encodeToString(Stun.hmac(secret, username.getBytes(UTF_8)));
    return new HostedWire.Relay(server.getHostString(), server.getPort(), username, password);
  }

  /**
   * What stands for a guest's source where the host must not learn it: a /64 in fd00::/8, the same
   * throughout one session and another in the next.
   */
  InetAddress pseudonymOf(String source, String sessionId) {
    byte[] address = Arrays.copyOf(Arrays.copyOf(mac("source " + sessionId + " " + source), 8), 16);
    address[0] = (byte) 0xFD;
    return HostedWire.hostOf(address);
  }

  private byte[] mac(String text) {
    return Sha256.hmac(secret).apply(text.getBytes(UTF_8));
  }
}
