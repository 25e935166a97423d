package dev.ghostline.gameplay.internal;

import org.joml.Vector3f;

/**
 * The path that a transform's updates describe. A client draws it, and the server builds the same
 * from the updates that it sent, to judge shots by.
 */
public final class Track {
  /** A sample creeps if it is this few steps from the last, and turned by under half a degree. */
  private static final float CREEP_STEPS = 3;

  private static final float CREEP_COSINE = 0.99999f;

  private final Timeline line = new Timeline(Placement.CHANNELS);
  private final ExtraDelay extraDelay = new ExtraDelay();
  private final Placement newest = new Placement();
  private final Placement arrived = new Placement();
  private boolean moving;
  private boolean brisk;
  private int teleports;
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

  public double jumpedAt() {
    return line.jumpedAt();
  }

  /** Whether {@link #extraDelayAt} can be other than 0. */
  public boolean hasExtraDelay() {
    return extraDelay.hasBeenSet();
  }

  public double extraDelayAt(double viewTime) {
    return extraDelay.at(viewTime);
  }

  /** Takes an update. One that says nothing new changes nothing. */
  public void add(SentTransform sent, int teleportCount, double updateTime, double tickSeconds) {
    extraDelay.follow(sent);
    double time = sent.sampledAt(updateTime);
    sent.read(arrived);
    if (line.isEmpty()) {
      begin(sent, time, updateTime, tickSeconds);
    } else if (teleportCount != teleports || !arrived.sameAs(newest)) {
      extend(sent, time, updateTime, tickSeconds, teleportCount != teleports);
    } else if (sent.isMoving()) {
      // It moved by less than a step of the wire.
      line.holdUntil(time);
    }
    brisk =
        arrived.position.distance(newest.position) * sent.stepsPerUnit() > CREEP_STEPS
            || Math.abs(arrived.rotation.dot(newest.rotation)) < CREEP_COSINE;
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
    arrived.addTo(line, time, false);
  }

  private void extend(
      SentTransform sent, double time, double updateTime, double tickSeconds, boolean jump) {
    if (!sent.isMoving() && !moving && time <= line.newestTime()) {
      // The server's actors did not tick, so nothing dated this move.
      line.holdUntil(updateTime - tickSeconds);
      arrived.addTo(line, updateTime, jump);
      return;
    }
    if (!moving && sent.startedAt() < time) {
      line.holdUntil(sent.startedAt());
    }
    arrived.addTo(line, time, jump);
  }

  /** Finds the place at a time. One that rests or only creeps never runs on. */
  public void sample(double time, double mostAhead, Placement into) {
    line.seek(time, expectsMore() ? mostAhead : 0);
    into.readFrom(line);
  }

  /** The velocity at the time last sampled. */
  public void velocity(Vector3f into) {
    into.set(line.rate(0), line.rate(1), line.rate(2));
  }
}
