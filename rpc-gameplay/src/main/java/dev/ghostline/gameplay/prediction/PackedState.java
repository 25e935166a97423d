package dev.ghostline.gameplay.prediction;

import dev.ghostline.ActorComponent;
import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.TransformCore;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.spi.Packer;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * The state of a pawn or a body. It is packed and unpacked before use, so that the owner and the
 * server go on from exactly the same values.
 */
final class PackedState<S> {
  /** How a predicted state compares with the server's. */
  enum Match {
    SAME,
    NEAR,
    WRONG;

    Match worse(Match other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  /** The game's {@code locate}. */
  interface Locator<S> {
    void locate(S state, Vector3f position, Quaternionf rotation);
  }

  /** The state as integers. */
  final long[] packed;

  private final Packer<S> packer;
  private final Locator<S> locator;
  private final @Nullable Grounded<S> grounded;
  private final Placement one = new Placement();
  private final Placement other = new Placement();
  private final long[] spare;
  private S state;
  private boolean isUnpacked = true;
  private @Nullable S scratch;
  private @Nullable NetTransform restoredGround;
  private boolean hasRestoredGround;

  /** {@code typeArgument} is the position of {@code S} among those of the component's base. */
  @SuppressWarnings("unchecked") // Grounded asks for the component's own S.
  PackedState(ActorComponent component, int typeArgument, S initial, Locator<S> locator) {
    this.locator = locator;
    grounded = component instanceof Grounded<?> ? (Grounded<S>) component : null;
    packer = Packer.of(component, typeArgument, false);
    requireAtMost(Snapshot.MOST_VALUES, packer, "A state");
    packed = new long[packer.size()];
    spare = new long[packer.size()];
    packer.pack(initial, packed, 0);
    state = packer.unpack(packed, 0, null);
  }

  static void requireAtMost(int most, Packer<?> packer, String what) {
    if (packer.size() > most) {
      throw new IllegalArgumentException(
          what + " may hold " + most + " values, but this one has " + packer.size());
    }
  }

  S get() {
    return state;
  }

  void set(S value) {
    packer.pack(value, packed, 0);
    state = packer.unpack(packed, 0, state);
  }

  @Nullable NetTransform ground() {
    return grounded == null ? null : grounded.groundOf(state);
  }

  /** Whether this end has the ground that the server's state is relative to. */
  boolean hasGroundIn(Snapshot servers) {
    scratch = packer.unpack(servers.slots, 0, scratch);
    NetTransform ground = grounded == null ? null : grounded.groundOf(scratch);
    return ground != null && !ground.isDestroyed();
  }

  /**
   * A placed actor's save leaves out a ground that is still its level's, and then this is not
   * called.
   */
  void restoreGround(@Nullable NetTransform ground) {
    restoredGround = ground;
    hasRestoredGround = true;
  }

  /** A saved state, on the ground that was saved with it. */
  S restored(S saved) {
    NetTransform ground = hasRestoredGround ? restoredGround : ground();
    restoredGround = null;
    hasRestoredGround = false;
    return grounded == null ? saved : grounded.restoredOn(ground, saved);
  }

  /** Packs a value without taking it for the state. The array is reused. */
  long[] packOnly(S value) {
    packer.pack(value, spare, 0);
    // A mutable state may have been written into, and must not pass for what was last packed.
    isUnpacked = false;
    return spare;
  }

  /** Throws if no state packs to these integers. */
  void check(long[] slots) {
    scratch = packer.unpack(slots, 0, scratch);
  }

  void load(long[] from, int offset) {
    if (!isUnpacked || !StepHistory.holds(from, offset, packed, packed.length)) {
      isUnpacked = true;
      System.arraycopy(from, offset, packed, 0, packed.length);
      state = packer.unpack(packed, 0, state);
    }
  }

  void copyTo(Snapshot snapshot) {
    System.arraycopy(packed, 0, snapshot.slots, 0, packed.length);
  }

  /** Writes its place, and returns the ground that this is relative to. */
  @Nullable TransformCore locate(Placement into) {
    return locate(state, into);
  }

  private @Nullable TransformCore locate(S value, Placement into) {
    locator.locate(value, into.position, into.rotation);
    NetTransform ground = grounded == null ? null : grounded.groundOf(value);
    return ground == null ? null : TransformCore.of(ground);
  }

  Match compare(StepHistory history, int step, Snapshot servers, float tolerance) {
    if (history.hasState(step, servers.slots)) {
      return Match.SAME;
    }
    if (tolerance == 0) {
      return Match.WRONG;
    }
    scratch = packer.unpack(history.states, history.stateAt(step), scratch);
    TransformCore ground = locate(scratch, one);
    scratch = packer.unpack(servers.slots, 0, scratch);
    return ground == locate(scratch, other)
            && one.position.distance(other.position) <= tolerance
            && angleBetween(one.rotation, other.rotation) <= tolerance
        ? Match.NEAR
        : Match.WRONG;
  }

  /** By the sine of half of it, which unlike the cosine is precise for a small angle. */
  private static float angleBetween(Quaternionf from, Quaternionf to) {
    Quaternionf turn = from.normalize().conjugate().mul(to.normalize());
    return 2 * Vector3f.length(turn.x, turn.y, turn.z);
  }
}
