package dev.ghostline.simulation.stress;

import dev.ghostline.Actor;
import dev.ghostline.Relevancy;
import dev.ghostline.World;
import dev.ghostline.net.Limits;
import dev.ghostline.simulation.stress.Saboteur.Site;
import dev.ghostline.simulation.stress.Troupe.Agent;
import dev.ghostline.simulation.stress.Troupe.Prop;
import dev.ghostline.simulation.stress.Troupe.Stage;
import dev.ghostline.simulation.stress.Troupe.Ticket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** What the game does: calls of every size around the limits, and changes to the world. */
final class Play {
  /** The most that a call's ticket and lengths add to its load. */
  private static final int TICKET_BYTES = 12;

  /** What a message's header may take of a backlog. */
  private static final int ENVELOPE_BYTES = 128;

  private static final int MOST_LOAD_BYTES = 300_000;
  private static final int CHAIN_LENGTH = 10_000;

  final List<CompletableFuture<?>> futures = new ArrayList<>();
  private final Stress stress;
  private final Dice dice;
  private final World world;
  private final Stage stage;
  private int calls;

  Play(Stress stress) {
    this.stress = stress;
    dice = stress.dice;
    world = stress.server.world();
    stage = world.spawn(Stage.class);
  }

  int calls() {
    return calls;
  }

  void onServer() {
    List<Guest> seated = stress.guests.stream().filter(Guest::isSeated).toList();
    switch (seated.isEmpty() ? 0 : dice.below(4)) {
      case 0 -> attempt(() -> changeWorld(seated));
      case 1 -> multicast(seated);
      default -> callClient(dice.of(seated));
    }
  }

  void callClient(Guest guest) {
    Agent agent = guest.agent;
    Ticket ticket = ticket(true);
    int kind = dice.below(3);
    if (kind == 0) {
      int ownLimit = unreliableLimit(stress.limits);
      call(ownLimit, sizeAround(ownLimit, unreliableLimit(guest.limits)), agent::clientUnreliable);
      return;
    }
    int size =
        affordable(
            sizeAround(serverLimit(), guest.limits.serverMessageBytes()),
            stress.limits,
            guest.down);
    Consumer<byte[]> method =
        kind == 1
            ? load -> agent.clientTell(ticket, load)
            : load -> futures.add(agent.clientAsk(ticket, load));
    if (call(serverLimit(), size, method)) {
      guest.down.onAccepted(kind == 1 ? 0 : 2, ticket.number());
      guest.down.bytes += size + Ledger.OVERHEAD_BYTES;
      stress.loadBytes += size;
    }
  }

  private void multicast(List<Guest> seated) {
    Guest guest = dice.of(seated);
    int lane = dice.below(3);
    if (lane == 2) {
      int ownLimit = unreliableLimit(stress.limits);
      call(ownLimit, sizeAround(ownLimit, unreliableLimit(guest.limits)), stage::shoutUnreliable);
      return;
    }
    // A third of the server's backlog fits only if all recipients share it.
    int share = (int) Math.min(MOST_LOAD_BYTES, stress.limits.serverBacklogBytes() / 3);
    int wanted =
        dice.oneIn(4) ? share : sizeAround(serverLimit(), guest.limits.serverMessageBytes());
    int size =
        wanted * (long) seated.size() > 10L * MOST_LOAD_BYTES
            ? 0
            : affordable(wanted, stress.limits, guest.down);
    Ticket ticket = ticket(true);
    if (call(
        serverLimit(),
        size,
        lane == 0 ? load -> stage.shout(ticket, load) : load -> stage.shoutAside(ticket, load))) {
      stress.expect(seated, lane, ticket.number(), size);
    }
  }

  void onClient(Guest guest) {
    Agent agent = (Agent) guest.client.controller();
    Limits server = stress.limits;
    int kind = dice.below(4);
    if (kind == 3) {
      int limit = Math.min(unreliableLimit(server), unreliableLimit(guest.limits));
      call(limit, sizeAround(limit, limit), agent::serverUnreliable);
      return;
    }
    int limit =
        Math.min(
            server.clientMessageBytes(),
            fitting(guest.limits.clientMessageBytes(), guest.limits.backlogBytes()));
    List<Stage> stages = guest.client.world().actors(Stage.class);
    boolean says = kind == 2 && !stages.isEmpty();
    int ownLimit = says ? Math.min(limit, server.propagateBytesPerSecond()) : limit;
    int size = affordable(sizeAround(ownLimit, says ? 1024 : limit), guest.limits, guest.up);
    if (says && size > Math.min(20_000, server.bytesPerSecond())) {
      return;
    }
    Ticket ticket = ticket(false);
    guest.sentPoison |= ticket.poisoned();
    Consumer<byte[]> method =
        says
            ? load -> stages.get(0).say(ticket, load)
            : kind == 1
                ? load -> futures.add(agent.serverAsk(ticket, load))
                : load -> agent.serverTell(ticket, load);
    // Beforehand, since a call that overflows the backlog ends the connection before it returns.
    guest.up.bytes += size <= ownLimit + ENVELOPE_BYTES ? size + Ledger.OVERHEAD_BYTES : 0;
    if (call(ownLimit, size, method)) {
      guest.up.onAccepted(kind == 1 ? 1 : 0, ticket.number());
    }
  }

  /** Makes a call, which may throw only if it is past the limit that its caller can know. */
  private static boolean call(int limit, int size, Consumer<byte[]> method) {
    try {
      method.accept(new byte[size]);
      return true;
    } catch (IllegalArgumentException refused) {
      if (size + TICKET_BYTES <= limit) {
        throw new AssertionError("A call within its own side's limits threw", refused);
      }
      return false;
    }
  }

  private Ticket ticket(boolean fromServer) {
    return new Ticket(++calls, fromServer, Saboteur.current().strikes(Site.RECORD));
  }

  private int serverLimit() {
    Limits limits = stress.limits;
    return fitting(
        limits.serverMessageBytes(), Math.min(limits.backlogBytes(), limits.serverBacklogBytes()));
  }

  private static int fitting(int messageBytes, long backlogBytes) {
    return (int) Math.min(messageBytes, backlogBytes - ENVELOPE_BYTES);
  }

  private static int unreliableLimit(Limits limits) {
    return Math.min(limits.unreliableCallBytes(), limits.datagramBytes() - 160);
  }

  private int sizeAround(int ownLimit, int peerLimit) {
    int size =
        switch (dice.below(8)) {
          case 0 -> ownLimit - TICKET_BYTES + dice.below(2 * TICKET_BYTES);
          case 1 -> peerLimit - TICKET_BYTES + dice.below(2 * TICKET_BYTES);
          case 2 -> (int) dice.between(1, 20_000);
          default -> dice.below(60);
        };
    return size > MOST_LOAD_BYTES ? 3000 : size;
  }

  /** Keeps a connection's load to what its sender may send in half a minute. */
  private static int affordable(int size, Limits sender, Ledger ledger) {
    return ledger.bytes + size > Math.min(2L * MOST_LOAD_BYTES, 30 * sender.bytesPerSecond())
        ? 0
        : size;
  }

  private void changeWorld(List<Guest> seated) {
    List<Prop> props = world.actors(Prop.class);
    Agent agent = seated.isEmpty() ? null : dice.of(seated).agent;
    // Any change may send a whole actor to everyone, again.
    stress.stateBytes += 2L * (stress.largestStateBytes + Ledger.OVERHEAD_BYTES);
    if (props.size() < 2 || dice.oneIn(6)) {
      Prop prop = world.spawn(Prop.class, dice.oneIn(2) ? agent : null);
      if (dice.oneIn(3)) {
        prop.setGroup(new Troupe.Key(dice.below(4)));
      }
      return;
    }
    Prop prop = dice.of(props);
    switch (dice.below(agent == null ? 8 : 11)) {
      case 0 -> {
        prop.bulk = new byte[dice.oneIn(4) ? dice.below(3000) : dice.below(50)];
        stress.largestStateBytes = Math.max(stress.largestStateBytes, prop.bulk.length + 300);
        stress.stateBytes += 2L * stress.largestStateBytes;
      }
      case 1 -> prop.counts.put(new Troupe.Key(dice.below(4)), calls);
      case 2 -> prop.counts.remove(new Troupe.Key(dice.below(4)));
      case 3 -> prop.destroy();
      case 4 -> prop.addComponent(Troupe.Trim.class);
      case 5 -> prop.setGroup(dice.oneIn(2) ? null : new Troupe.Key(dice.below(4)));
      case 6 ->
          prop.setRelevancyRule(
              player -> {
                Saboteur.visit(Site.HOOK);
                return true;
              });
      case 7 -> prop.wobble();
      case 8 -> agent.possess(prop);
      case 9 -> agent.joinGroup(new Troupe.Key(dice.below(4)));
      default -> agent.leaveGroup(new Troupe.Key(dice.below(4)));
    }
  }

  /** A snake, or a train: each actor is owned by the last, and relevant as that one is. */
  void spawnChain() {
    stress.stateBytes += CHAIN_LENGTH * (long) Ledger.OVERHEAD_BYTES;
    Actor head = world.spawn(Troupe.Bead.class, null, bead -> bead.setGroup("hidden"));
    Actor last = head;
    for (int i = 1; i < CHAIN_LENGTH; i++) {
      last = world.spawn(Troupe.Bead.class, last, bead -> bead.setRelevancy(Relevancy.AS_OWNER));
    }
    stress.after(2 * stress.tickNs, () -> head.setGroup(null));
  }

  /** The game's own code may throw back at the game. */
  private static void attempt(Runnable change) {
    try {
      change.run();
    } catch (Throwable error) {
      if (!Saboteur.planted(error)) {
        throw error;
      }
    }
  }
}
