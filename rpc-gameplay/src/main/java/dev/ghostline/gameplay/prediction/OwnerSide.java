package dev.ghostline.gameplay.prediction;

import dev.ghostline.PlayerController;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.net.ConnectionLimits;

/** What the owner's client does: step ahead of the server, tell it, and replay when it differs. */
@SuppressWarnings("deprecation") // InputBatch is deprecated for games.
final class OwnerSide<I, S> {
  private static final int HISTORY_SECONDS = 2;

  /** A longer tick is a stall, whose time is not made up. */
  private static final float LONGEST_TICK = 0.25f;

  /** Each input goes out again for this long, and in at least this many packets. */
  private static final double REPEAT_SECONDS = 0.2;

  private static final int LEAST_COPIES = 4;

  private final PredictedMovement<I, S> game;
  private final Simulation<I, S> simulation;
  private final Smoother smoother;
  private final StepHistory history;
  private final ViewClock clock;
  private final InputBatch batch = new InputBatch();
  private final int tenure;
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
            HISTORY_SECONDS * simulation.rate, simulation.rowWidth(), simulation.states.size());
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

  /** How many of the server's teleports it has followed. */
  int teleports() {
    return teleports;
  }

  void tick(float seconds) {
    phase += Math.min(seconds, LONGEST_TICK) * simulation.rate;
    int due = (int) phase;
    phase -= due;
    dueSinceSent += due;
    try {
      // With no word from the server for the whole history, the pawn waits.
      for (int i = 0; i < due && history.reaches(sequence + 1 - confirmed); i++) {
        if (!game.isDestroyed()) {
          step();
        }
      }
    } finally {
      smoother.show(phase, seconds);
      if (!game.isDestroyed() && game.world().isInputTick() && dueSinceSent > 0) {
        send();
      }
    }
  }

  private void step() {
    int row = history.inputAt(sequence + 1);
    simulation.writeRow(game.sampleInput(), clock.time(), history.inputs, row);
    I input = simulation.inputIn(history.inputs, row);
    apply(++sequence, input);
    game.onInput(input, simulation.viewTimeIn(history.inputs, row));
  }

  private void apply(int step, I input) {
    simulation.step(input);
    history.putState(step, simulation.packed);
    smoother.shift();
    simulation.locate(smoother.current);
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
    int from = sent;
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

  /** Takes the server's latest state, and returns whether the prediction had been wrong. */
  boolean reconcile() {
    confirmed = game.applied;
    boolean teleported = teleports != game.teleports;
    teleports = game.teleports;
    if (history.hasState(confirmed, game.snapshot.slots)) {
      return false;
    }
    smoother.remember(phase);
    replay();
    if (teleported) {
      smoother.snap();
    } else {
      smoother.absorb(phase);
    }
    smoother.show(phase, 0);
    return true;
  }

  private void replay() {
    simulation.load(game.snapshot.slots);
    history.putState(confirmed, simulation.packed);
    simulation.locate(smoother.current);
    smoother.shift();
    for (int step = confirmed + 1; sequence - step >= 0; step++) {
      apply(step, simulation.inputIn(history.inputs, history.inputAt(step)));
    }
  }
}
