package dev.ghostline.gameplay.internal;

import dev.ghostline.Timing;
import org.joml.Vector3f;

/**
 * The path of a predicted spawn's stand-in, on which the server's copy goes on from where that was
 * drawn. The copy's own track is a round trip and the view's delay behind. So it is drawn on the
 * stand-in's path at a lower speed until the track has caught up, and never leaves the path that it
 * really takes, as it would if it were merely shifted.
 */
public final class HeadStart {
  /** Giving up a lead over three times its length keeps two thirds of the speed. */
  private static final double LEADS_TO_CATCH_UP = 3;

  /** The gap between the two paths closes at up to this share of the stand-in's mean speed. */
  private static final double GLIDE_SPEED_SHARE = 0.4;

  private static final double LONGEST_GLIDE_SECONDS = 1.5;

  /** The stand-in may not have moved yet in the frame that is drawn. */
  private static final double MOST_AHEAD_SECONDS = 0.05;

  /** How long a copy must outlive a stand-in that ended by itself, to be shown after all. */
  private static final double OUTLIVED_SECONDS = 0.1;

  private final Timeline path = new Timeline(Placement.CHANNELS);
  private final Placement scratch = new Placement();
  private final Timing timing;
  private final double spawnedAt;

  /** The stand-in's age when it ended by itself, if that was before the copy came. */
  private double endedAtAge = Double.NaN;

  private double takenOverAt = Double.NaN;
  private double firstLead = Double.NaN;

  /** How long the gap between the two paths needs to close; NaN until that has been seen. */
  private double glideSeconds = Double.NaN;

  private final Vector3f lastPosition = new Vector3f();
  private double wayLength;

  public HeadStart(Timing timing) {
    this.timing = timing;
    spawnedAt = timing.localTime();
  }

  public double age() {
    return timing.localTime() - spawnedAt;
  }

  public void record(Placement place) {
    wayLength += path.isEmpty() ? 0 : lastPosition.distance(place.position);
    lastPosition.set(place.position);
    place.addTo(path, age(), false);
  }

  /** The server's copy has come. */
  public void takeOver(boolean standInHasEnded) {
    takenOverAt = timing.localTime();
    endedAtAge = standInHasEnded ? path.newestTime() : Double.NaN;
  }

  /** Whether the stand-in has played the whole part of a copy that is only this old. */
  public boolean hasPlayed(double copyAge) {
    return copyAge < endedAtAge + OUTLIVED_SECONDS;
  }

  /** Whether the stand-in's path is still needed. */
  public boolean isInUse() {
    return Double.isNaN(endedAtAge) && (!(shareGivenUp() >= 1) || shareGlided() < 1);
  }

  /** How much later than its track the copy is drawn, given its age on that. */
  public double lead(double copyAge) {
    if (Double.isNaN(firstLead)) {
      // A server may be wrong about when its copy began, and the path is not kept for long.
      firstLead = Math.max(1e-3, Math.min(1, age() - copyAge));
    }
    return isInUse() ? firstLead * Math.max(0, 1 - shareGivenUp()) : 0;
  }

  private double shareGivenUp() {
    return (timing.localTime() - takenOverAt) / (LEADS_TO_CATCH_UP * firstLead);
  }

  private double shareGlided() {
    return (timing.localTime() - takenOverAt) / glideSeconds;
  }

  private double secondsToClose(float gap) {
    double seconds = wayLength > 0 ? gap * age() / (GLIDE_SPEED_SHARE * wayLength) : 0;
    return Math.max(LEADS_TO_CATCH_UP * firstLead, Math.min(LONGEST_GLIDE_SECONDS, seconds));
  }

  /** Moves a place of the copy's track ahead. What the two paths differ by comes in gradually. */
  public void advance(double copyAge, Placement place) {
    double lead = lead(copyAge);
    path.seek(copyAge, 0);
    scratch.readFrom(path);
    if (Double.isNaN(glideSeconds)) {
      glideSeconds = secondsToClose(place.position.distance(scratch.position));
    }
    float share = (float) Math.min(1, shareGlided());
    place.position.sub(scratch.position).mul(share);
    place.rotation.mul(scratch.rotation.conjugate());
    place.rotation.nlerp(scratch.rotation.identity(), 1 - share);
    path.seek(
        copyAge + lead, age() - path.newestTime() < MOST_AHEAD_SECONDS ? MOST_AHEAD_SECONDS : 0);
    scratch.readFrom(path);
    place.position.add(scratch.position);
    place.rotation.mul(scratch.rotation);
  }
}
