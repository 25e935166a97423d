package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.utils.Align;
import dev.ghostline.examples.blaster.rules.BlasterGame;
import dev.ghostline.examples.blaster.rules.BlasterPlayer;
import dev.ghostline.gameplay.match.Phase;
import java.util.List;

/** Everyone's scores, and after a match its winner. */
final class Scoreboard {
  private static final float TOP = 600;
  private static final float HALF_WIDTH = 230;

  private Scoreboard() {}

  static void draw(Canvas canvas, BlasterGame game) {
    List<BlasterPlayer> ranking = game.ranking(BlasterPlayer.class);
    float left = canvas.width() / 2 - HALF_WIDTH;
    float row = Math.min(24, 500f / ranking.size());
    float height = 96 + row * ranking.size();
    canvas.rect(left - 20, TOP + 30 - height, 2 * HALF_WIDTH + 40, height, Palette.PANEL);
    canvas.text(
        game.phase() == Phase.COOL_DOWN ? verdict(ranking) : "Scores",
        canvas.width() / 2,
        TOP,
        1.6f,
        Palette.FIRE,
        Align.center);
    float y = TOP - 38;
    drawRow(canvas, y, "Player", Palette.DIM, "Score", "Defeats", "Ping");
    for (BlasterPlayer player : ranking) {
      y -= row;
      if (player.isLocallyOwned()) {
        canvas.rect(left - 10, y - row / 2, 2 * HALF_WIDTH + 20, row, Palette.PANEL);
      }
      drawRow(
          canvas,
          y,
          player.name(),
          Palette.of(player),
          "" + player.score(),
          "" + player.defeats(),
          "" + player.ping());
    }
  }

  private static void drawRow(Canvas canvas, float y, String name, Color color, String... columns) {
    float middle = canvas.width() / 2;
    canvas.text(name, middle - HALF_WIDTH, y, 1, color, Align.left);
    for (int i = 0; i < columns.length; i++) {
      canvas.text(
          columns[i],
          middle + HALF_WIDTH - 80 * (columns.length - 1 - i),
          y,
          1,
          Palette.TEXT,
          Align.right);
    }
  }

  private static String verdict(List<BlasterPlayer> ranking) {
    BlasterPlayer best = ranking.get(0);
    if (best.score() == 0 || (ranking.size() > 1 && ranking.get(1).score() == best.score())) {
      return "A draw";
    }
    return best.isLocallyOwned() ? "You win" : best.name() + " wins";
  }
}
