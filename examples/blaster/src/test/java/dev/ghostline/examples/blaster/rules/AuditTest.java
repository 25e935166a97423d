package dev.ghostline.examples.blaster.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.examples.blaster.hosting.Audit;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A count of no desyncs means something only if the audit can find one. */
class AuditTest {
  @Test
  void itNamesEachValueThatAClientHasNotHeardYet() {
    try (Range range = new Range(50)) {
      assertThat(differences(range)).isEmpty();

      range.bob.onServer().addScore(1);
      range.bob.fighter().vitals.absorb(35);
      range.ann.fighter().inventory.held().magazine.add(-1);
      range.ann.fighter().carried(WeaponKind.SMG).add(-1);

      String ann = " for player " + range.ann.onServer().number() + "'s ";
      String bob = " for player " + range.bob.onServer().number() + "'s ";
      assertThat(differences(range))
          .containsExactlyInAnyOrder(
              "Ann sees 0" + bob + "score, not 1",
              "Ann sees 25" + bob + "shield, not 0",
              "Ann sees 100" + bob + "health, not 90",
              "Ann sees PISTOL with 12" + ann + "weapon, not PISTOL with 11",
              "Ann sees 60" + ann + "carried SMG, not 59");

      range.run(0.5);
      assertThat(differences(range)).isEmpty();
    }
  }

  private static List<String> differences(Range range) {
    return Audit.differences(range.game.server().world(), range.ann.client.world());
  }
}
