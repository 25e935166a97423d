package dev.ghostline.internal.endpoint;

import dev.ghostline.internal.call.Dispatcher;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.lane.ReceiveLane;
import dev.ghostline.internal.link.lane.ReliableLanes;
import dev.ghostline.internal.link.lane.UnreliableLane;
import dev.ghostline.internal.link.packet.IncomingPacket;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.Transport;
import org.jspecify.annotations.Nullable;

/** Hands what has arrived on a connection to its handler, in the order that the lanes promise. */
public final class Inbox {
  public final IncomingPacket packet = new IncomingPacket();
  private final byte[] payload = new byte[Transport.MAX_DATAGRAM + Long.BYTES];
  private final BitReader reader = new BitReader();
  private final Message unreliable = new Message();
  private final Scene scene;

  Inbox(Scene scene) {
    this.scene = scene;
  }

  /** A reader over a datagram's payload, or null if it is not authentic and new. */
  public @Nullable BitReader open(Session session, byte[] data, int length) {
    int payloadLength = session.open(data, length, payload);
    return payloadLength < 0 ? null : reader.wrap(payload, 0, payloadLength);
  }

  /**
   * Runs the messages that {@link #packet} has completed, with its unreliable calls in their places
   * among them.
   */
  public void dispatch(Connection connection, Dispatcher dispatcher) {
    if (packet.unreliable.remaining() > 0) {
      boolean overtaken = packet.number < connection.newestUnreliable;
      connection.newestUnreliable = Math.max(connection.newestUnreliable, packet.number);
      unreliable.tag = -1;
      while (packet.unreliable.remaining() > 0) {
        UnreliableLane.read(
            packet.unreliable, packet.mainEnd, connection.terms().unreliableBytes(), unreliable);
        drainLane(connection, 0, unreliable.after);
        if (!isLive(connection)) {
          return;
        }
        if (overtaken) {
          dispatcher.skip(connection, unreliable, DropCause.OUT_OF_ORDER);
        } else if (!connection.budget().takeCall()) {
          dispatcher.skip(connection, unreliable, DropCause.RATE_LIMITED);
        } else {
          connection.onMessage(unreliable, false);
        }
      }
    }
    drain(connection);
  }

  /** Runs the reliable messages that are complete, as far as the connection's budget goes. */
  public void drain(Connection connection) {
    drainLane(connection, 0, Long.MAX_VALUE);
    drainExtraLanes(connection);
  }

  private void drainExtraLanes(Connection connection) {
    for (int lane = 1; lane < connection.link.lanes().lanesInUse(); lane++) {
      drainLane(connection, lane, Long.MAX_VALUE);
    }
  }

  private void drainLane(Connection connection, int number, long until) {
    ReliableLanes lanes = connection.link.lanes();
    ReceiveLane lane = lanes.receiving(number);
    ReceiveLane main = lanes.receiving(0);
    while (lane != null && lane.consumed() < until && isLive(connection)) {
      Message message = lane.peek(connection.terms().receiveBytes());
      if (message == null || message.after > (main == null ? 0 : main.consumed())) {
        return;
      }
      MalformedException.check(
          number == 0 || message.isCall() || message.tag == Message.REPLY,
          "an extra lane carries more than calls");
      if (message.mayRemoveActors()) {
        // The calls that have arrived for them run first.
        drainExtraLanes(connection);
      }
      if (!isLive(connection)
          || !connection.budget().takeCall()
          || !connection.onMessage(message, true)) {
        return;
      }
      lane.consume();
    }
  }

  /** Whether a message has arrived whole, and waits for its turn. */
  public static boolean hasWaiting(Connection connection) {
    ReliableLanes lanes = connection.link.lanes();
    for (int number = 0; number < lanes.lanesInUse(); number++) {
      ReceiveLane lane = lanes.receiving(number);
      if (lane != null && lane.peek(connection.terms().receiveBytes()) != null) {
        return true;
      }
    }
    return false;
  }

  /**
   * Counts the calls that have arrived whole on a connection that has ended, and will never run.
   */
  public static void abandon(Connection connection, Dispatcher dispatcher) {
    ReliableLanes lanes = connection.link.lanes();
    for (int number = 0; number < lanes.lanesInUse(); number++) {
      ReceiveLane lane = lanes.receiving(number);
      try {
        while (lane != null) {
          Message message = lane.peek(connection.terms().receiveBytes());
          if (message == null) {
            break;
          }
          if (message.isCall()) {
            dispatcher.skip(connection, message, DropCause.UNDELIVERED);
          }
          lane.consume();
        }
      } catch (MalformedException rubbish) {
        // No call can be told apart in the rest of this lane.
      }
    }
    if (connection.link.isDiscarded()) {
      lanes.discardReceived();
    }
  }

  private boolean isLive(Connection connection) {
    return connection.isOpen() && !scene.isHalted();
  }
}
