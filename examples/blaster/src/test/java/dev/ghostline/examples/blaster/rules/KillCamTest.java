package dev.ghostline.examples.blaster.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.archive.Replay;
import dev.ghostline.archive.ReplayChannel;
import dev.ghostline.examples.blaster.body.Part;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KillCamTest {
  /** How far to the side of the shooter's aim the other fighter is drawn. */
  private static float asideMeters(Fighter shooter) {
    Fighter victim =
        shooter.world().actors(Fighter.class).stream()
            .filter(each -> each != shooter)
            .findAny()
            .orElseThrow();
    Vector3f to =
        victim
            .figure
            .pose()
            .center(Part.BELLY.box(), new Vector3f())
            .sub(shooter.eye(new Vector3f()));
    return Math.abs(to.dot(new Vector3f(1, 0, 0).rotate(shooter.transform.rotation())));
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 200})
  void aRunningVictimIsInTheSightsWhenTheShotIsShown(int ping) {
    try (Range range = new Range(ping)) {
      range.mode.cameras.startKillCam(range.game.server());
      List<Float> aside = new ArrayList<>();
      Effects sights =
          new Effects() {
            @Override
            public void fired(Fighter shooter, WeaponKind weapon) {
              aside.add(asideMeters(shooter));
            }
          };
      List<Replay> clips = new ArrayList<>();
      ReplayChannel.onReplay(
          range.bob.client,
          Replay.builder(Rules.SCHEMA).service(Effects.class, sights),
          clips::add);
      range.ann.moveTo(Range.LANE, -22);
      range.bob.moveTo(Range.LANE - 4, -22);
      range.bob.fighter().vitals.absorb(120);
      range.ann.tracked = range.bob;
      range.run(2.5);
      range.bob.wish = intent -> intent.forward = -1;
      range.run(0.5);
      range.ann.fire();
      range.run(2);

      assertThat(clips).hasSize(1);
      try (Replay clip = clips.get(0)) {
        assertThat(clip.isWhole()).isTrue();
        while (clip.position().compareTo(clip.length()) < 0) {
          clip.advance(Duration.ofMillis(8));
        }
        assertThat(BlasterGame.of(clip.world()).me().name()).isEqualTo("Ann");
        assertThat(aside).singleElement().matches(meters -> meters < 0.1f);
      }
    }
  }
}
