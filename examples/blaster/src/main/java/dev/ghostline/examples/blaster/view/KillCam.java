package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.utils.Align;
import dev.ghostline.NetClient;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.ReplayChannel;
import dev.ghostline.examples.blaster.rules.BlasterPlayer;
import dev.ghostline.examples.blaster.rules.Fighter;
import dev.ghostline.examples.blaster.rules.Weapon;
import org.jspecify.annotations.Nullable;

/** Plays the clip that an eliminated player is sent, in a second world, while their own goes on. */
final class KillCam {
  private final Theater theater;
  private final Canvas canvas;
  private @Nullable Replay clip;

  KillCam(Stage stage) {
    theater = new Theater(stage);
    canvas = stage.canvas();
  }

  void listenTo(NetClient client) {
    ReplayChannel.onReplay(
        client,
        theater.settings(),
        next -> {
          close();
          theater.spectacle.clear();
          clip = next;
        });
  }

  /** Draws the clip, and returns false if there is none to show. A new life ends it. */
  boolean draw(@Nullable Fighter own, float seconds) {
    Replay playing = clip;
    if (playing == null) {
      return false;
    }
    theater.advance(playing, seconds);
    boolean isOver = playing.isWhole() && playing.position().equals(playing.length());
    // The clip comes on a lane of its own, and may overtake the news of the elimination.
    boolean livesAgain = own != null && own.vitals.isAlive() && playing.position().toSeconds() > 0;
    BlasterPlayer attacker = Theater.followedIn(playing);
    if (isOver || livesAgain || attacker == null) {
      close();
      return false;
    }
    theater.draw(playing, seconds);
    drawFrame(attacker);
    return true;
  }

  private void drawFrame(BlasterPlayer attacker) {
    canvas.begin();
    canvas.rect(0, 0, canvas.width(), 64, Palette.PANEL);
    canvas.rect(0, Canvas.HEIGHT - 64, canvas.width(), 64, Palette.PANEL);
    canvas.text(
        "Kill-cam", canvas.width() / 2, Canvas.HEIGHT - 32, 1.8f, Palette.DANGER, Align.center);
    canvas.text(
        "As " + attacker.name() + " saw it",
        canvas.width() / 2,
        32,
        1.4f,
        Palette.of(attacker),
        Align.center);
    Fighter fighter = attacker.fighter();
    Weapon held = fighter == null ? null : fighter.inventory.held();
    if (held != null) {
      Crosshairs.draw(canvas, theater.lens, held.kind(), 1);
    }
    canvas.end();
  }

  void close() {
    if (clip != null) {
      clip.close();
      clip = null;
    }
  }
}
