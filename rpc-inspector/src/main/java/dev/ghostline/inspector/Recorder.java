package dev.ghostline.inspector;

import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetObserver;
import dev.ghostline.NetServer;
import dev.ghostline.Networked;
import dev.ghostline.PlayerController;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.TickPhase;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts what an endpoint does, and makes a snapshot of it each second. Game thread. */
final class Recorder implements NetObserver {
  private static final double PERIOD_SECONDS = 1;

  private final NetEndpoint endpoint;
  private final Function<PlayerController, @Nullable String> naming;
  private final Consumer<Snapshot> publisher;
  private final Lines lines = new Lines();
  private final Incidents incidents = new Incidents();
  private final HandlerClock handlers = new HandlerClock();
  private final TickClock ticks;
  private final IdentityHashMap<PlayerController, Account> accounts = new IdentityHashMap<>();

  /** A client's server. On a server: what concerns no one player, and those who have left. */
  private final Account rest;

  private double publishedAt;

  Recorder(
      NetEndpoint endpoint,
      Function<PlayerController, @Nullable String> naming,
      Consumer<Snapshot> publisher) {
    this.endpoint = endpoint;
    this.naming = naming;
    this.publisher = publisher;
    ticks = new TickClock(endpoint instanceof NetClient);
    rest = new Account(endpoint instanceof NetClient ? "server" : "");
  }

  private Account accountOf(@Nullable PlayerController player) {
    if (player == null) {
      return rest;
    }
    Account account = accounts.get(player);
    if (account == null) {
      account = new Account(nameOf(player));
      accounts.put(player, account);
    }
    return account;
  }

  String nameOf(PlayerController player) {
    return Names.ofPlayer(player, naming);
  }

  private double now() {
    return endpoint.world().serverTime();
  }

  @Override
  public void onPhase(TickPhase phase) {
    if (phase == TickPhase.RECEIVE) {
      handlers.checkRecording();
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
      @Nullable Networked target,
      String method,
      @Nullable PlayerController player,
      DropCause cause) {
    Line line = lines.ofCall(target, method);
    Account account = accountOf(player);
    account.tally(line).dropped(cause, 1);
    incidents.onDrop(now(), account, line, cause, target == null ? 0 : target.netId());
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
    return lines.breakDown(account == null ? List.of() : List.of(account));
  }

  void publish() {
    publishedAt = now();
    List<Snapshot.Connection> connections = connections();
    List<Account> all = new ArrayList<>(accounts.values());
    all.add(rest);
    publisher.accept(
        new Snapshot(
            publishedAt,
            endpoint.stats(),
            lines.breakDown(all),
            ticks.take(),
            connections,
            incidents.drops(),
            incidents.disconnects()));
  }

  private List<Snapshot.Connection> connections() {
    if (endpoint instanceof NetClient client) {
      return client.isConnected()
          ? List.of(
              new Snapshot.Connection(
                  0,
                  rest.name,
                  Names.ofAddress(client.controller().remoteAddress()),
                  client.connectionStats(),
                  rest.total()))
          : List.of();
    }
    accounts.entrySet().removeIf(this::closeIfGone);
    return ((NetServer) endpoint).players().stream().map(this::connectionOf).toList();
  }

  private boolean closeIfGone(Map.Entry<PlayerController, Account> entry) {
    if (entry.getKey().isDestroyed()) {
      rest.absorb(entry.getValue());
    }
    return entry.getKey().isDestroyed();
  }

  private Snapshot.Connection connectionOf(PlayerController player) {
    Account account = accountOf(player);
    account.name = nameOf(player);
    return new Snapshot.Connection(
        player.netId(),
        account.name,
        Names.ofAddress(player.remoteAddress()),
        player.connectionStats(),
        account.total());
  }
}
