package dev.ghostline.fleet;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.ghostline.Admission;
import dev.ghostline.Login;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.internal.Workers;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;

/**
 * A {@code preLogin} hook that admits those with a ticket for the hosted session, under the
 * ticket's name as their identity. The host of a listen server needs none. It asks nobody, so it
 * works while Redis is down.
 *
 * <p>Any thread. Signatures are checked on a thread of its own, which ends when idle.
 */
public final class TicketGate implements Function<Login, CompletionStage<Admission>> {
  /** How far the clocks of the lobby service and a server may differ. */
  static final Duration LEEWAY = Duration.ofSeconds(5);

  private final Executor checker = Workers.pool("tickets", 1);
  private final SpentTickets spent = new SpentTickets();
  private final Sessions sessions;
  private final List<JWSVerifier> verifiers;
  private final Clock clock;

  /** A gate for tickets that were signed with any of these keys. */
  public TicketGate(Sessions sessions, List<PublicKey> keys) {
    this(sessions, keys, Clock.systemUTC());
  }

  /**
   * A gate with a clock of its own.
   *
   * @throws IllegalArgumentException if there is no key, or one is not P-256
   */
  public TicketGate(Sessions sessions, List<PublicKey> keys, Clock clock) {
    if (keys.isEmpty()) {
      throw new IllegalArgumentException("A ticket gate needs a public key");
    }
    this.sessions = requireNonNull(sessions);
    this.clock = requireNonNull(clock);
    verifiers = keys.stream().map(TicketGate::verifierOf).toList();
  }

  private static JWSVerifier verifierOf(PublicKey key) {
    TicketKeys.checkCurve(key);
    try {
      return new ECDSAVerifier((ECPublicKey) key);
    } catch (JOSEException e) {
      throw new IllegalArgumentException(
          "Cannot check tickets with this key: " + e.getMessage(), e);
    }
  }

  @Override
  public CompletionStage<Admission> apply(Login login) {
    if (login.isLocal()) {
      return CompletableFuture.completedFuture(Admission.admit());
    }
    try {
      return CompletableFuture.supplyAsync(() -> check(login.text()), checker);
    } catch (RejectedExecutionException e) {
      return CompletableFuture.completedFuture(Admission.refuse("too many tickets are waiting"));
    }
  }

  private Admission check(String text) {
    if (text.isEmpty()) {
      return Admission.refuse("a ticket is needed");
    }
    // Outside the try: a clock that throws is the server's fault, and is reported as that.
    Instant now = clock.instant();
    try {
      SignedJWT ticket = SignedJWT.parse(text);
      return isGenuine(ticket)
          ? check(ticket.getJWTClaimsSet(), now)
          : Admission.refuse("the ticket is forged");
    } catch (ParseException | JOSEException | RuntimeException e) {
      // The parser throws unchecked exceptions too, and a stranger must not fill the log with them.
      return Admission.refuse("the ticket is malformed");
    }
  }

  private boolean isGenuine(SignedJWT ticket) throws JOSEException {
    if (TicketIssuer.ALGORITHM.equals(ticket.getHeader().getAlgorithm())
        && TicketIssuer.TYPE.equals(ticket.getHeader().getType())) {
      for (JWSVerifier verifier : verifiers) {
        if (ticket.verify(verifier)) {
          return true;
        }
      }
    }
    return false;
  }

  private Admission check(JWTClaimsSet claims, Instant now) throws ParseException {
    if (claims.getSubject() == null
        || claims.getJWTID() == null
        || claims.getExpirationTime() == null) {
      throw new ParseException("A claim is missing", 0);
    }
    Session session = sessions.hosted();
    Instant expiry = claims.getExpirationTime().toInstant();
    if (session == null) {
      return Admission.refuse("the server takes no players now");
    } else if (!claims.getAudience().equals(List.of(session.key().toString()))) {
      return Admission.refuse("the ticket is for another server");
    } else if (!session.id().equals(claims.getStringClaim(TicketIssuer.SESSION_CLAIM))) {
      return Admission.refuse("the ticket is for another session");
    } else if (expiry.isBefore(now.minus(LEEWAY))) {
      return Admission.refuse("the ticket has expired");
    } else if (expiry.isAfter(now.plus(LEEWAY).plus(TicketIssuer.LONGEST_LIFE))) {
      return Admission.refuse("the ticket is from the future");
    } else if (!spent.spend(claims.getJWTID(), expiry, now.minus(LEEWAY))) {
      return Admission.refuse("the ticket has been used");
    }
    return Admission.admit().withIdentity(claims.getSubject());
  }
}
