package dev.ghostline.examples.blaster.rules;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.match.GameState;
import dev.ghostline.gameplay.match.Phase;
import dev.ghostline.gameplay.prediction.PredictedInt;
import dev.ghostline.gameplay.rewind.HitBoxes;
import java.util.EnumMap;
import java.util.Map;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** A player's pawn, for one life. Its components do the work. */
@NetClass
public class Fighter extends Actor {
  /** How far above the feet shots start, in meters. */
  public static final float EYE_HEIGHT = 1.64f;

  /** The walls are 24 m out, and a shot can start no further out than this. */
  private static final double RANGE = 32;

  final Movement movement = addComponent(Movement.class);
  public final NetTransform transform = addComponent(NetTransform.class);
  public final Vitals vitals = addComponent(Vitals.class);
  public final Buffs buffs = addComponent(Buffs.class);
  public final Inventory inventory = addComponent(Inventory.class);
  public final Combat combat = addComponent(Combat.class);
  public final Figure figure = addComponent(Figure.class);
  final Hands hands = new Hands(this);
  final Map<WeaponKind, PredictedInt> carried = new EnumMap<>(WeaponKind.class);

  @Replicated @Nullable BlasterPlayer player;

  /** On the server. */
  @Nullable HitBoxes hitBoxes;

  Fighter() {
    transform.setRange(RANGE);
    for (WeaponKind kind : WeaponKind.values()) {
      PredictedInt count = addComponent(PredictedInt.class);
      count.setRange(0, kind.magazine.mostCarried());
      count.set(kind.magazine.mostCarried() / 2);
      carried.put(kind, count);
    }
  }

  /** Whose it is. A client that has just joined may not know yet. */
  public @Nullable BlasterPlayer player() {
    return player;
  }

  /** The rounds that it carries outside of any magazine. Only its owner and the server know. */
  public PredictedInt carried(WeaponKind kind) {
    return requireNonNull(carried.get(kind));
  }

  /** Writes where its eyes are, and returns {@code into}. */
  public Vector3f eye(Vector3f into) {
    return into.set(transform.position()).add(0, EYE_HEIGHT, 0);
  }

  /** Whether it is alive, in a match that is under way. */
  public boolean canFight() {
    GameState game = player == null ? null : player.game();
    return vitals.isAlive() && game != null && game.phase() == Phase.IN_PROGRESS;
  }

  /** How often its owner's prediction has been wrong. */
  public int corrections() {
    return movement.corrections();
  }

  /** Takes the controls away, on the server. */
  void freeze() {
    movement.setState(movement.state().freeze());
  }
}
