package dev.ghostline.internal.client;

import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.state.receive.ReceiveObserver;

/** Hears all that a client is told. */
public interface ClientObserver extends ReceiveObserver {
  /** A call is about to be checked and run. Its body must be left as it is. */
  void onCall(Message call);

  /** The old level's actors have ended, and the new one has none yet. */
  void onDeparted();

  /** This tick's packets have been read. */
  void onReceived();

  /** The client is closing or moving to another server, and its actors are still there. */
  void onClose();
}
