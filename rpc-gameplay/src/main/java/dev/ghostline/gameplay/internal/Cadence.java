package dev.ghostline.gameplay.internal;

/**
 * Dates a transform's moves on the server. A game whose physics is slower than its tick moves it
 * only in some ticks. Those gaps are steps and not rests, and the steps were evenly spaced even if
 * the ticks that they fell in are not. A phase-locked loop finds their times again.
 */
final class Cadence {
  /** A longer gap is a rest, so physics of 10 Hz or more is recognized. */
  private static final double LONGEST_STEP_SECONDS = 0.105;

  /** The same for a game that dates its samples. */
  private static final double LONGEST_DATED_STEP_SECONDS = 1;

  /** A longer tick is a stall of the server, which says nothing of its physics. */
  private static final double STALL_SECONDS = 2 * LONGEST_STEP_SECONDS;

  /** One that has moved in this many ticks in a row moves with the tick, and a gap is a pause. */
  private static final int STEADY_TICKS = 16;

  /** The mean step is taken over about this many. */
  private static final int MEMORY_STEPS = 24;

  private static final int KNOWN_STEPS = 4;

  /** Lets the longest gap outlast the shorter ones between two of its kind. */
  private static final double GAP_KEPT = 0.99;

  private double movedInTick = Double.NEGATIVE_INFINITY;
  private int ticksInARow;
  private int skipsInARow;
  private double meanStep;
  private int stepsInMean;
  private double longestGap;
  private double shortestGap;
  private double greatestAge;
  private double lastDate = Double.NEGATIVE_INFINITY;
  private double datedStep;

  /** Whether a stall, or a move with no date, has come since the last sample with one. */
  private boolean isInterrupted;

  /** Of the last move: when it was, when it began, and whether the one before it ended then. */
  double sampledAt;

  double beganAt;
  boolean continues;

  /** Whether it was a step that came after {@link #hasStopped} had given it up. */
  boolean wasLate;

  /** The longest that a new sample takes to come; 0 if one comes in each tick. */
  double gap() {
    return longestGap;
  }

  /** How long before its tick a sample may have been taken. */
  double age() {
    return longestGap > 0 ? greatestAge : 0;
  }

  /** Whether its steps are a whole number of ticks long, since all gaps are equal. */
  boolean isOnTicks(double tickSeconds) {
    return longestGap > 0 && longestGap - shortestGap < tickSeconds / 2;
  }

  boolean hasMovedIn(double tickTime) {
    return movedInTick == tickTime;
  }

  void onTick(double tickSeconds) {
    isInterrupted |= tickSeconds > STALL_SECONDS;
  }

  /** Whether the next move is overdue in a tick that has had none. */
  boolean hasStopped(double tickTime, double tickSeconds) {
    return tickTime - movedInTick > longestGap - tickSeconds / 2;
  }

  /** Takes the first move of a tick. */
  void onMove(double tickTime, double previousTickTime) {
    if (!isInterrupted && datedStep > 0 && tickTime - lastDate <= 2 * longestGap) {
      amongDated(tickTime);
    } else {
      undated(tickTime, previousTickTime);
    }
    isInterrupted = true;
  }

  /** A teleport has no date, and takes that of the step which is due. */
  private void amongDated(double tickTime) {
    wasLate = false;
    continues = sampledAt == lastDate;
    beganAt = lastDate;
    sampledAt = Math.max(lastDate, Math.min(tickTime, lastDate + datedStep));
    movedInTick = tickTime;
    lastDate = sampledAt;
  }

  private void undated(double tickTime, double previousTickTime) {
    double gap = tickTime - movedInTick;
    double tickSeconds = tickTime - previousTickTime;
    boolean inARow = movedInTick == previousTickTime;
    continues =
        inARow || (gap <= LONGEST_STEP_SECONDS + tickSeconds / 2 && ticksInARow < STEADY_TICKS);
    // Physics that has shown its rate has rested for a step; or slowed down, if that happens again.
    boolean skips =
        continues
            && longestGap > 0
            && stepsInMean >= KNOWN_STEPS
            && gap > longestGap + Math.max(1.5 * tickSeconds, longestGap / 2);
    continues &= !skips || skipsInARow >= 2;
    skipsInARow = skips ? skipsInARow + 1 : 0;
    wasLate = continues && !inARow && longestGap > 0 && hasStopped(previousTickTime, tickSeconds);
    if (continues && !inARow && longestGap == 0) {
      stepsInMean = ticksInARow;
      meanStep = tickSeconds;
      shortestGap = ticksInARow > 0 ? tickSeconds : gap;
      longestGap = gap;
    }
    ticksInARow = inARow ? Math.min(STEADY_TICKS, ticksInARow + 1) : 0;
    longestGap = ticksInARow == STEADY_TICKS ? 0 : longestGap;
    movedInTick = tickTime;
    if (continues && longestGap > 0) {
      step(gap, tickTime, previousTickTime);
    } else {
      // Its phase is not known yet. Too early a guess only makes the next step look slower.
      sampledAt =
          tickTime
              - (longestGap > 0 ? Math.max(0, Math.min(tickSeconds, longestGap - meanStep)) : 0);
      beganAt = longestGap > 0 ? sampledAt - meanStep : previousTickTime;
    }
  }

  /** Has the last move begin after a rest, and last until its tick. */
  void restUntil(double time) {
    continues = false;
    beganAt = time;
    sampledAt = movedInTick;
  }

  private void step(double gap, double tickTime, double previousTickTime) {
    if (gap <= STALL_SECONDS) {
      stepsInMean = Math.min(MEMORY_STEPS, stepsInMean + 1);
      meanStep += (gap - meanStep) / stepsInMean;
      longestGap = Math.max(gap, longestGap * GAP_KEPT);
      shortestGap = Math.min(gap, shortestGap / GAP_KEPT);
    }
    beganAt = sampledAt;
    double earliest =
        isOnTicks(tickTime - previousTickTime)
            ? tickTime
            : Math.max(previousTickTime, tickTime - meanStep);
    sampledAt = Math.min(tickTime, Math.max(earliest, sampledAt + meanStep));
    greatestAge = Math.max(tickTime - sampledAt, greatestAge * GAP_KEPT);
  }

  /** Takes a sample that the game has dated, whether it moved or not. */
  void onDated(double time, boolean moved, double tickTime, double previousTickTime) {
    double step = time - lastDate;
    onTick(tickTime - previousTickTime);
    if (step > 0 && step <= LONGEST_DATED_STEP_SECONDS && !(isInterrupted && datedStep > 0)) {
      datedStep = step;
      // It may come a tick later than its step alone would have it.
      shortestGap = 0;
      longestGap = step + Math.max(tickTime - time, tickTime - previousTickTime);
    }
    if (moved && movedInTick != tickTime) {
      continues = sampledAt == lastDate;
      beganAt =
          step <= LONGEST_DATED_STEP_SECONDS ? lastDate : time - (tickTime - previousTickTime);
      movedInTick = tickTime;
    }
    sampledAt = moved ? time : sampledAt;
    lastDate = time;
    isInterrupted = false;
  }
}
