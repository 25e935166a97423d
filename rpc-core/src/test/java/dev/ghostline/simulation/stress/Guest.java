package dev.ghostline.simulation.stress;

import dev.ghostline.NetClient;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.SimulatedTransport;

/** One client's connection, and everything that could excuse its end. */
final class Guest {
  final int number;
  final String identity;
  final Limits limits;
  final long tickNs;
  final SimulatedTransport transport;
  final Line line;
  final Ledger up = new Ledger("to the server");
  final Ledger down = new Ledger("to a client");
  private final Stress stress;

  NetClient client;

  /** Its controller on the server, once it is in. */
  Troupe.Agent agent;

  /** Whether either end has seen the connection end. */
  private boolean ended;

  boolean left;
  boolean closing;
  boolean lostOwnCall;
  boolean crashed;
  boolean kicked;
  boolean refused;
  boolean controllerThrew;
  boolean validateThrew;
  boolean sentPoison;

  Guest(Stress stress, int number, String identity) {
    this.stress = stress;
    this.number = number;
    this.identity = identity;
    limits = stress.dice.oneIn(2) ? stress.dice.limits() : Limits.DEFAULT;
    tickNs = stress.dice.oneIn(2) ? stress.dice.tickNs() : stress.tickNs;
    transport = stress.network.open();
    line = new Line(stress, transport);
  }

  boolean hasEnded() {
    return ended;
  }

  boolean isSeated() {
    return agent != null && agent.guest == this && agent.isConnected();
  }

  /** Nobody is dropped but for something of their own, or a limit that was truly reached. */
  void checkExcused(DisconnectReason reason) {
    Limits server = stress.limits;
    boolean excused =
        switch (reason.kind()) {
          case LEFT -> left;
          case SERVER_SHUTDOWN -> stress.closing;
          case KICKED -> kicked;
          case REFUSED -> refused || Saboteur.current().serverLacksController;
          case VALIDATION_FAILED -> validateThrew;
          case MALFORMED -> sentPoison;
          case LOAD_FAILED -> controllerThrew;
          case SERVER_FULL -> stress.guests.size() > server.players();
          case REPLACED -> hasTwin();
          case LIMIT_EXCEEDED -> stress.largestStateBytes > limits.serverMessageBytes();
          case TIMEOUT -> mayTimeOut();
          case BACKLOG_OVERFLOW ->
              up.bytes + replyBytes() > limits.backlogBytes()
                  || down.bytes + replyBytes() + stress.stateBytes > server.backlogBytes()
                  || stress.mostBacklogBytes() > server.serverBacklogBytes();
          default -> false;
        };
    if (!excused) {
      throw new AssertionError("A player was dropped for no fault of theirs: " + reason);
    }
    ended = true;
  }

  long replyBytes() {
    return (up.progress() + down.progress() + 4L) * Ledger.OVERHEAD_BYTES;
  }

  private boolean hasTwin() {
    return stress.guests.stream()
        .anyMatch(other -> other != this && other.identity.equals(identity) && !other.refused);
  }

  private boolean mayTimeOut() {
    Limits server = stress.limits;
    long timeoutNs = Math.min(limits.timeout().toNanos(), server.timeout().toNanos());
    // The key agreements of one tick are bounded too.
    double perSecond =
        Math.min(
            server.keyAgreementsPerSecond(),
            Math.max(1, server.keyAgreementsPerSecond() / 20)
                * (double) Stress.SECOND
                / (double) stress.tickNs);
    long queueNs = (long) (stress.guests.size() / perSecond * (double) Stress.SECOND);
    // An end that has gone leaves the other in silence, if its goodbye is lost.
    boolean oneEndGone = crashed || (ended && line.isLossy());
    return oneEndGone || timeoutNs < line.patienceNs(tickNs + stress.tickNs) + queueNs;
  }
}
