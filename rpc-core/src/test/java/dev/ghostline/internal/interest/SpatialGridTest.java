package dev.ghostline.internal.interest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.internal.world.Part;
import dev.ghostline.testing.SimulatedGame;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.extractor.Extractors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SpatialGridTest {
  @NetClass
  static class Beacon extends Actor {}

  private final SimulatedGame game = new SimulatedGame(Schema.of(Beacon.class));
  private final PlayerController player = game.playerOf(game.join());

  @BeforeEach
  void lookFromTheOrigin() {
    player.setViewPoint(0, 0, 0);
  }

  @AfterEach
  void close() {
    game.close();
  }

  @Test
  void aLevelLastsOnlyWhileAnActorIsInIt() {
    List<Beacon> beacons = IntStream.range(1, 1000).mapToObj(this::beaconSeenFrom).toList();
    assertThat(levelsWatched()).isGreaterThan(10);

    beacons.subList(1, beacons.size()).forEach(Beacon::destroy);
    assertThat(levelsWatched()).isOne();

    beacons.get(0).destroy();
    assertThat(levelsWatched()).isZero();
  }

  @Test
  void aLevelThatComesBackFindsAMovingViewer() {
    Beacon first = beaconSeenFrom(50);
    game.step();
    first.destroy();
    player.setViewPoint(1000, 0, 0);
    game.step();
    Beacon second = beaconSeenFrom(50);
    game.step();
    assertThat(game.server().isRelevant(second, player)).isFalse();

    player.setViewPoint(40, 0, 0);
    game.step();
    assertThat(game.server().isRelevant(second, player)).isTrue();
  }

  private Beacon beaconSeenFrom(int distance) {
    Beacon beacon = game.server().world().spawn(Beacon.class);
    beacon.setNetPosition(0, 0, 0);
    beacon.setCullDistance(distance);
    return beacon;
  }

  /** A viewer watches cells in every level that the grid has. */
  private long levelsWatched() {
    game.step();
    Object connection = Part.of(player).entity().owningPlayer().presence;
    Viewer viewer = (Viewer) Extractors.byName("viewer").apply(connection);
    return viewer.cells.stream().map(cell -> cell.level).distinct().count();
  }
}
