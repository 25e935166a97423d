package dev.ghostline.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.internal.platform.Sha256;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.HostedWire;
import dev.ghostline.sessions.internal.HostedWire.Game;
import dev.ghostline.sessions.internal.HostedWire.Letter;
import dev.ghostline.sessions.internal.JoinCodes;
import dev.ghostline.sessions.internal.LobbyWire;
import dev.ghostline.sessions.internal.nat.Offer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A lobby service's requests about games that players host. Any thread.
 *
 * <p>A host proves itself by a secret, from which its code is derived. So a host gets its own back
 * from a service that has lost everything. The store holds:
 *
 * <pre>
 * game:ID    the game, while its host renews it
 * owner:ID   the hash of the host's secret   } for longer, so that a host which was cut off keeps
 * code:CODE  the id                          } both, and its guests hear that it has gone
 * </pre>
 */
final class MeetingPoint {
  private static final Duration GAME_LIFE = Duration.ofSeconds(15);
  private static final Duration CODE_LIFE = Duration.ofMinutes(10);

  /** So that the largest page stays within the 1 MiB that a client reads. */
  private static final int MOST_LISTED_CHARS = 5000;

  /** What one source may do, across all services: so many at once, and then one in each period. */
  private enum Limit {
    GUESSES(10, 6000, "Too many wrong codes came from this address; wait a minute"),
    GAMES(30, 10_000, "This address has created too many games; wait a minute"),
    OFFERS(90, 333, "This address joins too often; wait a minute");

    private final int burst;
    private final long periodMillis;
    private final String refusal;

    Limit(int burst, long periodMillis, String refusal) {
      this.burst = burst;
      this.periodMillis = periodMillis;
      this.refusal = refusal;
    }
  }

  private final MeetingStore store;
  private final StunService stun;
  private final @Nullable RelayAccounts relay;
  private final WaitingHosts waiting;

  MeetingPoint(
      MeetingStore store, StunService stun, @Nullable RelayAccounts relay, Executor writers) {
    this.store = store;
    this.stun = stun;
    this.relay = relay;
    waiting = new WaitingHosts(store, writers);
  }

  @Nullable BiFunction<Form, Caller, Reply> actionOf(String route) {
    return switch (route) {
      case "GET /" + HostedWire.GAMES -> (request, caller) -> find(request);
      case "POST /" + HostedWire.GAMES -> this::publish;
      case "POST /" + HostedWire.WITHDRAWALS -> (request, caller) -> withdraw(request);
      case "POST /" + HostedWire.MAIL -> (request, caller) -> collect(request);
      case "POST /" + HostedWire.LOOKUPS -> this::lookUp;
      case "POST /" + HostedWire.OFFERS -> this::offer;
      default -> null;
    };
  }

  private Reply find(Form request) {
    return Reply.of(
        LobbyWire.write(
            store.find(LobbyWire.readSchemaHash(request), LobbyWire.readQuery(request))));
  }

  private Reply publish(Form request, Caller caller) {
    Game game = HostedWire.readGame(request);
    if (game.relayOnly() && relay == null) {
      throw new IllegalArgumentException(
          "The game is to use the relay alone, but this lobby service has none");
    }
    if (game.isPublic()
        && LobbyWire.write(game.session()).toString().length() > MOST_LISTED_CHARS) {
      throw new IllegalArgumentException(
          "The session is too large for the public list: with its older builds and required mods it"
              + " may take "
              + MOST_LISTED_CHARS
              + " bytes");
    }
    String id = game.session().id();
    String owner = ownerOf(request);
    String code = JoinCodes.of(hash("code", request));
    // A refusal shows that a code is in use, so each new one is charged for, whatever comes of it.
    if (!owner.equals(store.read("owner:" + id))) {
      charge(Limit.GAMES, caller, 1);
    }
    String holder = store.read("code:" + code);
    if ((holder != null && !holder.equals(id))
        || !store.claim("owner:" + id, owner, owner, CODE_LIFE)) {
      throw new SessionException(Kind.LOCKED, "Another host has this code or this id");
    }
    if (!store.claim("code:" + code, owner, id, CODE_LIFE)) {
      store.delete("owner:" + id);
      throw new SessionException(Kind.LOCKED, "Another host has this code");
    }
    store.claim("game:" + id, owner, HostedWire.write(game).toString(), GAME_LIFE);
    if (game.isPublic() && game.isOpen()) {
      store.list(game.session(), GAME_LIFE);
    } else {
      store.unlist(id);
    }
    return Reply.of(withServers(new Form().put("code", code), caller));
  }

  private Reply withdraw(Form request) {
    String id = request.text("id");
    if (isOwner(request)) {
      store.delete("game:" + id);
      store.unlist(id);
      waiting.wake(id);
    }
    return Reply.of("");
  }

  private Reply collect(Form request) {
    if (!isOwner(request)) {
      throw new SessionException(Kind.NOT_FOUND, "No such game is listed here");
    }
    String id = request.text("id");
    List<String> letters = store.collect(id);
    return letters.isEmpty() ? waiting.await(id) : Reply.of(String.join("\n", letters));
  }

  private Reply lookUp(Form request, Caller caller) {
    String code = request.optional("code");
    Game game = gameOf(code == null ? request.text("id") : idOf(JoinCodes.parse(code), caller));
    if (code != null && !game.isOpen()) {
      throw hostIsGone();
    }
    return Reply.of(withServers(HostedWire.write(game), caller));
  }

  /** The guess is paid for first, so that one past the limit learns nothing even if it is right. */
  private String idOf(String code, Caller caller) {
    charge(Limit.GUESSES, caller, 1);
    String id = store.read("code:" + code);
    if (id == null) {
      throw new SessionException(
          Kind.NO_SUCH_CODE,
          "No game has the code "
              + code
              + ". Check it with the host, and that you both use the same lobby service.");
    }
    charge(Limit.GUESSES, caller, -1);
    return id;
  }

  private Reply offer(Form request, Caller caller) {
    Offer offer = HostedWire.readOffer(request);
    String id = request.text("id");
    charge(Limit.OFFERS, caller, 1);
    Game game = gameOf(id);
    Letter letter = new Letter(offer, caller.address());
    if (game.relayOnly()) {
      if (relay == null) {
        throw new SessionException(
            Kind.NO_PATH, "The game uses a relay that this lobby service lacks");
      }
      letter =
          new Letter(
              new Offer(offer.secret(), offer.round(), offer.candidates().withoutDirect()),
              relay.pseudonymOf(caller.source(), id));
    }
    MeetingStore.Posted posted =
        store.post(id, ownerOf(request), HostedWire.write(letter).toString(), GAME_LIFE);
    if (posted == MeetingStore.Posted.FULL) {
      throw new SessionException(
          Kind.BUSY, "Too many players are waiting for this host; try again");
    }
    waiting.wake(id);
    return Reply.of(
        withServers(HostedWire.write(game), caller)
            .put("unread", posted == MeetingStore.Posted.REPLACED ? true : null));
  }

  private Game gameOf(String id) {
    String line = store.read("game:" + id);
    if (line == null) {
      throw hostIsGone();
    }
    return HostedWire.readGame(Form.parse(line));
  }

  private static SessionException hostIsGone() {
    return new SessionException(
        Kind.NOT_FOUND,
        "The host has gone: it ended the game, or lost its connection. Ask it for a new code.");
  }

  private Form withServers(Form answer, Caller caller) {
    return HostedWire.put(
        answer,
        new HostedWire.Servers(
            stun.host(),
            stun.port(),
            relay == null ? null : relay.issueTo(caller.player(), Instant.now())));
  }

  private void charge(Limit limit, Caller caller, int count) {
    Duration period = Duration.ofMillis(limit.periodMillis);
    if (!store.spend(
        limit + ":" + caller.source(),
        period.multipliedBy(count),
        period.multipliedBy(limit.burst))) {
      throw new SessionException(Kind.BUSY, limit.refusal);
    }
  }

  private boolean isOwner(Form request) {
    return ownerOf(request).equals(store.read("owner:" + request.text("id")));
  }

  private static String ownerOf(Form request) {
    return HostedWire.encode(hash("owner", request));
  }

  private static byte[] hash(String purpose, Form request) {
    return Sha256.digest((purpose + " " + HostedWire.readSecret(request)).getBytes(UTF_8));
  }

  void close() {
    waiting.close();
    stun.close();
    store.close();
  }
}
