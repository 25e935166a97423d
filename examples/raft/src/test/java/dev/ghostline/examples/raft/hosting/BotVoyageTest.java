package dev.ghostline.examples.raft.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.World;
import dev.ghostline.examples.raft.rules.Census;
import dev.ghostline.examples.raft.rules.Crate;
import dev.ghostline.examples.raft.rules.Island;
import dev.ghostline.examples.raft.rules.Items;
import dev.ghostline.examples.raft.rules.Raft;
import dev.ghostline.examples.raft.rules.Sailor;
import dev.ghostline.examples.raft.rules.Sea;
import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class BotVoyageTest {
  private static final LinkFaults BAD_LINE =
      LinkFaults.NONE
          .withDelay(Duration.ofMillis(75))
          .withJitter(Duration.ofMillis(15))
          .withLoss(0.05);

  @Test
  void botsDoEverythingOnABadLineAndNoItemIsLostOrShownTwice() {
    long seed = 1;
    try (BotVoyage voyage = new BotVoyage(Venue.simulated(BAD_LINE, seed), 4, seed)) {
      Items buried = buriedIn(voyage.world());

      BotVoyage.Report report =
          voyage.play(
              45,
              () -> {
                double time = voyage.world().serverTime();
                assertThat(Census.of(voyage.world().actors(Sailor.class).get(0)))
                    .as("the server at %.2f s", time)
                    .isEqualTo(buried);
                for (Sailor own : voyage.sailors()) {
                  // At first, the islands are still on their way.
                  if (time > 2) {
                    assertThat(Census.of(own))
                        .as("%s at %.2f s", own.name(), time)
                        .isEqualTo(buried);
                  }
                }
              });

      assertThat(report.faults()).isEmpty();
      for (String action : List.of("sit", "stand", "dig", "stow", "take", "throw")) {
        assertThat(report.counts().get(action)).as(action).isPositive();
      }
      Raft raft = Raft.of(voyage.world());
      assertThat(raft.transform.position().length()).as("the raft's way").isGreaterThan(1);
      assertThat(voyage.world().actors(Crate.class))
          .allSatisfy(
              crate ->
                  assertThat(crate.transform.position().distance(raft.transform.position()))
                      .isLessThan(4.2f))
          .anySatisfy(
              crate ->
                  assertThat(crate.transform.rotation().equals(raft.transform.rotation(), 0.01f))
                      .as("unturned")
                      .isFalse());
    }
  }

  private static Items buriedIn(World world) {
    Items all = Items.NONE;
    for (int tile = 0; tile < Sea.TILES; tile++) {
      all = all.plus(Island.confirmed(world, tile).loot(), 1);
    }
    return all;
  }
}
