package dev.ghostline.internal.server;

import dev.ghostline.internal.call.Outgoing;
import dev.ghostline.internal.state.capture.CaptureObserver;
import dev.ghostline.internal.world.SceneListener;
import org.jspecify.annotations.Nullable;

/**
 * Hears all that a server's players could be told, and takes no player's place. It hears of a new
 * entity or part after the frame does, and of an end before.
 */
public interface ServerObserver extends SceneListener, CaptureObserver {
  /** A call is on its way to clients. {@code audience} is the game's, if it gave one. */
  void onCall(Outgoing call, @Nullable Object audience);

  /** The old level's actors have ended, and the new one has none yet. */
  void onDeparted();

  /** This tick's frame is complete. */
  void onCaptured();

  /** The server is closing, and its actors are still there. */
  void onClose();
}
