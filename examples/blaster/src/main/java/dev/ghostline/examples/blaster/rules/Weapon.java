package dev.ghostline.examples.blaster.rules;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.gameplay.prediction.PredictedInt;
import dev.ghostline.net.Registration;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A weapon, in someone's slot or on the ground. Its holder owns it, and predicts its magazine. */
@NetClass
public class Weapon extends Actor {
  private static final double SECONDS_ON_THE_GROUND = 15;

  public final PredictedInt magazine = addComponent(PredictedInt.class);

  @Replicated WeaponKind kind = WeaponKind.PISTOL;

  /** The client goes by its own copy, which a cheat may overwrite. */
  @Replicated int fireDelay;

  /** Where it lies, or null while it is held. */
  @Replicated
  @Quantized(min = -64, max = 64, precision = 0.02)
  @Nullable Vector3f place;

  private @Nullable Registration decay;

  Weapon() {}

  /** Spawns a loaded one, for a fighter or at a place. */
  static Weapon spawn(World world, WeaponKind kind, @Nullable Vector3f place) {
    return world.spawn(
        Weapon.class,
        null,
        weapon -> {
          weapon.kind = kind;
          weapon.fireDelay = kind.trigger.delay();
          weapon.place = place;
          weapon.magazine.set(kind.magazine.size());
        });
  }

  /** Which of the seven it is. */
  public WeaponKind kind() {
    return kind;
  }

  /** Where it lies, or null while it is held. */
  public @Nullable Vector3fc place() {
    return place;
  }

  void giveTo(Fighter fighter) {
    setOwner(fighter);
    place = null;
    if (decay != null) {
      decay.remove();
    }
  }

  void dropAt(Vector3fc point) {
    setOwner(null);
    place = Level.of(world()).groundBelow(point);
    decay = after(SECONDS_ON_THE_GROUND, this::destroy);
  }
}
