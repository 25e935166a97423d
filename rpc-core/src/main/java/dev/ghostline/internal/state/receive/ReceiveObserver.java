package dev.ghostline.internal.state.receive;

import dev.ghostline.internal.state.codec.StateVisitor;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;

/** Hears of what a client has been sent, just before the game is shown it. */
public interface ReceiveObserver extends StateVisitor {
  /** An entity has arrived, or has new parts or another standing. Its values follow. */
  void onRestructured(Entity entity);

  void onPartRemoved(Part part);

  /** The id may be that of a placed actor of which nothing else was ever sent. */
  void onDespawn(long id, Ending ending);
}
