package dev.ghostline.simulation.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Admission;
import dev.ghostline.Login;
import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetObserver;
import dev.ghostline.NetServer;
import dev.ghostline.Networked;
import dev.ghostline.PlayerController;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.Limits;
import dev.ghostline.simulation.stress.Saboteur.Site;
import dev.ghostline.simulation.stress.Troupe.Agent;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;

/**
 * One run where limits meet: a seed draws every limit and the tick rate of each end, up to 128
 * clients, their lines, and which of the game's code throws. Two promises are checked on each tick:
 *
 * <ul>
 *   <li>No player harms another: a tick throws nothing but a planted {@code OutOfMemoryError}, and
 *       each disconnect has {@linkplain Guest#checkExcused an excuse}.
 *   <li>A reliable call that is accepted {@linkplain Ledger runs, or is counted}.
 * </ul>
 */
public final class Stress {
  static final long SECOND = 1_000_000_000;

  /** On healed lines, a game in which nothing arrives for this long is stuck. */
  private static final long STUCK_NS = 120 * SECOND;

  private record Event(long dueNs, long order, Runnable action) {}

  final Dice dice;
  final SimulatedNetwork network;
  final SimulatedTransport serverTransport;
  final NetServer server;
  final Limits limits;
  final long tickNs;
  final List<Guest> guests = new ArrayList<>();

  /** At least the bytes of state that each client was sent reliably, and of the largest actor. */
  long stateBytes = 4 * Ledger.OVERHEAD_BYTES;

  int largestStateBytes = 300;

  /** The loads of the server's calls, a multicast's once. */
  long loadBytes;

  boolean closing;

  private final PriorityQueue<Event> events =
      new PriorityQueue<>(Comparator.comparingLong(Event::dueNs).thenComparingLong(Event::order));
  private final List<Throwable> failures = new ArrayList<>();
  private final Map<PlayerController, Long> awaySinceNs = new HashMap<>();
  private final Saboteur saboteur;
  private final Duration grace;
  private final boolean plaintext;
  private final Play play;
  private long nowNs;
  private long scheduled;
  private long callsToClients;

  public Stress(long seed) {
    dice = new Dice(seed);
    saboteur = new Saboteur(dice);
    saboteur.takeOver();
    network = new SimulatedNetwork(seed, dice.oneIn(2) ? 0 : Long.MAX_VALUE - SECOND);
    serverTransport = network.bind(7777);
    limits = dice.limits();
    tickNs = dice.tickNs();
    plaintext = !dice.oneIn(20);
    grace =
        dice.of(
            List.of(
                Duration.ZERO,
                Duration.ZERO,
                Duration.ofSeconds(3),
                Duration.ofNanos(Long.MAX_VALUE),
                ChronoUnit.FOREVER.getDuration()));
    NetServer.Builder builder =
        NetServer.builder(Troupe.SCHEMA)
            .controller(Agent.class)
            .service(Stress.class, this)
            .limits(limits)
            .rejoinGrace(grace)
            .preLogin(this::preLogin);
    server = (plaintext ? builder.plaintext() : builder).listen(serverTransport);
    play = new Play(this);
    watchServer();
  }

  /** Returns a digest of the traffic, which is the same whenever the seed is. */
  public long run() {
    int crowd = (int) dice.between(1, dice.oneIn(12) ? 128 : 6);
    long playNs = Math.max(4 * SECOND, 16 * tickNs);
    keepTicking(server, null, tickNs);
    for (int i = 0; i < crowd; i++) {
      String identity = "player " + i;
      after(dice.between(1, playNs / 2), () -> connect(identity));
    }
    for (int i = 0; i < 150; i++) {
      after((long) (dice.share() * (double) playNs), this::act);
    }
    if (crowd < 3 && limits.bytesPerSecond() >= 1_000_000 && dice.oneIn(25)) {
      after(playNs / 2, play::spawnChain);
    }
    runUntil(playNs);
    heal();
    closeAll();
    return server.stats().datagramsSent() * 1_000_003 + server.stats().callsSent();
  }

  void after(long delayNs, Runnable action) {
    events.add(new Event(nowNs + delayNs, scheduled++, action));
  }

  private void runUntil(long endNs) {
    while (!events.isEmpty() && events.element().dueNs() <= endNs) {
      Event event = events.remove();
      network.advanceNanos(event.dueNs() - nowNs);
      nowNs = event.dueNs();
      as(null, event.action());
    }
    network.advanceNanos(endNs - nowNs);
    nowNs = endNs;
  }

  /** Runs something as one side, and then checks what the hooks saw. */
  private void as(Guest side, Runnable action) {
    saboteur.side = side;
    try {
      action.run();
    } catch (OutOfMemoryError error) {
      if (!Saboteur.planted(error)) {
        throw error;
      }
    }
    saboteur.side = null;
    if (!failures.isEmpty()) {
      throw new AssertionError(failures.get(0).getMessage(), failures.get(0));
    }
  }

  private void keepTicking(NetEndpoint endpoint, Guest side, long periodNs) {
    as(side, endpoint::tick);
    if (side != null) {
      side.down.checkNothingSkipped();
    } else {
      guests.forEach(guest -> guest.up.checkNothingSkipped());
    }
    if (!endpoint.isClosed()) {
      after(periodNs, () -> keepTicking(endpoint, side, periodNs));
    }
  }

  private void act() {
    List<Guest> in =
        guests.stream().filter(guest -> guest.client.isConnected() && !guest.closing).toList();
    int choice = dice.below(in.isEmpty() ? 20 : 50);
    if (choice < 20) {
      play.onServer();
      return;
    }
    Guest guest = dice.of(in);
    if (choice < 45) {
      as(guest, () -> play.onClient(guest));
    } else if (choice < 48) {
      // Every third line is left alone, so that some players have no excuse at all.
      if (guest.number % 3 != 1) {
        guest.line.disturb();
      }
    } else if (dice.oneIn(3)) {
      interfere(guest);
    }
  }

  private void interfere(Guest guest) {
    switch (dice.below(5)) {
      case 0 -> connect(guest.identity).refused = grace.isZero() && dice.oneIn(2);
      case 1 -> {
        if (guest.isSeated()) {
          guest.kicked = true;
          guest.agent.kick();
        }
      }
      case 2 -> {
        guest.left = true;
        as(guest, () -> play.onClient(guest));
        closeWhenDelivered(guest);
      }
      default -> {
        guest.left = true;
        guest.crashed = dice.oneIn(2);
        if (guest.crashed) {
          guest.transport.crash();
        }
        as(guest, () -> play.onClient(guest));
        as(guest, guest.client::close);
      }
    }
  }

  /** If it says that all arrived, none of the calls before it may be counted as undelivered. */
  private void closeWhenDelivered(Guest guest) {
    if (guest.client.isClosed()) {
      return;
    }
    guest.closing = true;
    play.futures.add(
        guest
            .client
            .closeWhenDelivered(Duration.ofNanos(dice.between(1, 60 * SECOND)))
            .thenAccept(
                arrived -> {
                  if (arrived && guest.lostOwnCall) {
                    failures.add(new AssertionError("All was said to have arrived, and had not"));
                  }
                }));
  }

  private Guest connect(String identity) {
    Guest guest = new Guest(this, guests.size(), identity);
    guests.add(guest);
    NetClient.Builder builder =
        NetClient.builder(Troupe.SCHEMA).limits(guest.limits).login(String.valueOf(guest.number));
    guest.client =
        (plaintext ? builder.plaintext() : builder).connect(guest.transport, server.localAddress());
    guest.client.onDisconnect(guest::checkExcused);
    watch(guest.client, guest);
    after(dice.between(1, guest.tickNs), () -> keepTicking(guest.client, guest, guest.tickNs));
    return guest;
  }

  private CompletableFuture<Admission> preLogin(Login login) {
    Guest guest = guests.get(Integer.parseInt(login.text()));
    if (saboteur.strikes(Site.LOGIN)) {
      guest.refused = true;
      throw saboteur.strike();
    }
    return CompletableFuture.completedFuture(Admission.admit(guest).withIdentity(guest.identity));
  }

  private void watchServer() {
    watch(server, null);
    server.checkAdmission(
        admission ->
            guests.stream()
                    .anyMatch(guest -> guest.refused && guest.identity.equals(admission.identity()))
                ? refuseAll(admission.identity())
                : admission);
    server.onJoin(this::seat);
    server.onBack(this::seat);
    server.onAway(
        (player, reason) -> {
          awaySinceNs.put(player, nowNs);
          ((Agent) player).guest.checkExcused(reason);
        });
    server.onLeave(this::onLeave);
  }

  /** Marks those of an identity who are not in yet; the one who is must play on. */
  private Admission refuseAll(String identity) {
    for (Guest guest : guests) {
      guest.refused |= guest.agent == null && guest.identity.equals(identity);
    }
    return Admission.refuse("not twice");
  }

  private void seat(PlayerController player) {
    awaySinceNs.remove(player);
    Guest guest = player.admittedWith(Guest.class);
    guest.agent = (Agent) player;
    guest.agent.guest = guest;
    if (guest.isSeated()) {
      play.callClient(guest);
    }
  }

  private void onLeave(PlayerController player, DisconnectReason reason) {
    Long sinceNs = awaySinceNs.remove(player);
    if (sinceNs == null) {
      ((Agent) player).guest.checkExcused(reason);
    } else if (!closing) {
      assertThat(Duration.ofNanos(nowNs - sinceNs + tickNs))
          .as("how long the place of a player who was away was kept")
          .isGreaterThanOrEqualTo(grace);
    }
  }

  private void watch(NetEndpoint endpoint, Guest side) {
    endpoint.onError(
        error -> {
          if (!Saboteur.planted(error) && !isOverTheLimitOfState(error)) {
            failures.add(error);
          }
        });
    endpoint.onError(error -> Saboteur.visit(Site.LISTENER));
    endpoint.world().onSpawn(Troupe.Prop.class, prop -> Saboteur.visit(Site.LISTENER));
    endpoint.world().onPlayerLeaving(player -> Saboteur.visit(Site.LISTENER));
    endpoint.observe(
        new NetObserver() {
          @Override
          public void onCallDropped(
              Networked target, String method, PlayerController player, DropCause cause) {
            Guest guest = side != null ? side : player == null ? null : ((Agent) player).guest;
            if (guest != null) {
              count(guest, side == null, method);
              guest.lostOwnCall |=
                  side != null && cause == DropCause.UNDELIVERED && method.contains("server");
            }
            Saboteur.visit(Site.LISTENER);
          }
        });
  }

  private static void count(Guest guest, boolean onServer, String method) {
    if (method.endsWith("Unreliable") || method.endsWith("wobble")) {
      return;
    }
    // A call that propagates goes both ways, and one of an unknown actor has no name.
    if (method.contains("server") || method.endsWith("say") || (onServer && method.equals("?"))) {
      guest.up.onCounted();
    }
    if (!method.contains("server")) {
      guest.down.onCounted();
    }
  }

  private boolean isOverTheLimitOfState(Throwable error) {
    return String.valueOf(error.getMessage()).contains("makes its actor's state")
        && largestStateBytes > Math.min(limits.serverMessageBytes(), mostOfOneBacklogBytes());
  }

  private long mostOfOneBacklogBytes() {
    return Math.min(limits.backlogBytes(), limits.serverBacklogBytes()) - 128;
  }

  void expectEverywhere(int lane, int number, int size) {
    expect(guests.stream().filter(Guest::isSeated).toList(), lane, number, size);
  }

  void expect(List<Guest> recipients, int lane, int number, int size) {
    for (Guest guest : recipients) {
      guest.down.onAccepted(lane, number);
      guest.down.bytes += size + Ledger.OVERHEAD_BYTES;
    }
    loadBytes += size;
    callsToClients += recipients.size();
  }

  /** At least what the server's backlog has ever been. */
  long mostBacklogBytes() {
    return loadBytes
        + (callsToClients + play.calls()) * 2 * Ledger.OVERHEAD_BYTES
        + guests.stream().mapToLong(guest -> stateBytes + guest.replyBytes()).sum();
  }

  /**
   * On good lines and with nothing thrown, everyone gets in or is told why not, and all arrives.
   */
  private void heal() {
    saboteur.resting = true;
    guests.forEach(guest -> guest.line.heal());
    long progress = -1;
    for (long progressAtNs = nowNs; !guests.stream().allMatch(Stress::isAtRest); ) {
      runUntil(nowNs + SECOND / 4);
      long latest = guests.stream().mapToLong(Stress::progressOf).sum();
      progressAtNs = latest == progress ? progressAtNs : nowNs;
      progress = latest;
      if (nowNs - progressAtNs > STUCK_NS) {
        Guest stuck = guests.stream().filter(guest -> !isAtRest(guest)).findFirst().orElseThrow();
        throw new AssertionError(
            stuck.client.isConnected()
                ? "Reliable calls are stuck on a good line"
                : "A client is neither connected nor closed");
      }
    }
  }

  private static long progressOf(Guest guest) {
    return (long) guest.up.progress()
        + guest.down.progress()
        + (guest.client.isClosed() ? 2 : guest.client.isConnected() ? 1 : 0);
  }

  private static boolean isAtRest(Guest guest) {
    // One that the server has dropped may have a timeout of days.
    return guest.client.isClosed()
        || guest.hasEnded()
        || (guest.client.isConnected() && guest.up.isSettled() && guest.down.isSettled());
  }

  /** Closes with calls under way. Then each has run or is counted, and no future is left open. */
  private void closeAll() {
    for (int i = 0; i < 5; i++) {
      as(null, play::onServer);
    }
    closing = true;
    as(null, server::close);
    runUntil(nowNs + SECOND);
    for (Guest guest : guests) {
      guest.left = true;
      as(guest, guest.client::close);
      guest.up.checkSettled();
      guest.down.checkSettled();
    }
    assertThat(play.futures).as("the results of calls").allMatch(CompletableFuture::isDone);
  }
}
