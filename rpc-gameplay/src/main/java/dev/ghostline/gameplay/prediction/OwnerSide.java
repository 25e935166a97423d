package dev.ghostline.gameplay.prediction;

import dev.ghostline.PlayerController;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.prediction.PackedState.Match;
import dev.ghostline.net.ConnectionLimits;
import org.jspecify.annotations.Nullable;

/** What the owner's client does: step ahead of the server, tell it, and replay when it differs. */
@SuppressWarnings("deprecation") // InputBatch is deprecated for games.
final class OwnerSide<I, S> {
  private static final int HISTORY_SECONDS = 2;

  /** A longer tick is a stall, whose time is not made up. */
  private static final float LONGEST_TICK = 0.25f;

  /** Each input goes out again for this long, and in at least this many packets. */
  private static final double REPEAT_SECONDS = 0.2;

  private static final int LEAST_COPIES = 4;

  /** A difference within the tolerance is worth a replay this often at most. */
  private static final double QUIET_SECONDS = 0.25;

  private final PredictedMovement<I, S> game;
  private final Simulation<I, S> simulation;
  private final Smoother smoother;
  private final StepHistory history;
  private final ViewClock clock;
  private final InputBatch batch = new InputBatch();
  private final int tenure;

  /** Null unless the pawn pushes. */
  private final @Nullable PredictedBodies bodies;

  private double replayedAt = Double.NEGATIVE_INFINITY;
  private boolean isNear;
  private boolean tookSteps;
  private int sequence;
  private int sent;

  /** The steps that fell due since inputs last went out, even those that had to wait. */
  private int dueSinceSent;

  /** The same for each of the last packets, so that the many inputs of a hitch are repeated too. */
  private final int[] dueInPackets = new int[LEAST_COPIES];

  private int oldestPacket;
  private int confirmed;
  private int teleports;
  private boolean toldOfLimit;

  /** How much of the next step has passed. */
  private float phase;

  OwnerSide(PredictedMovement<I, S> game, Simulation<I, S> simulation, Smoother smoother) {
    this.game = game;
    this.simulation = simulation;
    this.smoother = smoother;
    history =
        new StepHistory(
            HISTORY_SECONDS * simulation.rate,
            simulation.rowWidth(),
            simulation.state.packed.length);
    bodies =
        simulation.pushes()
            ? new PredictedBodies(game, simulation.rate, HISTORY_SECONDS * simulation.rate)
            : null;
    clock = ViewClock.of(game.world());
    tenure = game.tenure;
    teleports = game.teleports;
    sequence = game.applied;
    sent = sequence;
    confirmed = sequence;
    replay();
    smoother.snap();
    smoother.show(phase, 0);
  }

  /** No fewer than the steps that an owner takes with no word from the server. */
  static int mostUnconfirmed(int rate) {
    return StepHistory.capacityFor(HISTORY_SECONDS * rate);
  }

  /** False once the server has begun counting afresh, or has inputs that this client never sent. */
  boolean isCurrent() {
    return tenure == game.tenure && sequence - game.applied >= 0 && game.applied - confirmed >= 0;
  }

  void end() {
    if (bodies != null) {
      bodies.end();
    }
  }

  /** Whether its last replay had the pawn unattached. */
  boolean takesSteps() {
    return tookSteps;
  }

  int nextStep() {
    return sequence + 1;
  }

  /** How many of the server's teleports it has followed. */
  int teleports() {
    return teleports;
  }

  void tick(float seconds) {
    if (bodies != null || isNear) {
      reconcile();
    }
    phase += Math.min(seconds, LONGEST_TICK) * simulation.rate;
    int due = (int) phase;
    phase -= due;
    dueSinceSent += due;
    try {
      // With no word from the server for the whole history, the pawn waits.
      for (int i = 0; i < due && mayStep(sequence + 1 - confirmed); i++) {
        if (!game.isDestroyed()) {
          step();
        }
      }
    } finally {
      smoother.show(phase, seconds);
      if (bodies != null) {
        bodies.show(phase, seconds);
      }
      if (!game.isDestroyed() && game.world().isInputTick() && dueSinceSent > 0) {
        send();
      }
    }
  }

  private boolean mayStep(int unconfirmed) {
    return history.reaches(unconfirmed) && (bodies == null || bodies.mayStep(unconfirmed));
  }

  private void step() {
    int row = history.inputAt(sequence + 1);
    simulation.writeRow(game.sampleInput(), clock.time(), history.inputs, row);
    try {
      game.onInput(apply(++sequence, false), simulation.viewTimeIn(history.inputs, row));
    } finally {
      game.steps.end();
    }
  }

  /** Returns the step's input. */
  private I apply(int step, boolean isResimulated) {
    int row = history.inputAt(step);
    I input = simulation.inputIn(history.inputs, row);
    game.steps.beginOnOwner(step, simulation.viewTimeIn(history.inputs, row), isResimulated);
    simulation.step(input);
    // Of a replay, only the last two steps are drawn between.
    boolean isDrawn = sequence - step <= 1;
    if (bodies != null && bodies.step(step, isDrawn)) {
      simulation.afterPhysics();
    }
    history.putState(step, simulation.state.packed);
    if (isDrawn) {
      smoother.onStep();
    }
    return input;
  }

  /**
   * Sends the inputs that are new, oldest first and in as many calls as the connection's limit
   * needs. Each call repeats earlier inputs as far as it has room.
   */
  private void send() {
    int mostRows = Math.max(LEAST_COPIES * dueSinceSent, (int) (REPEAT_SECONDS * simulation.rate));
    dueInPackets[oldestPacket] = dueSinceSent;
    oldestPacket = (oldestPacket + 1) % LEAST_COPIES;
    int recentRows = 0;
    for (int due : dueInPackets) {
      recentRows += due;
    }
    mostRows = Math.max(mostRows, recentRows);
    // A server may claim inputs that were still waiting here.
    int from = sent - confirmed > 0 ? sent : confirmed;
    sent = sequence;
    dueSinceSent = 0;
    PlayerController player = game.owningPlayer();
    ConnectionLimits limits = player == null ? null : game.world().limitsOf(player);
    if (limits != null && sequence != confirmed) {
      send(from, sequence, mostRows, limits.unreliableCallBytes());
    }
  }

  private void send(int from, int newest, int mostRows, int mostBytes) {
    fill(newest, mostRows, mostBytes);
    int older = newest - Math.max(1, batch.rows);
    if (older - from > 0) {
      send(from, older, mostRows, mostBytes);
      fill(newest, mostRows, mostBytes);
    }
    if (batch.rows > 0) {
      game.serverInputs(batch);
    } else if (!toldOfLimit) {
      toldOfLimit = true;
      throw new IllegalStateException(
          "One input of "
              + game
              + " does not fit an unreliable call of "
              + mostBytes
              + " bytes, so the server never gets it: raise Limits.unreliableCallBytes on both"
              + " ends");
    }
  }

  private void fill(int newest, int mostRows, int mostBytes) {
    batch.start(tenure, newest, simulation.rowWidth());
    int rows = Math.min(Math.min(mostRows, InputBatch.MOST_ROWS), newest - confirmed);
    for (int age = 0; age < rows; age++) {
      batch.add(history.inputs, history.inputAt(newest - age));
    }
    batch.fit(mostBytes);
  }

  /**
   * Takes the server's latest state. Bodies may come in later packets, so a pawn that pushes waits
   * for its tick.
   */
  void onUpdate() {
    if (bodies == null) {
      reconcile();
    }
  }

  private void reconcile() {
    confirmed = game.applied;
    boolean teleported = teleports != game.teleports;
    teleports = game.teleports;
    boolean bodiesEnter = bodies != null && bodies.select();
    Match match =
        simulation.state.compare(
            history, confirmed, game.snapshot, teleported ? 0 : game.steps.tolerance);
    if (bodies != null) {
      match = match.worse(bodies.compare(confirmed, game.steps.tolerance));
    }
    double now = game.world().timing().localTime();
    isNear = match == Match.NEAR && now - replayedAt < QUIET_SECONDS;
    // Those that were predicted as steps may have become none, or the other way round.
    boolean seatChanged = tookSteps != game.takesSteps();
    if ((match == Match.SAME || isNear) && !bodiesEnter && !seatChanged) {
      return;
    }
    isNear = false;
    replayedAt = now;
    game.corrections += match == Match.WRONG && game.takesSteps() ? 1 : 0;
    smoother.remember(phase);
    replay();
    if (teleported || seatChanged) {
      smoother.snap();
      smoother.show(phase, 0);
    } else {
      smoother.absorb(phase);
    }
    if (bodies != null) {
      bodies.absorb(phase, smoother.smoothingSeconds);
    }
  }

  private void replay() {
    tookSteps = game.takesSteps();
    if (bodies != null) {
      bodies.rollBack(confirmed, phase);
    }
    simulation.state.load(game.snapshot.slots, 0);
    history.putState(confirmed, simulation.state.packed);
    smoother.reset();
    try {
      for (int step = confirmed + 1; sequence - step >= 0; step++) {
        apply(step, true);
      }
    } finally {
      game.steps.end();
    }
  }
}
