package dev.ghostline.inspector;

import static java.util.Objects.requireNonNull;

import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetObserver;
import dev.ghostline.NetServer;
import dev.ghostline.Networked;
import dev.ghostline.PlayerController;
import dev.ghostline.net.ClientBuild;
import dev.ghostline.net.ConnectionStats;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.TickPhase;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts what an endpoint does, and takes a reading of it each second. Game thread. */
final class Recorder implements NetObserver {
  private static final double PERIOD_SECONDS = 1;

  private final NetEndpoint endpoint;
  private final Function<PlayerController, @Nullable String> naming;
  private final Consumer<Reading> publisher;
  private final Lines lines = new Lines();
  private final Incidents incidents = new Incidents();
  private final HandlerClock handlers;
  private final TickClock ticks;
  private final IdentityHashMap<PlayerController, Account> accounts = new IdentityHashMap<>();

  /** A client's server. On a server: what concerns no one player, and those who have left. */
  private final Account rest;

  /** A packet's calls are all from one player. */
  private @Nullable PlayerController lastPlayer;

  private Account lastAccount;
  private double publishedAt;
  private long readings;

  Recorder(
      NetEndpoint endpoint,
      Function<PlayerController, @Nullable String> naming,
      Consumer<Reading> publisher) {
    this.endpoint = endpoint;
    this.naming = naming;
    this.publisher = publisher;
    ticks = new TickClock(endpoint.world());
    handlers = new HandlerClock(ticks);
    rest = new Account(0, endpoint instanceof NetClient ? "server" : "", now());
    lastAccount = rest;
  }

  private Account accountOf(@Nullable PlayerController player) {
    if (player != lastPlayer) {
      Account known = player == null ? rest : accounts.get(player);
      lastAccount = known == null ? open(requireNonNull(player)) : known;
      lastPlayer = player;
    }
    return lastAccount;
  }

  private Account open(PlayerController player) {
    Account account = new Account(player.netId(), nameOf(player), now());
    accounts.put(player, account);
    return account;
  }

  /** Notes the time, since a rate is over the time that a player has been here. */
  void onJoin(PlayerController player) {
    accountOf(player);
  }

  String nameOf(PlayerController player) {
    return Names.ofPlayer(player, givenName(player));
  }

  private @Nullable String givenName(PlayerController player) {
    try {
      return naming.apply(player);
    } catch (RuntimeException e) {
      return null;
    }
  }

  private double now() {
    return endpoint.world().serverTime();
  }

  @Override
  public void onPhase(TickPhase phase) {
    if (phase == TickPhase.RECEIVE) {
      handlers.beginTick();
    }
    if (ticks.enter(phase) && now() - publishedAt >= PERIOD_SECONDS) {
      publish();
    }
  }

  @Override
  public void onCallSent(
      Networked target, String method, @Nullable PlayerController player, int bytes) {
    accountOf(player).tally(lines.ofCall(target, method)).sent(bytes);
  }

  @Override
  public void onCallReceived(
      Networked target, String method, @Nullable PlayerController player, int bytes) {
    Line line = lines.ofCall(target, method);
    Account account = accountOf(player);
    Tally tally = account.tally(line);
    tally.received(bytes);
    handlers.start(target, line, account, tally, bytes);
  }

  @Override
  public void onCallFinished() {
    handlers.stop();
  }

  @Override
  public void onCallDropped(
      long targetId,
      @Nullable Networked target,
      String method,
      @Nullable PlayerController player,
      DropCause cause) {
    Line line = lines.ofCall(target, method);
    Account account = accountOf(player);
    account.tally(line).dropped(cause, 1);
    incidents.onDrop(now(), account, line, cause, targetId);
  }

  @Override
  public void onRemoved(Networked object, @Nullable EndReason reason) {
    incidents.onRemoved(now(), object, reason);
  }

  Departures.@Nullable Departure departureOf(long id) {
    return incidents.departureOf(id);
  }

  @Override
  public void onStateSampled(
      Networked target, @Nullable String property, PlayerController player, double bytes) {
    accountOf(player).tally(lines.ofState(target, property)).state(bytes);
  }

  @Override
  public void onDisconnect(
      SocketAddress peer, @Nullable PlayerController player, DisconnectReason reason) {
    boolean ownGoodbye =
        reason.kind() == DisconnectReason.Kind.SERVER_SHUTDOWN && endpoint instanceof NetServer;
    if (reason.kind() != DisconnectReason.Kind.LEFT && !ownGoodbye) {
      String name = player == null ? rest.name : nameOf(player);
      incidents.onDisconnect(new Snapshot.Disconnect(now(), name, Names.ofAddress(peer), reason));
    }
  }

  @Override
  public void onClose() {
    publish();
  }

  /** One player's traffic, as of this moment. */
  Breakdown trafficOf(PlayerController player) {
    Account account = accounts.get(player);
    return Lines.breakDown(lines.copy(), account == null ? List.of() : List.of(account.copy()));
  }

  /** Rises when a snapshot may have a name or a cause that the one before lacked. */
  long vocabulary() {
    return lines.count() + incidents.kinds();
  }

  /** This runs too seldom to be compiled soon, so it keeps to plain loops. */
  void publish() {
    publishedAt = now();
    List<Reading.Peer> peers = new ArrayList<>();
    List<Account.Copy> all = new ArrayList<>();
    if (endpoint instanceof NetServer server) {
      for (PlayerController player : server.players()) {
        Reading.Peer peer = peerOf(player, server.buildOf(player));
        peers.add(peer);
        all.add(peer.account());
      }
      if (accounts.size() > peers.size()) {
        closeAccountsOfAllBut(server.players());
      }
    } else if (endpoint instanceof NetClient client && client.isConnected()) {
      ConnectionStats stats = client.connectionStats();
      rest.countWire(stats, 0);
      peers.add(new Reading.Peer(rest.copy(), client.controller().remoteAddress(), stats, null));
    }
    lastPlayer = null;
    lastAccount = rest;
    all.add(rest.copy());
    publisher.accept(
        new Reading(
            readings++, endpoint, ticks.take(), peers, lines.copy(), all, incidents.copy()));
  }

  private void closeAccountsOfAllBut(List<PlayerController> present) {
    IdentityHashMap<PlayerController, Account> gone = new IdentityHashMap<>(accounts);
    present.forEach(gone::remove);
    gone.keySet().forEach(accounts::remove);
    gone.values().forEach(rest::absorb);
  }

  private Reading.Peer peerOf(PlayerController player, ClientBuild build) {
    Account account = accountOf(player);
    String given = givenName(player);
    if (given != null && !given.equals(account.givenName)) {
      account.givenName = given;
      account.name = Names.ofPlayer(player, given);
    }
    ConnectionStats stats = player.connectionStats();
    account.countWire(stats, player.rejoins());
    return new Reading.Peer(account.copy(), player.remoteAddress(), stats, build);
  }
}
