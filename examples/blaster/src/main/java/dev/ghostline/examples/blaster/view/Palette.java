package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.graphics.Color;
import dev.ghostline.examples.blaster.rules.BlasterPlayer;
import dev.ghostline.examples.blaster.rules.Pickup;
import dev.ghostline.examples.blaster.rules.Rules;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Every colour. */
final class Palette {
  static final Color SKY = Color.valueOf("a9c8e0");
  static final Color FLOOR = Color.valueOf("66717d");
  static final Color WALL = Color.valueOf("93a0ad");
  static final Color CRATE = Color.valueOf("b8a98e");
  static final Color SHADOW = Color.valueOf("00000045");
  static final Color SUIT = Color.valueOf("39404d");
  static final Color SKIN = Color.valueOf("e9c9a6");
  static final Color STEEL = Color.valueOf("2b2f36");
  static final Color WEAPON_HELD = Color.valueOf("6d7886");
  static final Color WEAPON_ON_GROUND = Color.valueOf("c07bff");
  static final Color WEAPON_SECONDARY = Color.valueOf("ffb86b");
  static final Color FIRE = Color.valueOf("ffdd77");
  static final Color BLAST = Color.valueOf("ff7a2e");
  static final Color DUST = Color.valueOf("dde3e8");
  static final Color HEALTH = Color.valueOf("5be37d");
  static final Color SHIELD = Color.valueOf("54b6ff");
  static final Color SPEED = Color.valueOf("ffe14d");
  static final Color JUMP = Color.valueOf("ffffff");
  static final Color AMMO = Color.valueOf("4de8d8");
  static final Color DANGER = Color.valueOf("ff6158");
  static final Color WOUND = Color.valueOf("ff202028");
  static final Color TEXT = Color.WHITE;
  static final Color DIM = Color.valueOf("cfd8e3");
  static final Color PANEL = Color.valueOf("10141cb0");
  static final Color CHOSEN = Color.valueOf("2f6fb8e0");

  private static final List<Color> PLAYERS =
      IntStream.range(0, Rules.MOST_PLAYERS)
          .mapToObj(i -> new Color(0, 0, 0, 1).fromHsv(i * 137.5f % 360, 0.5f, 1))
          .toList();

  private Palette() {}

  static Color of(@Nullable BlasterPlayer player) {
    return player == null ? DIM : PLAYERS.get(Math.floorMod(player.number(), PLAYERS.size()));
  }

  static Color of(Pickup.Kind kind) {
    return switch (kind) {
      case HEALTH -> HEALTH;
      case SHIELD -> SHIELD;
      case SPEED -> SPEED;
      case JUMP -> JUMP;
      case AMMO -> AMMO;
    };
  }
}
