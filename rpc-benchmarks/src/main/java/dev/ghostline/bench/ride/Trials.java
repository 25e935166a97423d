package dev.ghostline.bench.ride;

import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.prediction.Steps;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The trials of the scenario {@code ride} that need no physics. Each plays one seed. */
public final class Trials {
  private static final Vector3fc SEAT = new Vector3f(2, 0.5f, 1.5f);

  private Trials() {}

  /** What a passenger's owner had corrected, and the worst distance from the seat on any screen. */
  public record Seated(int corrections, double errorMillimetres) {}

  /** The frames in which something was shown twice. */
  public record Doubles(int spawnTwins, int items) {}

  /** Client 0 is the passenger, 1 steers, and 2 watches. */
  public static Seated seat(long seed) {
    try (Table table = new Table(seed)) {
      Raft raft = table.world.spawn(Raft.class, table.player(1));
      Castaway passenger = table.world.spawn(Castaway.class);
      Castaway own = table.give(passenger, 0);
      own.legs.keys = () -> new Castaway.Input(-1, table.random.nextInt(-1, 2), false);
      table.waitSeconds(1);
      passenger.transform.attach(raft.transform, SEAT, new Quaternionf());
      table.waitSeconds(1);
      int before = own.legs.corrections();
      double worst = 0;
      for (int step = 0; step < Table.STEPS; step++) {
        steer(table, raft, step);
        for (int client = 0; client < table.clients.size(); client++) {
          NetTransform drawn = table.copy(raft, client).transform;
          Vector3f seat = new Vector3f(SEAT).rotate(drawn.rotation()).add(drawn.position());
          worst = Math.max(worst, table.copy(passenger, client).place().distance(seat));
        }
      }
      return new Seated(own.legs.corrections() - before, 1000 * worst);
    }
  }

  private static void steer(Table table, Raft raft, int step) {
    if (step % 40 == 0) {
      table.copy(raft, 1).helm.radiansPerSecond = table.random.nextFloat(-1, 1);
    }
    table.game.step();
  }

  /** Returns the corrections of a pawn that walks about on a raft which another player steers. */
  public static int raft(long seed) {
    try (Table table = new Table(seed)) {
      Raft raft = table.world.spawn(Raft.class, table.player(1));
      table.copy(raft, 0);
      Castaway own =
          table.give(
              table.world.spawn(
                  Castaway.class,
                  null,
                  walker -> walker.legs.teleport(new Castaway.State(raft.netId(), 0, 0))),
              0);
      Steps.of(own.legs).setTolerance(0);
      for (int step = 0; step < Table.STEPS; step++) {
        if (step % 20 == 0) {
          Castaway.State at = own.legs.state();
          Castaway.Input input =
              new Castaway.Input(wander(table, at.x()), wander(table, at.z()), false);
          own.legs.keys = () -> input;
        }
        steer(table, raft, step);
        Table.check(
            own.place().distance(table.copy(raft, 0).place()) < 6, "the walker is off the raft");
      }
      return own.legs.corrections();
    }
  }

  private static int wander(Table table, float from) {
    return Math.abs(from) > 1.5 ? (int) -Math.signum(from) : table.random.nextInt(-1, 2);
  }

  /** Returns the corrections of a pawn that digs each tile in the very step that enters it. */
  public static int dig(long seed) {
    try (Table table = new Table(seed)) {
      Castaway digger = table.world.spawn(Castaway.class);
      Castaway own = table.give(digger, 0);
      Steps.of(own.legs).setTolerance(0);
      table.waitSeconds(1);
      own.legs.keys =
          () -> {
            float ahead = own.legs.state().x() + 0.09f;
            if (own.isBarredAt(ahead)) {
              own.hands.issue(new Castaway.Command(Castaway.Verb.DIG, Castaway.tileAt(ahead)));
            }
            return new Castaway.Input(1, 0, false);
          };
      for (int step = 0; step < Table.STEPS; step++) {
        table.game.step();
      }
      Table.check(
          Castaway.tileAt(own.legs.state().x()) >= Island.TILES - 1, "the digger was held up");
      table.waitSeconds(1);
      Table.check(
          IntStream.range(0, Island.TILES).allMatch(tile -> table.island.dug.get(tile) == 1),
          "a tile was not dug");
      return own.legs.corrections();
    }
  }

  /** Two players throw stones, and take the same few items from one chest. */
  public static Doubles throwAndTrade(long seed) {
    try (Table table = new Table(seed)) {
      IntStream.range(0, Island.ITEMS).forEach(table.island.chest::add);
      List<Castaway> pawns =
          List.of(
              table.give(table.world.spawn(Castaway.class), 0),
              table.give(table.world.spawn(Castaway.class), 1));
      table.waitSeconds(1);
      int twins = 0;
      int doubled = 0;
      for (int step = 0; step < Table.STEPS; step++) {
        boolean throwsStone = step % 15 == 0;
        for (Castaway own : pawns) {
          own.legs.keys = () -> new Castaway.Input(0, 0, throwsStone);
          if (step % 6 == 0) {
            int item = table.random.nextInt(Island.ITEMS);
            own.hands.issue(
                new Castaway.Command(
                    own.shownStock().bag().contains(item) ? Castaway.Verb.PUT : Castaway.Verb.TAKE,
                    item));
          }
        }
        table.game.step();
        for (Castaway own : pawns) {
          List<Integer> keys = shownStones(own);
          Table.check(
              !throwsStone || keys.contains(Steps.of(own.legs).number()),
              "a stone was not drawn in the frame of its input");
          twins += Set.copyOf(keys).size() < keys.size() ? 1 : 0;
          doubled += Collections.disjoint(own.shownStock().bag(), own.shownStock().chest()) ? 0 : 1;
        }
      }
      return new Doubles(twins, doubled);
    }
  }

  private static List<Integer> shownStones(Castaway own) {
    return ViewClock.of(own.world()).shown().stream()
        .map(NetTransform::actor)
        .filter(actor -> actor instanceof Stone && actor.isLocallyOwned())
        .map(stone -> ((Stone) stone).key)
        .toList();
  }
}
