package dev.ghostline.examples.blaster.view;

import dev.ghostline.archive.Replay;
import dev.ghostline.examples.blaster.body.Stance;
import dev.ghostline.examples.blaster.rules.BlasterGame;
import dev.ghostline.examples.blaster.rules.BlasterPlayer;
import dev.ghostline.examples.blaster.rules.Effects;
import dev.ghostline.examples.blaster.rules.Fighter;
import dev.ghostline.examples.blaster.rules.Rules;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Draws a replay's world, with effects of its own: through the followed player's eyes, if any. */
final class Theater {
  final Lens lens = new Lens();
  final Spectacle spectacle;
  private final Scenery scenery;
  private final Stance stance = new Stance();

  Theater(Stage stage) {
    spectacle = new Spectacle(lens, stage.sounds());
    scenery = new Scenery(stage.boxes(), lens, spectacle);
  }

  /** A replay needs no controls, since it reads no input. */
  Replay.Builder settings() {
    return Replay.builder(Rules.SCHEMA).service(Effects.class, spectacle);
  }

  void advance(Replay replay, float seconds) {
    spectacle.pass(replay.isPaused() ? 0 : (float) (seconds * replay.speed()));
    replay.advance(Duration.ofNanos((long) (seconds * 1e9)));
  }

  static @Nullable BlasterPlayer followedIn(Replay replay) {
    BlasterGame game = BlasterGame.of(replay.world());
    return game == null ? null : game.me();
  }

  /** Where nobody's fighter is followed, the lens stays where it was put. */
  void draw(Replay replay, float seconds) {
    BlasterPlayer followed = followedIn(replay);
    Fighter self = followed == null ? null : followed.fighter();
    if (self != null) {
      lens.follow(self, Lens.yawOf(self), self.figure.stance(stance).pitch, seconds);
    }
    scenery.draw(replay.world(), self, false);
  }
}
