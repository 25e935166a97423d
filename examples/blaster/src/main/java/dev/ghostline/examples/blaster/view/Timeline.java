package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.utils.Align;
import dev.ghostline.archive.Mark;
import dev.ghostline.archive.Replay;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The bar under a replay: where it is, its marks, its speed and its keys. */
final class Timeline {
  static final float HEIGHT = 92;

  private static final float MARGIN = 24;
  private static final float BAR_Y = 44;
  private static final String KEYS =
      "Space pause   . step   Left, Right 5 s   Up, Down speed   N, B marks   C camera   WASD, E,"
          + " Q, right drag fly   Tab scores   Esc menu";

  /** A mark's name shows from this long before it until as long after. */
  private static final Duration NEAR = Duration.ofSeconds(3);

  private final Canvas canvas;

  Timeline(Canvas canvas) {
    this.canvas = canvas;
  }

  void draw(Replay replay, String camera) {
    Duration length = replay.length();
    Duration position = replay.position();
    float width = canvas.width() - 2 * MARGIN;
    canvas.rect(0, 0, canvas.width(), HEIGHT, Palette.PANEL);
    canvas.rect(MARGIN, BAR_Y - 4, width, 8, Palette.STEEL);
    canvas.rect(MARGIN, BAR_Y - 4, xOf(position, length) - MARGIN, 8, Palette.SHIELD);
    Mark nearest = null;
    Duration least = NEAR;
    for (Mark mark : replay.marks()) {
      canvas.rect(xOf(mark.time(), length) - 1, BAR_Y - 9, 2, 18, Palette.FIRE);
      Duration distance = mark.time().minus(position).abs();
      if (distance.compareTo(least) < 0) {
        nearest = mark;
        least = distance;
      }
    }
    canvas.rect(xOf(position, length) - 2, BAR_Y - 12, 4, 24, Palette.TEXT);
    String speed = BigDecimal.valueOf(replay.speed()).stripTrailingZeros().toPlainString() + "x";
    String state =
        (replay.isPaused() ? "Paused at " : "")
            + speed
            + (replay.isWhole() ? "" : "   (not finished)");
    canvas.text(
        clock(position) + " / " + clock(length) + "   " + state,
        MARGIN,
        74,
        1.2f,
        Palette.TEXT,
        Align.left);
    if (nearest != null) {
      canvas.text(
          canvas.fit(nearest.name(), 360),
          canvas.width() / 2,
          74,
          1.2f,
          Palette.FIRE,
          Align.center);
    }
    canvas.text(camera, canvas.width() - MARGIN, 74, 1.2f, Palette.TEXT, Align.right);
    canvas.text(KEYS, canvas.width() / 2, 16, 1, Palette.DIM, Align.center);
  }

  private float xOf(Duration time, Duration length) {
    return MARGIN
        + (canvas.width() - 2 * MARGIN) * time.toMillis() / Math.max(1, length.toMillis());
  }

  /** The time under a pixel of the window, or null if that is not on the bar. */
  @Nullable Duration timeAt(int pixelX, int pixelY, Duration length) {
    float scale = Canvas.HEIGHT / Math.max(1, Gdx.graphics.getHeight());
    double share = (pixelX * scale - MARGIN) / (canvas.width() - 2 * MARGIN);
    return Canvas.HEIGHT - pixelY * scale > HEIGHT
        ? null
        : Duration.ofMillis((long) (share * length.toMillis()));
  }

  private static String clock(Duration time) {
    return String.format(Locale.ROOT, "%d:%02d", time.toMinutes(), time.toSecondsPart());
  }
}
