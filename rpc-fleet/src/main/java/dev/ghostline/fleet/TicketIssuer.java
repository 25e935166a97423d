package dev.ghostline.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.ghostline.sessions.Session;
import java.security.PrivateKey;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.UUID;

/**
 * Signs tickets: JWTs that let one player into one session, once and soon. Immutable; any thread.
 */
public final class TicketIssuer {
  static final JWSAlgorithm ALGORITHM = JWSAlgorithm.ES256;

  /** Keeps other tokens under the same key from passing as tickets. */
  static final JOSEObjectType TYPE = new JOSEObjectType("ghostline-ticket+jwt");

  static final String SESSION_CLAIM = "sid";
  static final Duration LONGEST_LIFE = Duration.ofMinutes(5);

  private static final int MOST_PLAYER_BYTES = 256;

  final Duration lifetime;
  private final JWSSigner signer;
  private final Clock clock;

  /** An issuer whose tickets last for 30 s. */
  public TicketIssuer(PrivateKey key) {
    this(key, Duration.ofSeconds(30), Clock.systemUTC());
  }

  /**
   * An issuer with a lifetime and a clock of its own.
   *
   * @throws IllegalArgumentException unless the key is P-256 and the lifetime 1 s to 5 minutes
   */
  public TicketIssuer(PrivateKey key, Duration lifetime, Clock clock) {
    if (lifetime.toSeconds() < 1 || lifetime.compareTo(LONGEST_LIFE) > 0) {
      throw new IllegalArgumentException("A ticket lasts 1 s to 5 minutes, not " + lifetime);
    }
    TicketKeys.checkCurve(key);
    try {
      signer = new ECDSASigner(key, Curve.P_256);
    } catch (JOSEException e) {
      throw new IllegalArgumentException("Cannot sign with this key: " + e.getMessage(), e);
    }
    this.lifetime = lifetime;
    this.clock = requireNonNull(clock);
  }

  /**
   * A new ticket. It holds no slot; the lobby service does that first.
   *
   * @param player becomes the controller's identity; 1 to 256 bytes
   */
  public String issue(String player, Session session) {
    checkPlayer(player);
    Instant now = clock.instant();
    SignedJWT ticket =
        new SignedJWT(
            new JWSHeader.Builder(ALGORITHM).type(TYPE).build(),
            new JWTClaimsSet.Builder()
                .subject(player)
                .audience(session.key().toString())
                .claim(SESSION_CLAIM, session.id())
                .jwtID(UUID.randomUUID().toString())
                .issueTime(Date.from(now))
                .expirationTime(Date.from(now.plus(lifetime)))
                .build());
    try {
      ticket.sign(signer);
    } catch (JOSEException e) {
      throw new IllegalStateException("Cannot sign a ticket", e);
    }
    return ticket.serialize();
  }

  static void checkPlayer(String player) {
    int bytes = player.getBytes(UTF_8).length;
    if (bytes == 0 || bytes > MOST_PLAYER_BYTES) {
      throw new IllegalArgumentException(
          "A player's id has 1 to " + MOST_PLAYER_BYTES + " bytes, but this one has " + bytes);
    }
  }
}
