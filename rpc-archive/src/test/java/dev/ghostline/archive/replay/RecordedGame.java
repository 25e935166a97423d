package dev.ghostline.archive.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.archive.Perspective;
import dev.ghostline.archive.Recorder;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.ReplayBuffer;
import dev.ghostline.archive.ReplayChannel;
import dev.ghostline.archive.internal.replay.format.FileSource;
import dev.ghostline.archive.replay.Secrets.Knowers;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * One seed of random play on bad lines, with recorders, clips and spectators of every kind. Each is
 * then searched for secrets, and the full recording is held against the server's own state.
 */
final class RecordedGame {
  private static final int TICKS = 160;
  private static final Duration TICK = Duration.ofMillis(100);

  /** How much a perspective gives away. */
  private enum Level {
    PLAIN,
    CONDITIONS,
    SECRETS
  }

  /** A perspective with its parts, and whom it is for: a player, or with null a file. */
  private record Grant(PlayerController recipient, PlayerController target, Level level) {
    Perspective perspective() {
      Perspective plain = target == null ? Perspective.overview() : Perspective.of(target);
      return level == Level.PLAIN
          ? plain
          : level == Level.CONDITIONS ? plain.withConditions() : plain.withSecrets();
    }

    boolean allows(Knowers knowers) {
      return switch (level) {
        case PLAIN -> knowers.plain.contains(recipient);
        case CONDITIONS -> knowers.conditional.contains(recipient);
        case SECRETS ->
            knowers.sent.contains(target)
                || (recipient != null && knowers.conditional.contains(recipient));
      };
    }
  }

  /** A client, with what it is allowed and what it has been sent. */
  private static final class Seat {
    NetClient client;
    Grant grant;
    final List<Replay> inbox = new ArrayList<>();
  }

  /** How many words were found where they may be, so that an empty search cannot pass. */
  int wordsFound;

  private final Random random;
  private final Path folder;
  private final SimulatedGame game;
  private final Secrets secrets = new Secrets();
  private final RandomPlay play;
  private final ReplayBuffer buffer;
  private final List<Seat> seats = new ArrayList<>();
  private final List<Recorder> recorders = new ArrayList<>();
  private final Map<Path, Grant> files = new LinkedHashMap<>();
  private final List<Map<Long, String>> truth = new ArrayList<>();

  RecordedGame(long seed, Path folder) {
    this.folder = folder;
    random = new Random(new SplittableRandom(seed).nextLong());
    game =
        new SimulatedGame(
            new SimulatedNetwork(seed), Cast.SCHEMA, server -> server.controller(Cast.Pilot.class));
    game.setTickRate(10);
    game.network()
        .setFaults(
            LinkFaults.NONE
                .withLoss(0.2 * random.nextDouble())
                .withReordering(0.2)
                .withDelay(Duration.ofMillis(random.nextInt(150))));
    play = new RandomPlay(random, game.server(), secrets);
    buffer = ReplayBuffer.start(game.server(), Duration.ofSeconds(4));
    game.server().onJoin(this::onJoin);
    game.server().world().afterTick(play::playTick);
  }

  private void onJoin(PlayerController player) {
    secrets.everyone.add(player);
    play.observe();
    player.setViewPoint(0, 0, 0);
  }

  void run() {
    Path full = folder.resolve("full.replay");
    try (game) {
      game.run(TICK.multipliedBy(random.nextInt(20)));
      recorders.add(Recorder.start(game.server(), full));
      for (int tick = 0; tick < TICKS; tick++) {
        disturb();
        game.step();
        truth.add(Cast.faces(game.server().world()));
      }
      recorders.forEach(Recorder::close);
      searchAll();
    }
    compare(full);
  }

  private void disturb() {
    List<Seat> present = seats.stream().filter(seat -> seat.client.isConnected()).toList();
    if (seats.size() < 5 && random.nextInt(2 + 10 * seats.size()) == 0) {
      Seat seat = new Seat();
      seat.client = game.connect();
      ReplayChannel.onReplay(seat.client, Replay.builder(Cast.SCHEMA), seat.inbox::add);
      seats.add(seat);
    } else if (!present.isEmpty() && random.nextInt(4) == 0) {
      disturb(
          present.get(random.nextInt(present.size())), present.get(random.nextInt(present.size())));
    }
  }

  private void disturb(Seat seat, Seat other) {
    PlayerController player = game.playerOf(seat.client);
    Level level = Level.values()[random.nextInt(3)];
    PlayerController target =
        level == Level.SECRETS || random.nextBoolean() ? game.playerOf(other.client) : null;
    // A player keeps one grant, so that any of their replays can be held against it.
    seat.grant = seat.grant != null ? seat.grant : new Grant(player, target, level);
    Perspective perspective =
        seat.grant.level == Level.SECRETS
            ? seat.grant.perspective()
            : new Grant(player, target, seat.grant.level).perspective();
    Path file = folder.resolve(files.size() + ".replay");
    switch (random.nextInt(20)) {
      case 0 -> seat.client.close();
      case 1, 2 -> {
        files.put(file, new Grant(null, player, Level.SECRETS));
        recorders.add(Recorder.start(seat.client, file));
      }
      case 3, 4 -> {
        files.put(file, new Grant(null, target, level));
        recorders.add(Recorder.start(game.server(), file, files.get(file).perspective()));
      }
      case 5, 6 -> buffer.stopSpectating(player);
      case 7, 8, 9, 10 ->
          buffer.spectate(player, perspective, Duration.ofSeconds(random.nextInt(3)));
      default ->
          buffer.sendClip(
              player,
              perspective,
              TICK.multipliedBy(random.nextInt(50)),
              TICK.multipliedBy(random.nextInt(10)));
    }
  }

  private void searchAll() {
    files.forEach(
        (file, grant) -> {
          try (FileSource source = new FileSource(file)) {
            Decoded.forEachValue(
                source, null, (bytes, micros) -> search(bytes, grant, file + " at " + micros));
          }
          playAndClose(Replay.open(Cast.SCHEMA, file));
        });
    for (Seat seat : seats) {
      for (Replay replay : seat.inbox) {
        Decoded.forEachValue(
            replay, (bytes, micros) -> search(bytes, seat.grant, "a stream at " + micros));
        playAndClose(replay);
      }
    }
  }

  private void search(byte[] bytes, Grant grant, String where) {
    for (String word : Secrets.in(bytes)) {
      wordsFound++;
      Knowers knowers = secrets.knowersOf(word);
      // What the public could know before a player came, that player may see in the past.
      boolean isPublic =
          grant.recipient != null
              && new Grant(null, null, grant.level == Level.PLAIN ? Level.PLAIN : Level.CONDITIONS)
                  .allows(knowers)
              && knowers.firstAbsentee <= secrets.everyone.indexOf(grant.recipient);
      if (!grant.allows(knowers) && !isPublic) {
        throw new AssertionError(word + " is in " + where + ", for " + grant);
      }
    }
  }

  private static void playAndClose(Replay replay) {
    try (replay) {
      List<Throwable> errors = new ArrayList<>();
      replay.onError(errors::add);
      while (replay.step()) {
        assertThat(errors).isEmpty();
      }
      replay.seek(Duration.ZERO);
      assertThat(errors).isEmpty();
    }
  }

  private void compare(Path full) {
    try (Replay replay = Replay.open(Cast.SCHEMA, full)) {
      List<Throwable> errors = new ArrayList<>();
      replay.onError(errors::add);
      for (int move = 0, tick = 0; move < TICKS + 40; move++, tick++) {
        if (move >= TICKS && (tick == TICKS || random.nextBoolean())) {
          tick = random.nextInt(TICKS);
          replay.follow(replay.players().isEmpty() ? 0 : replay.players().get(0));
          replay.seek(timeOf(tick));
        } else {
          replay.advance(timeOf(tick).minus(replay.position()));
        }
        assertThat(Cast.faces(replay.world()))
            .as("move %d, to tick %d", move, tick)
            .isEqualTo(truth.get(tick));
      }
      assertThat(errors).isEmpty();
    }
  }

  /** The first tick's calls and ends come a microsecond after it. */
  private static Duration timeOf(int tick) {
    return tick == 0 ? Duration.ofNanos(1000) : TICK.multipliedBy(tick);
  }
}
