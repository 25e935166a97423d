package dev.ghostline.bench.game;

import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.WireName;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.rewind.Rewind;
import java.util.List;

/**
 * The game before and after a patch that touches every figure, so that no row serves both builds.
 * Each walker's stamina changes in every tick, and is converted to the older range and precision.
 * The release has no such builds, so it is compiled without this file.
 */
public final class PatchedGame {
  private static final Schema OLDER = schemaOf(OldWalker.class, OldSoldier.class);
  private static final Schema PRESENT = schemaOf(NewWalker.class, NewSoldier.class);

  private PatchedGame() {}

  private static Schema schemaOf(Class<?> walker, Class<?> soldier) {
    return Schema.of(walker, soldier, Soldier.Legs.class, NetTransform.class, Rewind.class);
  }

  /** A match of the present build on a server that accepts no other. */
  public static Match withNoOlderClient(float side) {
    return new Match(side, server -> {}, castFor(List.of(PRESENT)));
  }

  /** The same match, in which every second client has the older build. */
  public static Match withHalfOlder(float side) {
    return new Match(
        side, server -> server.alsoAccept(OLDER.describe()), castFor(List.of(PRESENT, OLDER)));
  }

  private static Match.Cast castFor(List<Schema> schemas) {
    return new Match.Cast(NewWalker.class, NewSoldier.class, schemas);
  }

  @NetClass
  @WireName("game.Walker")
  static class OldWalker extends Walker {
    @Replicated
    @Quantized(min = 0, max = 100, precision = 0.1)
    float stamina;
  }

  @NetClass
  @WireName("game.Walker")
  static class NewWalker extends Walker {
    @Replicated int armour;

    @Replicated
    @Quantized(min = 0, max = 200, precision = 0.05)
    float stamina;

    @Override
    protected void tick(float seconds) {
      super.tick(seconds);
      if (hasAuthority()) {
        stamina = (stamina + 5 * seconds) % 100;
      }
    }
  }

  @NetClass
  @WireName("game.Soldier")
  abstract static class OldSoldier extends Soldier {}

  @NetClass
  @WireName("game.Soldier")
  abstract static class NewSoldier extends Soldier {
    @Replicated int armour;
  }
}
