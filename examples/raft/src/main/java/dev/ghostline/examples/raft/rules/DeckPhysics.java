package dev.ghostline.examples.raft.rules;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.prediction.SharedPhysics;

/** Lets the library step the engine: on the server, ahead of it on a client, and in replays. */
@NetClass
class DeckPhysics extends SharedPhysics {
  DeckPhysics() {
    super(Voyage.STEPS_PER_SECOND);
    setReach(3);
  }

  @Override
  protected void step(float seconds) {
    Engine.of(world()).step(seconds);
  }
}
