package dev.ghostline.examples.blaster.view;

import static dev.ghostline.examples.blaster.rules.WeaponKind.BORE_HEIGHT;
import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.graphics.Color;
import dev.ghostline.examples.blaster.rules.WeaponKind;
import java.util.Map;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Draws a weapon as a few boxes. It points along -z, and its grip is at the origin. */
final class WeaponModel {
  /** A body, a barrel in front of it, and something that tells it from the others. */
  private record Shape(
      float girth,
      float back,
      float front,
      float bore,
      float extraY,
      float extraHeight,
      float extraLength) {}

  private static final Map<WeaponKind, Shape> SHAPES =
      Map.of(
          WeaponKind.PISTOL, new Shape(0.04f, 0.04f, 0.17f, 0.02f, 0.03f, 0.012f, 0.02f),
          WeaponKind.SMG, new Shape(0.055f, 0.1f, 0.28f, 0.025f, -0.11f, 0.17f, 0.04f),
          WeaponKind.SNIPER, new Shape(0.05f, 0.25f, 0.35f, 0.022f, 0.06f, 0.045f, 0.26f),
          WeaponKind.SHOTGUN, new Shape(0.06f, 0.22f, 0.2f, 0.045f, -0.045f, 0.04f, 0.3f),
          WeaponKind.ASSAULT_RIFLE, new Shape(0.06f, 0.22f, 0.38f, 0.025f, -0.09f, 0.13f, 0.08f),
          WeaponKind.ROCKET_LAUNCHER, new Shape(0.1f, 0.3f, 0.55f, 0.14f, 0.07f, 0.04f, 0.05f),
          WeaponKind.GRENADE_LAUNCHER,
              new Shape(0.075f, 0.15f, 0.22f, 0.085f, -0.07f, 0.12f, 0.16f));

  private final Boxes boxes;
  private final Vector3f center = new Vector3f();

  WeaponModel(Boxes boxes) {
    this.boxes = boxes;
  }

  void draw(WeaponKind kind, Vector3fc grip, Quaternionfc aim, Color color) {
    Shape shape = requireNonNull(SHAPES.get(kind));
    piece(grip, aim, 0, 0, 0.035f, 0.12f, 0.05f, Palette.STEEL);
    piece(
        grip,
        aim,
        BORE_HEIGHT,
        (shape.back() - shape.front()) / 2,
        shape.girth(),
        shape.girth() * 1.2f,
        shape.back() + shape.front(),
        color);
    piece(
        grip,
        aim,
        BORE_HEIGHT,
        -(shape.front() + kind.length()) / 2,
        shape.bore(),
        shape.bore(),
        kind.length() - shape.front(),
        Palette.STEEL);
    piece(
        grip,
        aim,
        BORE_HEIGHT + shape.extraY(),
        -0.14f,
        shape.girth() * 0.7f,
        shape.extraHeight(),
        shape.extraLength(),
        Palette.STEEL);
  }

  private void piece(
      Vector3fc grip,
      Quaternionfc aim,
      float y,
      float z,
      float width,
      float height,
      float length,
      Color color) {
    boxes.draw(
        center.set(0, y, z).rotate(aim).add(grip),
        aim,
        width,
        height,
        length,
        color,
        Boxes.Finish.LIT);
  }
}
