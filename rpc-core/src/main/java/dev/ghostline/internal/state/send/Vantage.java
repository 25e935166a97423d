package dev.ghostline.internal.state.send;

import dev.ghostline.internal.world.Entity;

/** How the world looks from where one viewer stands. */
public interface Vantage {
  /** How much an entity matters to the viewer. */
  double weight(Entity entity);

  /** How far it is, divided by its priority; 0 if the viewer owns it, or either has no position. */
  double remoteness(Entity entity);

  /** The length of the way that the viewer has come. */
  double travelled();

  /** Whether the game's rule hides it at this moment. That runs the game's code. */
  boolean isRuledOut(Entity entity);
}
