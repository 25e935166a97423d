package dev.ghostline.gameplay.internal;

import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * The path that a transform's updates describe. A client draws it, and the server builds the same
 * from the updates that it sent, to judge shots by.
 */
public final class Track {
  /** A sample creeps if it is this few steps from the last, and turned by under half a degree. */
  private static final float CREEP_STEPS = 3;

  private static final float CREEP_COSINE = 0.99999f;

  /** By how many steps the rounding of two samples can lengthen the way between them. */
  private static final float ROUNDING_STEPS = (float) Math.sqrt(3);

  private final Timeline line = new Timeline(Placement.CHANNELS);
  private final ExtraDelay extraDelay = new ExtraDelay();
  private final Placement newest = new Placement();
  private @Nullable Parents parents;
  private boolean moving;
  private boolean brisk;

  /** The share of its last speed that rounding cannot explain. */
  private float sureShare = 1;

  private int teleports;
  private double teleportedAt = Double.NEGATIVE_INFINITY;
  private double beginsAt;

  public boolean isEmpty() {
    return line.isEmpty();
  }

  /** Forgets the path, so that the next update is simply there. */
  public void clear() {
    line.clear();
  }

  /** Whether another sample is due. One that only creeps may not change on the wire for a while. */
  public boolean expectsMore() {
    return moving && brisk;
  }

  /** The time of its first place. */
  public double beginsAt() {
    return beginsAt;
  }

  public double newestTime() {
    return line.newestTime();
  }

  /**
   * When it is at its last place, given when its actor ended. One that was moving does not wait
   * there.
   */
  public double endBy(double endedAt) {
    return moving ? Math.min(endedAt, line.newestTime()) : endedAt;
  }

  /** The time of the last jump up to a time, as far as it remembers. */
  public double jumpBefore(double time) {
    return line.jumpBefore(time);
  }

  public double jumpedAt() {
    return line.jumpedAt();
  }

  /**
   * The time of its last teleport. A change of parent that glides is a jump, but not one of these.
   */
  public double teleportedAt() {
    return teleportedAt;
  }

  /** Whether {@link #extraDelayAt} can be other than 0. */
  public boolean hasExtraDelay() {
    return extraDelay.hasBeenSet();
  }

  public double extraDelayAt(double viewTime) {
    return extraDelay.at(viewTime);
  }

  /**
   * Takes an update. One that says nothing new changes nothing.
   *
   * @param parent what its place is relative to, or null for the world
   * @param arrived scratch
   */
  public void add(
      SentTransform sent,
      @Nullable TransformCore parent,
      int teleportCount,
      double updateTime,
      double tickSeconds,
      Placement arrived) {
    if (parents == null && parent != null) {
      parents = new Parents(this);
    }
    extraDelay.follow(sent, updateTime);
    double time = sent.sampledAt(updateTime);
    sent.read(arrived);
    if (line.isEmpty()) {
      begin(sent, time, updateTime, tickSeconds);
      arrived.addTo(line, time, false);
      if (parents != null) {
        parents.reset(parent);
      }
    } else if (parents != null && parent != parents.newest()) {
      time = time > line.newestTime() ? time : updateTime;
      time = Math.max(time, line.newestTime() + 2 * Parents.SWITCH_SECONDS);
      // It went on as before until then.
      sample(time, 2 * tickSeconds + sent.interval(), newest);
      newest.addTo(line, time - Parents.SWITCH_SECONDS, false);
      arrived.addTo(line, time, true);
      parents.add(parent, time, /* glides= */ teleportCount == teleports);
      newest.set(arrived);
    } else if (teleportCount != teleports || !arrived.sameAs(newest)) {
      arrived.addTo(
          line, holdBefore(sent, time, updateTime, tickSeconds), teleportCount != teleports);
    } else if (sent.isMoving()) {
      // It moved by less than a step of the wire.
      line.holdUntil(time);
    }
    float steps = arrived.position.distance(newest.position) * sent.stepsPerUnit();
    sureShare = steps > CREEP_STEPS ? 1 - ROUNDING_STEPS / steps : 1;
    teleportedAt = teleportCount == teleports ? teleportedAt : line.jumpedAt();
    brisk = steps > CREEP_STEPS || Math.abs(arrived.rotation.dot(newest.rotation)) < CREEP_COSINE;
    newest.set(arrived);
    teleports = teleportCount;
    moving = sent.isMoving();
  }

  private void begin(SentTransform sent, double time, double updateTime, double tickSeconds) {
    beginsAt = sent.isMoving() ? time : updateTime;
    if (sent.hasOrigin() && sent.isMoving() && time - sent.startedAt() < 2 * tickSeconds) {
      beginsAt = Math.min(time, sent.startedAt());
      sent.readOrigin(newest);
      newest.addTo(line, beginsAt, true);
    }
  }

  /** Adds the rest that came before a new place, if any, and returns the time of that place. */
  private double holdBefore(
      SentTransform sent, double time, double updateTime, double tickSeconds) {
    if (!sent.isMoving() && !moving && time <= line.newestTime()) {
      // The server's actors did not tick, so nothing dated this move.
      line.holdUntil(updateTime - tickSeconds);
      return updateTime;
    }
    if (!moving && sent.startedAt() < time) {
      line.holdUntil(sent.startedAt());
    }
    return time;
  }

  /** Finds the place at a time. One that rests or only creeps never runs on. */
  public void sample(double time, double mostAhead, Placement into) {
    line.seek(time, expectsMore() ? sureShare * mostAhead : 0);
    into.readFrom(line);
  }

  /** What its sample of a time is relative to, or null for the world. */
  public @Nullable TransformCore parentAt(double time) {
    return parents == null ? null : parents.at(time);
  }

  /** Whether the place at a time is not simply its sample, because of a parent. */
  public boolean needsParentsAt(double time) {
    return parents != null && parents.matterAt(time);
  }

  /** Finds the place in the world at a time, with its parents as they are at a view time. */
  public void find(double time, double viewTime, double mostAhead, View view, Placement into) {
    if (parents == null) {
      sample(time, mostAhead, into);
    } else {
      parents.find(time, viewTime, mostAhead, view, into);
    }
  }

  /** The velocity at the time last sampled. */
  public void velocity(Vector3f into) {
    into.set(line.rate(0), line.rate(1), line.rate(2));
  }
}
