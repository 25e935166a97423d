package dev.ghostline.gameplay.prediction;

import dev.ghostline.PlayerController;
import dev.ghostline.World;
import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.ServerView;
import dev.ghostline.gameplay.internal.TransformCore;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link PredictedMovement}'s {@code step} and {@code onInput} can ask about the step that
 * is running. The answers are the same on the owner and on the server. Game thread.
 */
public final class Steps {
  /** Beyond the round trip: the longest view buffer, jitter, and the wait in the server's queue. */
  private static final double VIEW_SLACK_SECONDS = 0.35;

  /** The past of a transform is not kept for much longer. */
  private static final double OLDEST_VIEW_SECONDS = 1;

  /** Velocities are measured over this long. */
  private static final float MOMENT_SECONDS = 0.05f;

  private final PredictedMovement<?, ?> movement;
  private final ServerView serverView = new ServerView();
  private final Placement ground = new Placement();

  int number;
  boolean isRunning;

  /** Whether it is the game's {@code step} itself that runs, and not {@code onInput}. */
  boolean isInStep;

  boolean isResimulated;
  float tolerance;
  private double viewTime;
  private double lastClaim;

  Steps(PredictedMovement<?, ?> movement) {
    this.movement = movement;
    // Neither a ground's place nor an engine's contacts are the same to the last bit on both ends.
    tolerance = movement instanceof Grounded || movement instanceof Pushing ? 0.01f : 0;
  }

  /** The one object of a movement. Its constructor may ask. */
  public static Steps of(PredictedMovement<?, ?> movement) {
    return movement.steps;
  }

  /**
   * The number of the step's input. It rises by one with each, and wraps. While the server steps
   * with no input from a player, it stands.
   */
  public int number() {
    return number;
  }

  /** Whether the owner has taken this step before, and takes it again after a correction. */
  public boolean isResimulated() {
    return isResimulated;
  }

  /**
   * Sets by how much the server's state may put the pawn, or a body that it predicts, elsewhere
   * before that is a correction. A turn counts as the way of a point at a distance of 1. A smaller
   * difference is taken over quietly, within a quarter second. The default is 0, and 0.01 for a
   * pawn that is {@link Grounded} or {@link Pushing}.
   */
  public void setTolerance(float distance) {
    if (!(distance >= 0 && Float.isFinite(distance))) {
      throw new IllegalArgumentException("The tolerance cannot be " + distance);
    }
    tolerance = distance;
  }

  /**
   * Turns a point along a transform's axes into one in the world, and returns it. The transform is
   * taken where the owner saw it when they gave this input.
   */
  public Vector3f toWorld(NetTransform transform, Vector3f point) {
    find(transform, 0);
    return point.rotate(ground.rotation).add(ground.position);
  }

  /** The inverse of {@link #toWorld}. */
  public Vector3f toLocal(NetTransform transform, Vector3f point) {
    find(transform, 0);
    return point.sub(ground.position).rotate(ground.rotation.conjugate());
  }

  /** Writes how a transform is turned, as for {@link #toWorld}, and returns {@code into}. */
  public Quaternionf rotationOf(NetTransform transform, Quaternionf into) {
    find(transform, 0);
    return into.set(ground.rotation);
  }

  /** The same for its velocity, which a pawn may take along as it jumps off. */
  public Vector3f velocityOf(NetTransform transform, Vector3f into) {
    find(transform, 0);
    into.set(ground.position);
    find(transform, MOMENT_SECONDS);
    return into.sub(ground.position).div(MOMENT_SECONDS);
  }

  private void find(NetTransform transform, double secondsEarlier) {
    World world = movement.world();
    TransformCore core = TransformCore.of(transform);
    double time = (isRunning ? viewTime : ViewClock.of(world).time()) - secondsEarlier;
    if (world.isClient()) {
      core.findDrawn(time, ground);
    } else {
      serverView
          .of(movement.owningPlayer(), world.serverTime() - OLDEST_VIEW_SECONDS)
          .find(core, time, ground);
    }
    ground.rotation.normalize();
  }

  void beginOnOwner(int step, double shownTime, boolean replay) {
    number = step;
    viewTime = shownTime;
    isResimulated = replay;
    isRunning = true;
  }

  /**
   * An owner's view time is a claim. It may not go back, or lie further back than their line
   * explains.
   */
  void beginOnServer(int step, double claimedTime, @Nullable PlayerController player) {
    double now = movement.world().serverTime();
    double oldest =
        player == null
            ? 0
            : Math.min(OLDEST_VIEW_SECONDS, player.minRoundTrip() + VIEW_SLACK_SECONDS);
    number = step;
    // A step with no player is in the present, which must not hold back the next with one.
    viewTime =
        Math.max(
            now - oldest, Math.min(now, player == null ? now : Math.max(lastClaim, claimedTime)));
    lastClaim = player == null ? lastClaim : viewTime;
    isRunning = true;
  }

  void end() {
    isRunning = false;
    isResimulated = false;
  }
}
