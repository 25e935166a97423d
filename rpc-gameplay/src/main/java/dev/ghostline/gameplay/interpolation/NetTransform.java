package dev.ghostline.gameplay.interpolation;

import static java.util.Objects.requireNonNull;

import dev.ghostline.ActorComponent;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * An actor's position and rotation. The server sets them, which also places the actor for
 * relevancy, and clients read them as of the {@link ViewClock}. An owner's client may set them too,
 * and then sees its own. Game thread.
 *
 * <p>The vectors and quaternions that it returns are its own, and change with it.
 */
@NetClass
public final class NetTransform extends ActorComponent {
  /** Three of the position, then four of the rotation. */
  private static final int CHANNELS = 7;

  @Replicated
  @Quantized(min = -1e6, max = 1e6, precision = 0.002)
  final Vector3f sentPosition = new Vector3f();

  @Replicated final Quaternionf sentRotation = new Quaternionf();
  @Replicated int teleports;

  /** Tells a rest from a lost update, since neither brings any news. */
  @Replicated boolean moving;

  private final Vector3f position = new Vector3f();
  private final Quaternionf rotation = new Quaternionf();
  private final Vector3f velocity = new Vector3f();
  private final Vector3f lastTickPosition = new Vector3f();
  private final Quaternionf scratch = new Quaternionf();
  private @Nullable Timeline timeline;
  private @Nullable ViewClock clock;
  private double maxExtrapolation = 0.1;
  private double movedAt = Double.NaN;
  private double sampledAt = Double.NaN;
  private int teleportsSeen;
  private boolean movedBetweenTicks;
  private boolean setByOwner;
  private boolean begun;

  NetTransform() {}

  /** Where it is in this tick. */
  public Vector3fc position() {
    sample();
    return position;
  }

  /** How it is turned in this tick. */
  public Quaternionfc rotation() {
    sample();
    return rotation;
  }

  /** How fast {@link #position} changes, per second. Where it is set, as of its last tick. */
  public Vector3fc velocity() {
    sample();
    return velocity;
  }

  /** How often it has been teleported. A client counts one as it arrives, before it is shown. */
  public int teleports() {
    return teleports;
  }

  /** Sets for how long a client lets it run on when updates are late; 0.1 s by default. */
  public void setMaxExtrapolation(double seconds) {
    maxExtrapolation = Timeline.checkExtrapolation(seconds);
    if (timeline != null) {
      timeline.setMaxExtrapolation(seconds);
    }
  }

  /**
   * Moves it, on the server or before its actor's {@code beginPlay}. What an owner's client sets is
   * not sent, and is shown there until the owner changes.
   *
   * @throws IllegalStateException on any other client
   * @throws IllegalArgumentException if a value is not finite, or the rotation has no length
   */
  public void set(Vector3fc newPosition, Quaternionfc newRotation) {
    boolean isSource = !actor().hasBegunPlay() || hasAuthority();
    if (!isSource && !isLocallyOwned()) {
      throw new IllegalStateException("Only the server and the owner may move " + actor());
    }
    float turn = newRotation.lengthSquared();
    if (!newPosition.isFinite() || !(turn > 0 && Float.isFinite(turn))) {
      throw new IllegalArgumentException(
          actor() + " cannot be at " + newPosition + " with the rotation " + newRotation);
    }
    actor().setNetPosition(newPosition.x(), newPosition.y(), newPosition.z());
    adoptIfTornOff();
    setByOwner = !isSource;
    position.set(newPosition);
    rotation.set(newRotation);
    if (!begun) {
      lastTickPosition.set(position);
    }
    if (isSource && !(position.equals(sentPosition) && rotation.equals(sentRotation))) {
      sentPosition.set(position);
      sentRotation.set(rotation);
      moving = begun;
      movedAt = begun ? world().serverTime() : Double.NaN;
      movedBetweenTicks = begun && !world().isInTick();
    }
  }

  /** Moves it without turning it, as {@link #set} does. */
  public void setPosition(Vector3fc newPosition) {
    set(newPosition, rotation());
  }

  /** Turns it without moving it, as {@link #set} does. */
  public void setRotation(Quaternionfc newRotation) {
    set(position(), newRotation);
  }

  /** Moves it as {@link #set} does, but nobody sees it, or can hit it, on the way. */
  public void teleport(Vector3fc newPosition, Quaternionfc newRotation) {
    set(newPosition, newRotation);
    lastTickPosition.set(position);
    if (begun && hasAuthority()) {
      teleports++;
    }
  }

  @Override
  protected void beginPlay() {
    begun = true;
    if (hasAuthority()) {
      actor().setNetPosition(position.x, position.y, position.z);
    } else if (timeline == null) {
      onUpdated();
    }
  }

  @Override
  protected void tick(float seconds) {
    if (isInterpolated()) {
      return;
    }
    if (seconds > 0) {
      position.sub(lastTickPosition, velocity).div(seconds);
      lastTickPosition.set(position);
    }
    if (hasAuthority() && movedAt != world().serverTime() && !movedBetweenTicks) {
      moving = false;
    }
    movedBetweenTicks = false;
  }

  @Override
  protected void onOwnerChanged() {
    setByOwner &= isLocallyOwned();
  }

  @Override
  protected void onUpdated() {
    if (timeline == null) {
      timeline = new Timeline(CHANNELS);
      timeline.setMaxExtrapolation(maxExtrapolation);
    }
    clock = ViewClock.of(world());
    if (timeline.add(clock, actor().updateTime(), teleports != teleportsSeen, !moving)) {
      teleportsSeen = teleports;
      timeline.put(0, sentPosition.x);
      timeline.put(1, sentPosition.y);
      timeline.put(2, sentPosition.z);
      timeline.put(3, sentRotation.x);
      timeline.put(4, sentRotation.y);
      timeline.put(5, sentRotation.z);
      timeline.put(6, sentRotation.w);
      sampledAt = Double.NaN;
    }
  }

  /** Has a torn-off copy go on from the server's last place. */
  private void adoptIfTornOff() {
    if (timeline != null && hasAuthority()) {
      timeline = null;
      lastTickPosition.set(position.set(sentPosition));
      rotation.set(sentRotation);
    }
  }

  private boolean isInterpolated() {
    return !setByOwner && !hasAuthority();
  }

  private void sample() {
    adoptIfTornOff();
    Timeline line = timeline;
    if (line == null && !setByOwner) {
      // A client's first onRep methods run before this has heard of the update.
      position.set(sentPosition);
      rotation.set(sentRotation);
    }
    if (line == null || !isInterpolated() || sampledAt == world().serverTime()) {
      return;
    }
    sampledAt = world().serverTime();
    line.seek(requireNonNull(clock).time());
    position.set(line.value(0), line.value(1), line.value(2));
    velocity.set(line.rate(0), line.rate(1), line.rate(2));
    lastTickPosition.set(position);
    rotation.set(line.from(3), line.from(4), line.from(5), line.from(6));
    rotation.slerp(scratch.set(line.to(3), line.to(4), line.to(5), line.to(6)), line.blend());
    rotation.normalize();
  }
}
