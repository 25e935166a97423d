package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.net.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PriorityTest extends StateFixture {
  @NetClass
  static class Mote extends Actor {
    int updates;
    @Replicated long noise;

    @Override
    protected void onUpdated() {
      updates++;
    }
  }

  private final SplittableRandom random = new SplittableRandom(1);

  PriorityTest() {
    super(Mote.class);
  }

  private List<Mote> motesAt(double distance, double priority) {
    return Stream.generate(
            () ->
                world.spawn(
                    Mote.class,
                    null,
                    it -> {
                      it.setNetPosition(distance, 0, 0);
                      it.setPriority(priority);
                    }))
        .limit(100)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void underPressureFarThingsSlowDownAndNothingStarves(boolean limitedByTheLine) {
    restart(
        1,
        builder ->
            builder.limits(
                Limits.builder().bytesPerSecond(limitedByTheLine ? 1_000_000 : 30_000).build()));
    game.network().setFaults(limitedByTheLine ? SLOW.withBandwidth(240_000) : SLOW);
    NetClient client = join();
    game.playerOf(client).setViewPoint(0, 0, 0);
    List<List<Mote>> bands = List.of(motesAt(5, 1), motesAt(140, 2), motesAt(140, 1));
    List<Mote> all = world.actors(Mote.class);
    stir(all, 240);
    all.forEach(mote -> game.copyOf(mote, client).updates = 0);
    double oldest = 0;
    for (int tick = 0; tick < 600; tick++) {
      stir(all, 1);
      for (Mote mote : all) {
        oldest = Math.max(oldest, world.serverTime() - game.copyOf(mote, client).updateTime());
      }
    }
    double[] hertz =
        bands.stream()
            .mapToDouble(
                band ->
                    band.stream()
                            .mapToInt(mote -> game.copyOf(mote, client).updates)
                            .average()
                            .orElseThrow()
                        / 10)
            .toArray();
    System.out.printf(
        "priority: near, far and important, far %s Hz; oldest state %.2f s%n",
        Arrays.toString(hertz), oldest);
    assertThat(hertz[0]).isLessThan(50).isGreaterThan(4 * hertz[2]);
    assertThat(hertz[1] / hertz[2]).isBetween(1.6, 2.4);
    assertThat(oldest).isLessThan(1);
  }

  private void stir(List<Mote> motes, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
      motes.forEach(mote -> mote.noise = random.nextLong());
      game.step();
    }
  }

  @Test
  void whatIsNearSpawnsFirst() {
    List<Mote> far = motesAt(140, 1);
    List<Mote> near = motesAt(5, 1);
    NetClient client = join();
    game.playerOf(client).setViewPoint(0, 0, 0);
    game.runUntil(() -> client.world().actors(Mote.class).size() == near.size() + far.size());
    assertThat(client.world().actors(Mote.class).subList(0, 100))
        .containsExactlyInAnyOrderElementsOf(
            near.stream().map(mote -> game.copyOf(mote, client)).toList());
  }
}
