package dev.ghostline.examples.blaster.rules;

import dev.ghostline.Audience;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.gameplay.match.GameState;
import java.util.List;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** What every player knows of the match, and the news that goes to them all. */
@NetClass
public abstract class BlasterGame extends GameState {
  @Replicated int lobbySize;

  BlasterGame() {}

  /** The match of a world, or null if a client has not been sent it yet. */
  public static @Nullable BlasterGame of(World world) {
    List<BlasterGame> games = world.actors(BlasterGame.class);
    return games.isEmpty() ? null : games.get(0);
  }

  /** How many players the lobby waits for. */
  public int lobbySize() {
    return lobbySize;
  }

  /** The player whose client this is. */
  public @Nullable BlasterPlayer me() {
    return (BlasterPlayer) localPlayer();
  }

  @NetMulticast(reliable = true, postAttached = false)
  abstract void multicastAnnounce(String text);

  void multicastAnnounce_Implementation(String text) {
    if (world().isClient()) {
      world().service(Effects.class).announced(text);
    }
  }

  @NetMulticast(reliable = true, postAttached = false)
  abstract void multicastElimination(
      @Nullable BlasterPlayer attacker, BlasterPlayer victim, WeaponKind weapon);

  void multicastElimination_Implementation(
      @Nullable BlasterPlayer attacker, BlasterPlayer victim, WeaponKind weapon) {
    if (world().isClient()) {
      world().service(Effects.class).eliminated(attacker, victim, weapon);
    }
  }

  @NetMulticast(reliable = true, postAttached = false)
  abstract void multicastExplosion(
      Audience audience,
      @Nullable BlasterPlayer shooter,
      @Quantized(min = 0, max = Shot.SERIALS - 1) int serial,
      @Quantized(min = -64, max = 64, precision = 0.05) Vector3f point,
      @Quantized(min = 0, max = 15, precision = 0.5) float radius);

  void multicastExplosion_Implementation(
      @Nullable BlasterPlayer shooter, int serial, Vector3f point, float radius) {
    if (!world().isClient()) {
      return;
    }
    world().service(Effects.class).exploded(point, radius);
    for (Projectile projectile : world().actors(Projectile.class)) {
      if (projectile.isCopyOf(shooter, serial)) {
        projectile.destroy();
      }
    }
  }
}
