package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.graphics.Color;
import dev.ghostline.examples.blaster.rules.WeaponKind;

/** Each weapon's crosshair, which is as wide as its next shot may scatter. */
final class Crosshairs {
  private static final float SCOPE_RADIUS = 320;

  private Crosshairs() {}

  static void draw(Canvas canvas, Lens lens, WeaponKind weapon, float spread) {
    float gap = 3 * spread + lens.onCanvas(weapon.trigger.scatter() * spread);
    switch (weapon.sight.crosshair()) {
      case DOT -> {
        spokes(canvas, 0, 90, 4, gap, 3);
        spokes(canvas, 0, 0, 1, -1, 2);
      }
      case TEE -> spokes(canvas, 180, 90, 3, gap, 9);
      case CROSS -> spokes(canvas, 0, 90, 4, gap, 11);
      case RING -> spokes(canvas, 0, 15, 24, gap, 2);
      case BRACKETS -> {
        for (int side = 0; side <= 180; side += 180) {
          canvas.spoke(side, gap + 12, gap + 14, 26, Palette.TEXT);
        }
        spokes(canvas, 0, 180, 2, gap, 12);
      }
      case LADDER -> {
        spokes(canvas, 0, 180, 2, gap, 10);
        for (int rung = 1; rung <= 3; rung++) {
          canvas.spoke(270, rung * 14, rung * 14 + 2, 24 - 5 * rung, Palette.TEXT);
        }
      }
      case SCOPE -> {
        if (lens.isScoped()) {
          drawScope(canvas, gap);
        } else {
          spokes(canvas, 45, 90, 4, gap, 7);
        }
      }
    }
  }

  static void drawHitMark(Canvas canvas, boolean head) {
    for (int degrees = 45; degrees < 360; degrees += 90) {
      canvas.spoke(degrees, 12, 22, 3, head ? Palette.DANGER : Palette.FIRE);
    }
  }

  private static void drawScope(Canvas canvas, float gap) {
    for (int degrees = 0; degrees < 360; degrees += 6) {
      canvas.spoke(degrees, SCOPE_RADIUS, canvas.width(), 140, Color.BLACK);
    }
    for (int degrees = 0; degrees < 360; degrees += 90) {
      canvas.spoke(degrees, gap, SCOPE_RADIUS, 1.5f, Color.BLACK);
    }
  }

  private static void spokes(
      Canvas canvas, int first, int step, int count, float gap, float length) {
    for (int i = 0; i < count; i++) {
      canvas.spoke(first + i * step, gap - 1, gap + length + 1, 4, Palette.PANEL);
      canvas.spoke(first + i * step, gap, gap + length, 2, Palette.TEXT);
    }
  }
}
