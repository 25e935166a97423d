package dev.ghostline.gameplay.interpolation;

import dev.ghostline.PlayerController;
import dev.ghostline.RpcContext;
import dev.ghostline.SurvivesTransfer;
import dev.ghostline.Timing;
import dev.ghostline.World;
import dev.ghostline.gameplay.internal.ExtraDelay;
import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.TransformCore;
import dev.ghostline.net.Registration;
import java.util.List;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * The moment of server time at which a client draws its simulated proxies. It runs far enough
 * behind for the next update to be there when it is needed, and changes its delay by running a
 * little slower or faster, never backward. It waits while the server is silent. On a server it is
 * the present. Game thread.
 */
public final class ViewClock {
  /** A change of pace that nobody sees, and those for a delay that is far from right. */
  private static final double GENTLE_SLEW = 0.05;

  private static final double URGENT_SLOWING = 0.5;
  private static final double URGENT_ERROR_SECONDS = 0.05;

  /** About how much the quickest packet of a second varies on a good line. */
  private static final double TOLERANCE_SECONDS = 0.005;

  /** Further behind than this it jumps, and further ahead it stands. */
  private static final double HOPELESS_ERROR_SECONDS = 0.2;

  /** How far it runs past the time at which the server's next packet should have left. */
  private static final double SILENCE_SECONDS = 0.2;

  /** A longer frame reads old updates through no fault of the line. */
  private static final double HITCH_SECONDS = 0.1;

  private final World world;
  private final Timing timing;
  private DelayPlanner planner = new DelayPlanner();
  final Stage stage = new Stage(this);
  final ClientView view = new ClientView();

  /** For the transforms to use in turn. */
  final Placement scratch = new Placement();

  private double time = Double.NEGATIVE_INFINITY;
  private double advancedAt = Double.NaN;
  private double frameSeconds;
  private double waited;

  /** The time of the newest packet, and the last two gaps between packets. */
  private double heardUntil;

  private double lastGap;
  private double earlierGap;
  private @Nullable TransformCore pawn;

  /** The jumps so far, and whether the view still stands where a replay's last one put it. */
  private int timeJumps;

  private boolean fallsBehind;

  /** The world's subsystem. It is apart from the clock, so that no game can call its hook. */
  private record Holder(ViewClock clock) implements SurvivesTransfer {
    @Override
    public void onTransfer() {
      clock.followTimeJumps();
    }
  }

  private ViewClock(World world) {
    this.world = world;
    timing = world.timing();
    world.afterTick(this::afterTick);
    world.onTravel(travel -> stage.onTravel());
  }

  /** The one clock of a world. It starts over when a client moves to another server. */
  public static ViewClock of(World world) {
    return world.subsystem(Holder.class, in -> new Holder(new ViewClock(in))).clock;
  }

  /** The server time that is shown in this tick, and so the time of a shot fired in it. */
  public double time() {
    if (!world.isClient()) {
      return world.serverTime();
    }
    followTimeJumps();
    if (advancedAt != timing.localTime()) {
      frameSeconds = Double.isNaN(advancedAt) ? 0 : Math.max(0, timing.localTime() - advancedAt);
      advancedAt = timing.localTime();
      advance(frameSeconds);
    } else if (timing.heardUntil() > heardUntil) {
      // A hook asked before all of this tick's packets had been read.
      advance(0);
    }
    return time;
  }

  /** How many seconds that lies behind the server: the way here, and the buffer. */
  public double delay() {
    return timing.estimate() - time();
  }

  /**
   * Bounds what the delay adds to the quickest updates' time on the way; 0.15 s by default. Past
   * it, proxies are extrapolated instead.
   */
  public void setMaxBuffer(double seconds) {
    if (!(seconds >= 0 && seconds <= DelayPlanner.LONGEST_BUFFER_SECONDS)) {
      throw new IllegalArgumentException("The buffer must be 0 to 1 s, but is " + seconds);
    }
    planner.maxBuffer = seconds;
  }

  /**
   * The transforms that {@linkplain NetTransform#isShown are shown}, in no order. Some belong to
   * actors that have ended. The list is the clock's own, and the next call may change it.
   */
  public List<NetTransform> shown() {
    return stage.shown();
  }

  /**
   * Runs an action after the actors of the first tick that shows a server time, such as {@link
   * RpcContext#serverTime()} for the effect of a call. A travel cancels it.
   */
  public Registration at(double serverTime, Runnable action) {
    return stage.cue(null, serverTime, action);
  }

  private void afterTick() {
    time();
    stage.afterTick();
  }

  /**
   * Starts over if the server time has jumped, and returns how often it has. A replay then shows
   * the very moment that was sought, and waits there for its delay.
   */
  int followTimeJumps() {
    if (timeJumps != timing.timeJumps()) {
      timeJumps = timing.timeJumps();
      planner = planner.afresh();
      fallsBehind = timing.isReplay();
      time = fallsBehind ? timing.estimate() : Double.NEGATIVE_INFINITY;
      advancedAt = Double.NaN;
      heardUntil = 0;
      stage.onJump();
    }
    return timeJumps;
  }

  /** How far ahead of the view a transform is drawn, as the pawn in a kill-cam is. */
  double leadOf(TransformCore transform) {
    return transform != pawn || timing.viewLag() == 0
        ? 0
        : Math.max(0, Math.min(timing.viewLag(), timing.estimate() - planner.delay() - time));
  }

  private void advance(double elapsed) {
    boolean resumes = hear();
    double wanted = timing.estimate() - planner.delay() - timing.viewLag();
    fallsBehind &= wanted < time;
    double error = wanted - (time + elapsed);
    double next =
        resumes || fallsBehind || error > HOPELESS_ERROR_SECONDS
            ? wanted
            : time + slewed(elapsed, error);
    double furthest = heardUntil + Math.min(lastGap, earlierGap) + SILENCE_SECONDS;
    time = Math.max(time, Math.min(next, furthest));
    waited = next > furthest ? Math.max(0, wanted - time) : 0;
    findPawn();
  }

  /** Returns whether a packet has ended a wait. */
  private boolean hear() {
    double gap = timing.heardUntil() - heardUntil;
    if (gap <= 0) {
      return false;
    }
    boolean resumes = waited > 0 || heardUntil == 0;
    earlierGap = lastGap;
    lastGap = heardUntil == 0 ? 0 : gap;
    heardUntil += gap;
    planner.onTransit(timing.estimate() - heardUntil, resumes);
    planner.review(advancedAt, timing.serverTick());
    return resumes;
  }

  private double slewed(double elapsed, double error) {
    double spare = planner.delay() - planner.leastDelay();
    boolean urgent = -error > Math.min(URGENT_ERROR_SECONDS, spare + TOLERANCE_SECONDS);
    double slowing = -error > HOPELESS_ERROR_SECONDS ? 1 : urgent ? URGENT_SLOWING : GENTLE_SLEW;
    double speeding = error > URGENT_ERROR_SECONDS ? ExtraDelay.CATCH_UP : GENTLE_SLEW;
    return elapsed + Math.max(-slowing * elapsed, Math.min(speeding * elapsed, error));
  }

  private void findPawn() {
    List<PlayerController> players = world.actors(PlayerController.class);
    pawn = players.isEmpty() ? null : TransformCore.of(players.get(0).pawn());
  }

  /** Where this client's pawn is, if it has one with a transform. */
  @Nullable Vector3fc eye() {
    // A replay has every update, however far from its pawn.
    return pawn == null || timing.isReplay() ? null : pawn.place.position;
  }

  double frameSeconds() {
    return frameSeconds;
  }

  /** How much later it would be, if it were not waiting for the server. */
  double waited() {
    return waited;
  }

  /** Notes a transform whose samples come this far apart, whether it moves or not. */
  void needInterval(double seconds) {
    planner.onInterval(seconds);
  }

  /** Notes that this frame needs the sample which follows one of that view time. */
  void needSample(double newestTime) {
    time();
    if (world.isClient() && frameSeconds < HITCH_SECONDS) {
      planner.onNeed(timing.estimate() - newestTime);
    }
  }
}
