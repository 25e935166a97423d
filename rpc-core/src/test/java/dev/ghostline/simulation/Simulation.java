package dev.ghostline.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.PlayerController;
import dev.ghostline.Travel;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.net.Limits;
import dev.ghostline.simulation.Model.Person;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * One run: a seed picks the settings, the faults and the play. Then the network heals, and all must
 * converge.
 */
final class Simulation {
  private static final int PLAYED_TICKS = 200;
  private static final int MOST_CLIENTS = 4;

  private final Random random;
  private final Model model = new Model();
  private final Secrets secrets = new Secrets();
  private final List<Witness> witnesses = new ArrayList<>();
  private final Map<SocketAddress, Witness> byAddress = new HashMap<>();
  private final Map<NetEndpoint, Integer> stalledFor = new LinkedHashMap<>();
  private final SimulatedGame game;
  private final ServerPlay play;

  /** Those that clients may have. The first is the server's. */
  private final List<Build> builds;

  private final boolean plaintext;
  private final boolean mayRejoin;
  private final int hertz;
  private int clientCalls;
  private int addresses;
  private boolean playing = true;

  Simulation(long seed) {
    this(seed, Build.PLAIN, List.of(Build.PLAIN), List.of());
  }

  /** A run in which each connection has one of several builds, even when a player comes back. */
  static Simulation mixingBuilds(long seed) {
    return new Simulation(seed, NewCast.SERVER, OldCast.CLIENTS, OldCast.DESCRIPTIONS);
  }

  private Simulation(long seed, Build own, List<Build> builds, List<String> descriptions) {
    this.builds = builds;
    random = new Random(new SplittableRandom(seed).nextLong());
    plaintext = random.nextBoolean();
    mayRejoin = random.nextBoolean();
    hertz = List.of(20, 30, 60).get(random.nextInt(3));
    Limits limits =
        Limits.builder()
            .datagramBytes(random.nextInt(4) == 0 ? 508 : 1200)
            .callsPerTick(random.nextInt(4) == 0 ? 2 : 1024)
            .bytesPerSecond(random.nextInt(4) == 0 ? 30_000 : 1_000_000)
            .callTimeout(Duration.ofMinutes(5))
            .build();
    game =
        new SimulatedGame(
            new SimulatedNetwork(seed, random.nextLong()),
            own.schema(),
            server -> {
              descriptions.forEach(server::alsoAccept);
              server
                  .controller(own.pilot())
                  .limits(limits)
                  .service(Referee.class, new Referee(model))
                  .rejoinGrace(Duration.ofSeconds(mayRejoin ? 3 : 0))
                  .preLogin(
                      login ->
                          CompletableFuture.completedFuture(
                              Admission.admit(witnesses.get(Integer.parseInt(login.text())))));
              if (plaintext) {
                server.plaintext();
              }
            });
    game.setTickRate(hertz);
    play = new ServerPlay(random, model, game.server().world(), secrets, own);
    game.server().onJoin(this::onJoin);
    game.server().onBack(this::onBack);
    game.server().onLeave((pilot, reason) -> play.onLeave(model.personOf(pilot)));
    game.server().world().onPlayerLoaded(pilot -> model.observe());
    Director director = game.server().world().spawnLocal(Director.class);
    director.onTick = this::onServerTick;
    director.setSurvivesTravel(true);
    if (plaintext) {
      game.network().setTap(this::scan);
    }
  }

  /** Plays the server's part from inside its tick. */
  @NetClass
  static class Director extends Actor {
    Runnable onTick = () -> {};

    @Override
    protected void tick(float seconds) {
      onTick.run();
    }
  }

  private void onServerTick() {
    if (playing) {
      play.playTick();
    } else {
      play.endTick();
    }
  }

  /** Returns a digest of the traffic, which is the same whenever the seed is. */
  long run() {
    try (game) {
      for (int tick = 0; tick < PLAYED_TICKS; tick++) {
        disturb();
        for (Witness witness : witnesses) {
          playClient(witness);
        }
        game.step();
      }
      heal();
      return game.server().stats().datagramsSent() * 1_000_003 + game.server().stats().callsSent();
    }
  }

  private void onJoin(PlayerController pilot) {
    Person person = new Person((Cast.Pilot) pilot);
    model.people.add(person);
    seat(person, pilot.admittedWith(Witness.class));
    play.setSite(person);
    model.observe();
  }

  private void onBack(PlayerController pilot) {
    Person person = model.personOf(pilot);
    seat(person, byAddress.get(pilot.remoteAddress()));
  }

  private static void seat(Person person, Witness witness) {
    person.witness = witness;
    witness.person = person;
  }

  private boolean scan(SocketAddress from, SocketAddress to, byte[] datagram) {
    Witness witness = byAddress.get(to);
    if (witness != null && witness.person != null) {
      secrets.scan(datagram, witness::onSecret);
    }
    return true;
  }

  private void disturb() {
    stalledFor.replaceAll((endpoint, ticks) -> ticks - 1);
    stalledFor.forEach((endpoint, ticks) -> game.setStalled(endpoint, ticks > 0));
    List<Witness> live = witnesses.stream().filter(witness -> !witness.doomed).toList();
    if (live.size() < MOST_CLIENTS && random.nextInt(2 + live.size() * 10) == 0) {
      connect(null);
    }
    if (random.nextInt(40) == 0) {
      game.network().setFaults(randomFaults());
    }
    if (random.nextInt(300) == 0) {
      stalledFor.put(game.server(), random.nextInt(2 * hertz));
    }
    if (!live.isEmpty() && random.nextInt(30) == 0) {
      disturb(live.get(random.nextInt(live.size())));
    }
  }

  private void disturb(Witness witness) {
    if (!witness.client.isConnected() || witness.isHost) {
      return;
    }
    SimulatedTransport transport = game.transportOf(witness.client);
    switch (random.nextInt(7)) {
      case 0, 1 -> stalledFor.put(witness.client, random.nextInt(2 * hertz));
      case 2, 3 -> {
        InetSocketAddress address = newAddress();
        byAddress.put(address, witness);
        transport.rebind(address);
      }
      case 4 -> {
        witness.doomed = true;
        witness.client.close();
      }
      case 5 -> {
        witness.doomed = true;
        witness.person.pilot.kick();
      }
      default -> {
        witness.doomed = true;
        transport.crash();
        witness.client.close();
        if (mayRejoin && random.nextBoolean()) {
          connect(witness.client.rejoinToken());
        }
      }
    }
  }

  private LinkFaults randomFaults() {
    LinkFaults faults =
        LinkFaults.NONE
            .withLoss(random.nextBoolean() ? 0 : random.nextDouble() * 0.3)
            .withDuplication(random.nextDouble() * 0.1)
            .withReordering(random.nextDouble() * 0.3)
            .withDelay(Duration.ofMillis(random.nextInt(150)))
            .withJitter(Duration.ofMillis(random.nextInt(40)));
    return random.nextInt(4) == 0
        ? faults
            .withBandwidth(200_000 + random.nextInt(2_000_000))
            .withQueue(Duration.ofMillis(300))
        : faults;
  }

  private InetSocketAddress newAddress() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 1024 + addresses++);
  }

  private void connect(byte[] rejoinToken) {
    boolean isHost = witnesses.isEmpty() && random.nextInt(4) == 0;
    Build build = builds.get(isHost || builds.size() == 1 ? 0 : random.nextInt(builds.size()));
    Witness witness = new Witness(model, build);
    String login = Integer.toString(witnesses.size());
    Consumer<NetClient.Builder> settings =
        builder -> builder.service(Witness.class, witness).login(login);
    witness.isHost = isHost;
    witnesses.add(witness);
    if (witness.isHost) {
      witness.client = game.add(game.server().connectLocal(settings));
    } else {
      NetClient.Builder builder = NetClient.builder(build.schema());
      settings.accept(plaintext ? builder.plaintext() : builder);
      InetSocketAddress address = newAddress();
      byAddress.put(address, witness);
      witness.client =
          game.connect(
              rejoinToken == null ? builder : builder.rejoin(rejoinToken),
              game.network().bind(address));
    }
    World world = witness.client.world();
    ServerPlay.place(world, witness.build);
    world.onTravel(travel -> load(witness, travel));
  }

  private void load(Witness witness, Travel travel) {
    World world = witness.client.world();
    witness.checkOnlySurvivors();
    if (random.nextBoolean()) {
      ServerPlay.place(world, witness.build);
    } else {
      CompletableFuture<Void> loading = new CompletableFuture<>();
      world.spawnLocal(Director.class).after(random.nextDouble(), () -> loading.complete(null));
      travel.waitFor(
          loading,
          unused -> {
            witness.checkOnlySurvivors();
            ServerPlay.place(world, witness.build);
          });
    }
  }

  private void playClient(Witness witness) {
    for (int left = random.nextInt(3);
        left > 0 && witness.client.isConnected() && stalledFor.getOrDefault(witness.client, 0) <= 0;
        left--) {
      Cast.Pilot pilot = (Cast.Pilot) witness.client.controller();
      int call = ++clientCalls;
      switch (random.nextInt(8)) {
        case 0, 1 -> {
          witness.reports.get(0).add(call);
          pilot.sendReport(call);
        }
        case 2 -> {
          witness.reports.get(1).add(call);
          pilot.upload(call, Cast.loadOf(call));
        }
        case 3, 4 -> {
          List<Cast.Thing> things = witness.replicas();
          if (!things.isEmpty()) {
            witness.uses.put(call, things.get(random.nextInt(things.size())).use(call));
          }
        }
        default -> pilot.steer(call);
      }
    }
  }

  private void heal() {
    playing = false;
    stalledFor.keySet().forEach(endpoint -> game.setStalled(endpoint, false));
    game.network().clearFaults();
    play.settle();
    for (int second = 0; ; second++) {
      game.run(Duration.ofSeconds(1));
      try {
        checkConverged();
        break;
      } catch (AssertionError notYet) {
        if (second == 60) {
          throw notYet;
        }
      }
    }
    // It must also stay that way, with nothing late still to come.
    game.run(Duration.ofSeconds(1));
    checkConverged();
  }

  private void checkConverged() {
    List<Witness> live = witnesses.stream().filter(witness -> !witness.doomed).toList();
    assertThat(game.server().players()).hasSameSizeAs(live);
    assertThat(game.server().world().actors(Cast.Thing.class))
        .containsExactlyElementsOf(model.items.stream().map(item -> item.thing).toList());
    live.forEach(Witness::checkConverged);
    witnesses.forEach(Witness::checkUses);
  }
}
