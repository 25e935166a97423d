package dev.ghostline.examples.raft.rules;

import dev.ghostline.Actor;
import dev.ghostline.Relevancy;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;

/**
 * What one sailor carries. It is an actor of its own, because changes that belong together travel
 * reliably, and a lost packet would then hold up the sailor's walk on every other screen.
 */
@NetClass
@Saved
class Bag extends Actor {
  @Replicated Items items = Items.NONE;

  Bag() {
    setRelevancy(Relevancy.ALWAYS);
  }
}
