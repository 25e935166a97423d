package dev.ghostline.gameplay.referee;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.joml.Vector3f;

/** One client, whose every frame is checked against promises 6 and 7 of the design. */
final class Spectator {
  static final float BOX_SIDE = 0.2f;

  /** The wire's steps, and the rounding of the times of starts and stops. */
  private static final double GRAIN = 0.004;

  private static final double GRAIN_SECONDS = 0.001;
  private static final double EXTRAPOLATION_SECONDS = 0.1;
  private static final double MOST_SPEED_RATIO = 1.5;

  /** A shot through the middle of what was drawn in one frame. */
  record Shot(Script target, double viewTime, double shownTime, Vector3f at, double slack) {}

  private record Frame(double localTime, double shownTime, Vector3f place) {}

  final NetClient client;
  final List<Shot> shots = new ArrayList<>();
  int framesChecked;
  int speedsChecked;

  private final Referee referee;
  private final ViewClock clock;
  private final Map<NetTransform, Script> scripts = new HashMap<>();
  private final Map<NetTransform, Frame> lastFrames = new HashMap<>();
  private double viewTime = Double.NEGATIVE_INFINITY;
  private double serverTime;

  Spectator(Referee referee, NetClient client) {
    this.referee = referee;
    this.client = client;
    clock = ViewClock.of(client.world());
    client
        .world()
        .onSpawn(
            Body.class,
            copy -> {
              scripts.put(copy.transform, referee.scriptOf(copy.netId()));
              copy.noteUpdate();
            });
  }

  /** With {@code calm}, nothing has disturbed this client's updates or clocks for a while. */
  void checkFrame(boolean calm) {
    assertThat(clock.time()).as("the view time").isGreaterThanOrEqualTo(viewTime);
    assertThat(client.world().serverTime())
        .as("the server time")
        .isGreaterThanOrEqualTo(serverTime);
    viewTime = clock.time();
    serverTime = client.world().serverTime();
    scripts.keySet().forEach(transform -> ((Body) transform.actor()).noteUpdate());
    for (NetTransform transform : clock.shown()) {
      if (scripts.containsKey(transform)) {
        check(transform, scripts.get(transform), calm);
      }
    }
  }

  private void check(NetTransform transform, Script script, boolean calm) {
    Frame frame =
        new Frame(
            client.world().timing().localTime(),
            transform.time(),
            new Vector3f(transform.position()));
    Frame last = lastFrames.put(transform, frame);
    List<Double> updates = ((Body) transform.actor()).updateTimes;

    framesChecked++;
    double time = frame.shownTime;
    // An update brings a sample that may be a step old, and an undated one may be a tick off.
    double blur = script.stepSeconds == 0 ? 0 : script.stepSeconds + referee.tickSeconds;
    double heardAt = updates.stream().filter(at -> at <= time).reduce(updates.get(0), Math::max);
    double nextAt = updates.stream().filter(at -> at > time + blur).findFirst().orElse(time);
    double from = Math.min(time, heardAt) - 2 * blur - GRAIN_SECONDS;
    double until = Math.max(time, nextAt) + blur + GRAIN_SECONDS;
    // A speed to run on at comes from the last three updates.
    double speedFrom = updates.get(Math.max(0, updates.indexOf(heardAt) - 2));
    checkPlace(script, frame, from, until, Math.min(from, speedFrom));
    boolean isPlain = script.stepSeconds == 0 && script.longestPeriod < referee.tickSeconds;
    if (calm
        && (isPlain
            || !(script.isSettling(time, updates.get(0))
                || script.isSettling(viewTime, updates.get(0))))) {
      double gap = referee.longestGap(script);
      checkTiming(script, frame, gap + blur);
      if (last != null) {
        checkSpeed(script, last, frame, gap + blur);
      }
      if (!transform.actor().isDestroyed()) {
        shots.add(new Shot(script, viewTime, time, frame.place, referee.aimSlack(script, time)));
      }
    }
  }

  /** On any line: near the path, but for what extrapolation and a cut corner explain. */
  private void checkPlace(Script script, Frame frame, double from, double until, double speedFrom) {
    RealPath path = script.path;
    double reach = script.longestPeriod + 0.25;
    double speed =
        script.gait == Script.Gait.PIECE
            ? Script.PIECE_SPEED
            : path.topSpeed(speedFrom - reach, until);
    // The updates' line spans a part of that time, and its ends are a corner off the whole's.
    double allowed = GRAIN + speed * EXTRAPOLATION_SECONDS + 2 * path.corner(from, until);
    double off = path.distance(frame.place, from, until);
    if (off > allowed) {
      throw failure(
          script,
          frame,
          "is "
              + off
              + " from its path of "
              + from
              + " to "
              + until
              + ", where "
              + allowed
              + " is allowed");
    }
  }

  /** While updates flow: where it was at the time that it claims to show, within one gap's blur. */
  private void checkTiming(Script script, Frame frame, double gap) {
    RealPath path = script.path;
    double from = frame.shownTime - gap - GRAIN_SECONDS;
    double until = frame.shownTime + gap + GRAIN_SECONDS;
    double off = path.at(frame.shownTime).distance(frame.place);
    double allowed = GRAIN + path.topSpeed(from, until) * (GRAIN_SECONDS + gap);
    if (off > allowed && !path.jumpsBetween(from, until)) {
      throw failure(
          script, frame, "is " + off + " from its place, where " + allowed + " is allowed");
    }
  }

  private void checkSpeed(Script script, Frame last, Frame frame, double gap) {
    double from = last.shownTime - gap - GRAIN_SECONDS;
    double until = frame.shownTime + gap + GRAIN_SECONDS;
    if (script.path.jumpsBetween(from, until)) {
      return;
    }
    speedsChecked++;
    double moved = last.place.distance(frame.place);
    double could = script.path.topSpeed(from, until) * (frame.localTime - last.localTime);
    if (moved > GRAIN + MOST_SPEED_RATIO * could) {
      throw failure(script, frame, "moved " + moved + " in a frame, and really at most " + could);
    }
  }

  private AssertionError failure(Script script, Frame frame, String what) {
    return new AssertionError(
        String.format(
            Locale.ROOT,
            "%s (%s, period %.3f, step %.3f) at %.4f, view %.4f, %s; %s",
            script.body,
            script.gait,
            script.longestPeriod,
            script.stepSeconds,
            frame.shownTime,
            viewTime,
            what,
            referee));
  }
}
