package dev.ghostline.simulation.mix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Relevancy;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.net.Limits;
import dev.ghostline.simulation.mix.Things.Filler;
import dev.ghostline.simulation.mix.Things.Gadget;
import dev.ghostline.simulation.mix.Things.Gem;
import dev.ghostline.simulation.mix.Things.Thing;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/**
 * One seeded game in which all features of replication meet. After every tick, and in every call,
 * each client's copy must be a state that the server had, with just what that client could see.
 */
final class Mix implements AutoCloseable {
  private static final Schema SCHEMA =
      Schema.of(Thing.class, Gem.class, Gadget.class, Filler.class);
  private static final int TICKS = 400;

  /** A client's copies of two actors that reached these steps together. */
  private record Move(Thing from, int fromStep, Thing to, int toStep) {}

  private final SplittableRandom random;
  private final Edits edits;
  private final SimulatedGame game;
  private final World world;
  private final List<NetClient> clients = new ArrayList<>();
  private final List<Chronicle> live = new ArrayList<>();
  private final Map<Long, Chronicle> byId = new HashMap<>();
  private final List<Move> moves = new ArrayList<>();
  private final List<Runnable> loads = new ArrayList<>();
  private final int mostActsPerTick;

  Mix(long seed) {
    random = new SplittableRandom(seed);
    edits = new Edits(random);
    mostActsPerTick = 1 << random.nextInt(1, 5);
    Limits limits = Limits.builder().datagramBytes(random.nextBoolean() ? 508 : 1_200).build();
    double fullRateDistance = random.nextBoolean() ? 20 : 1_000;
    game =
        new SimulatedGame(
            new SimulatedNetwork(seed),
            SCHEMA,
            builder -> builder.plaintext().limits(limits).fullRateDistance(fullRateDistance));
    world = game.server().world();
    game.server().onJoin(this::welcome);
    world.onTravel(travel -> placeLevel());
    placeLevel();
  }

  private void welcome(PlayerController player) {
    player.setViewPoint(0, 0, 0);
    for (int i = random.nextInt(2) * 70; i > 0; i--) {
      world.spawn(Filler.class, player).setNetPosition(0, 1_000 * i, 0);
    }
  }

  void play() {
    connect();
    connect();
    for (int i = random.nextInt(2, 8); i > 0; i--) {
      spawn();
    }
    for (int tick = 0; tick < TICKS; tick++) {
      if (tick % 50 == 20) {
        changeLine();
      }
      if (tick == TICKS / 2) {
        connect();
        kickPerhaps();
      }
      for (int i = random.nextInt(mostActsPerTick); i > 0 && !live.isEmpty(); i--) {
        act(any());
      }
      live.stream()
          .filter(each -> each.id % 3 == 0 && !each.thing.isDormant())
          .forEach(this::drift);
      step();
    }
    game.network().clearFaults();
    clients.forEach(client -> game.setStalled(client, false));
    awaitAgreement();
    live.forEach(Mix::showToAll);
    awaitAgreement();
  }

  private void kickPerhaps() {
    if (random.nextBoolean() && clients.get(0).isConnected()) {
      PlayerController player = game.playerOf(clients.remove(0));
      live.forEach(each -> each.thing.ping(0));
      player.kick();
    }
  }

  private void connect() {
    NetClient client = game.connect(NetClient.builder(SCHEMA).plaintext(), game.network().open());
    clients.add(client);
    client.world().onTravel(travel -> travel.waitFor(loadSlowly(client)));
    if (world.level().isEmpty()) {
      placeLevel(client.world());
    }
    client.world().onSpawn(Thing.class, copy -> listen(copy, client));
  }

  private CompletableFuture<List<Thing>> loadSlowly(NetClient client) {
    World side = client.world();
    CompletableFuture<List<Thing>> load = new CompletableFuture<>();
    String level = side.level();
    loads.add(
        () ->
            load.complete(
                !client.isClosed() && side.level().equals(level) ? placeLevel(side) : List.of()));
    return load;
  }

  private void listen(Thing copy, NetClient client) {
    copy.onLook = () -> check(copy, client);
    copy.onPing =
        sentStep -> {
          check(copy, client);
          assertThat(copy.step >= sentStep || byId.get(copy.netId()).hadRule)
              .as("a call on %s finds step %d, not %d", copy, copy.step, sentStep)
              .isTrue();
        };
  }

  private static List<Thing> placeLevel(World side) {
    return List.of(
        side.place("door", Thing.class),
        side.place("vault", Thing.class, vault -> vault.bytes.set(9, (byte) 9)));
  }

  private void placeLevel() {
    placeLevel(world).forEach(thing -> add(new Chronicle(thing, true, false)));
  }

  private Chronicle spawn() {
    Thing thing = world.spawn(Thing.class);
    for (int i = random.nextInt(3) == 0 ? random.nextInt(13, 22) : 0; i > 0; i--) {
      addComponent(thing);
    }
    thing.setSurvivesTravel(random.nextBoolean());
    Chronicle chronicle = add(new Chronicle(thing, false, random.nextBoolean()));
    if (chronicle.steady) {
      thing.setRelevancy(Relevancy.ALWAYS);
      thing.setNetPosition(random.nextInt(80), 0, 0);
    }
    if (random.nextInt(3) == 0) {
      thing.onEnd = () -> lastWords(chronicle);
    }
    return chronicle;
  }

  private void lastWords(Chronicle chronicle) {
    if (chronicle.thing.netId() != 0) {
      edits.open(chronicle.thing);
      chronicle.record();
      chronicle.thing.ping(0);
    }
  }

  private Chronicle add(Chronicle chronicle) {
    live.add(chronicle);
    byId.put(chronicle.id, chronicle);
    chronicle.record();
    return chronicle;
  }

  private void addComponent(Thing thing) {
    if (random.nextInt(3) == 0 && thing.components(Gadget.class).size() < 40) {
      thing.addComponent(Gadget.class);
    } else if (random.nextInt(4) == 0) {
      thing.addComponent(Gem.class, gem -> announce(thing));
    } else {
      thing.addComponent(Gem.class);
    }
  }

  private void announce(Thing thing) {
    if (byId.containsKey(thing.netId())) {
      thing.ping(0);
    }
  }

  private Chronicle any() {
    return live.get(random.nextInt(live.size()));
  }

  private PlayerController anyPlayer() {
    List<PlayerController> players = game.server().players();
    return players.isEmpty() ? null : players.get(random.nextInt(players.size()));
  }

  private void drift(Chronicle chronicle) {
    chronicle.thing.step++;
    chronicle.thing.drift += 0.25f;
    chronicle.record();
  }

  private void act(Chronicle chronicle) {
    Thing thing = chronicle.thing;
    switch (random.nextInt(24)) {
      case 0, 1, 2, 3, 4 -> edits.open(thing);
      case 5, 6, 7, 8, 9 -> edits.secret(thing);
      case 10 -> addComponent(thing);
      case 11 -> destroy(edits.anyComponent(thing));
      case 12, 13 -> setOwner(thing, random.nextInt(4) == 0 ? any().thing : anyPlayer());
      case 14 -> thing.ping(thing.step);
      case 15 -> thing.whisper();
      case 16, 17 -> move(chronicle, any());
      case 18 -> changeRate(chronicle);
      case 19, 20 -> changeRelevancy(chronicle);
      case 21 -> befriend(thing, any().thing);
      case 22 -> setOwner(thing, null);
      default -> changeCast(thing);
    }
    live.removeIf(each -> !each.isLive());
    if (chronicle.isLive()) {
      chronicle.record();
      if (thing.isDormant()) {
        thing.flushDormancy();
      }
    }
  }

  private void befriend(Thing thing, Thing friend) {
    thing.friend = friend;
    thing.setAutonomous(random.nextBoolean());
    if (!thing.crew.add(friend)) {
      thing.crew.remove(friend);
    }
  }

  private static void destroy(ActorComponent part) {
    if (part != null) {
      part.destroy();
    }
  }

  private void setOwner(Thing thing, Actor owner) {
    for (Actor above = owner; above != null; above = above.owner()) {
      if (above == thing) {
        return;
      }
    }
    thing.setOwner(owner);
    recordAll();
  }

  private void recordAll() {
    live.stream().filter(Chronicle::isLive).forEach(Chronicle::record);
  }

  private void move(Chronicle from, Chronicle to) {
    edits.open(from.thing);
    from.record();
    edits.open(to.thing);
    to.record();
    world.together(from.thing, to.thing);
    for (NetClient client : clients) {
      Thing fromCopy = game.copyOf(from.thing, client);
      Thing toCopy = game.copyOf(to.thing, client);
      if (from != to && !from.placed && !to.placed && fromCopy != null && toCopy != null) {
        moves.add(new Move(fromCopy, from.thing.step, toCopy, to.thing.step));
      }
    }
  }

  private void changeRate(Chronicle chronicle) {
    Thing thing = chronicle.thing;
    chronicle.alwaysFullRate = false;
    if (random.nextBoolean()) {
      thing.setDormant(!thing.isDormant());
    } else {
      thing.setUpdateFrequency(1 << random.nextInt(1, 8));
    }
  }

  private void changeRelevancy(Chronicle chronicle) {
    Thing thing = chronicle.thing;
    switch (chronicle.steady ? 0 : random.nextInt(7)) {
      case 0, 1 -> thing.setNetPosition(random.nextInt(220), 0, 0);
      case 2 -> thing.setRelevancy(List.of(Relevancy.values()).get(random.nextInt(4)));
      case 3 -> {
        chronicle.inClosedGroup = random.nextInt(3) == 0;
        thing.setGroup(chronicle.inClosedGroup ? "nobody" : null);
      }
      case 4 -> {
        chronicle.hadRule = true;
        chronicle.hasRule = true;
        thing.setRelevancyRule(thing::isTeammate);
      }
      default -> showToAll(chronicle);
    }
  }

  private static void showToAll(Chronicle chronicle) {
    Thing thing = chronicle.thing;
    chronicle.hasRule = false;
    chronicle.inClosedGroup = false;
    thing.setRelevancy(Relevancy.ALWAYS);
    thing.setGroup(null);
    thing.setRelevancyRule(null);
  }

  private void changeCast(Thing thing) {
    int kind = random.nextInt(40);
    if (kind == 0) {
      world.travel("level " + random.nextLong());
    } else if (kind < 20 && live.size() < 10) {
      spawn();
    } else if (kind < 23 && live.size() > 3) {
      // A local actor cannot be named in a property.
      live.forEach(each -> unfriend(each.thing, thing));
      thing.tearOff();
    } else if (live.size() > 3) {
      thing.destroy();
    }
    recordAll();
  }

  private void unfriend(Thing thing, Thing friend) {
    if (thing.crew.remove(friend) || thing.friend == friend) {
      thing.friend = null;
      thing.forceNetUpdate();
    }
  }

  private void changeLine() {
    LinkFaults faults =
        LinkFaults.NONE
            .withDelay(Duration.ofMillis(random.nextInt(150)))
            .withJitter(Duration.ofMillis(random.nextInt(1 << random.nextInt(9))))
            .withLoss(new double[] {0, 0.05, 0.05, 0.2, 0.4, 1}[random.nextInt(6)])
            .withReordering(random.nextInt(3) * 0.1)
            .withDuplication(random.nextInt(2) * 0.1);
    game.network().clearFaults();
    game.network().setFaults(random.nextInt(4) == 0 ? faults.withBandwidth(200_000) : faults);
    NetClient unlucky = clients.get(random.nextInt(clients.size()));
    clients.forEach(client -> game.setStalled(client, false));
    int kind = unlucky.isConnected() ? random.nextInt(8) : -1;
    if (kind == 0) {
      game.setStalled(unlucky, true);
    } else if (kind == 1) {
      game.network()
          .setFaults(
              game.transportOf(unlucky),
              game.transportOf(game.server()),
              LinkFaults.NONE.withLoss(1));
    }
  }

  private void step() {
    if (!loads.isEmpty() && random.nextInt(10) == 0) {
      loads.remove(0).run();
    }
    game.step();
    live.removeIf(each -> !each.isLive());
    recordAll();
    live.forEach(each -> each.endTick(world.serverTime()));
    for (NetClient client : clients) {
      assertThat(client.isClosed()).as(() -> "closed by " + client.disconnectReason()).isFalse();
      client.world().actors(Thing.class).forEach(copy -> check(copy, client));
    }
    moves.removeIf(Mix::isOver);
  }

  private static boolean isOver(Move move) {
    if (move.from().isDestroyed()
        || move.to().isDestroyed()
        || move.from().tornOff
        || move.to().tornOff) {
      return true;
    }
    boolean shown = move.from().step >= move.fromStep();
    assertThat(move.to().step >= move.toStep()).as("both ends of %s", move).isEqualTo(shown);
    return shown;
  }

  private void check(Thing copy, NetClient client) {
    Chronicle chronicle = byId.get(copy.netId());
    if (client.isConnected() && clients.contains(client) && chronicle != null) {
      chronicle.check(copy, game.playerOf(client));
      assertThat(copy.heardList.equals(copy.list)).as("the listeners of %s", copy).isTrue();
    }
  }

  private void awaitAgreement() {
    AssertionError last = null;
    for (int round = 0; round < 40; round++) {
      for (int i = 0; i < 30; i++) {
        step();
      }
      try {
        clients.forEach(this::checkAgreement);
        return;
      } catch (AssertionError notYet) {
        last = notYet;
      }
    }
    throw last;
  }

  private void checkAgreement(NetClient client) {
    assertThat(client.isConnected()).isTrue();
    PlayerController player = game.playerOf(client);
    for (Chronicle chronicle : live) {
      Thing copy = game.copyOf(chronicle.thing, client);
      boolean relevant = game.server().isRelevant(chronicle.thing, player);
      assertThat(copy != null)
          .as("has %s", chronicle.thing)
          .isEqualTo(relevant || chronicle.placed);
      if (relevant) {
        chronicle.checkIsPresent(copy, player);
      }
    }
    assertThat(client.world().actors(Thing.class))
        .allMatch(copy -> copy.tornOff || world.findActor(copy.netId()) != null);
  }

  @Override
  public void close() {
    live.forEach(each -> each.thing.onEnd = () -> {});
    game.close();
  }
}
