package dev.ghostline.bench.growth;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;

/** An actor without state, which keeps its end's tally. */
@NetClass
abstract class Token extends Actor {
  @NetMulticast(reliable = true)
  abstract void ping();

  void ping_Implementation() {
    tally().calls++;
  }

  @Override
  protected void beginPlay() {
    tally().tokens++;
  }

  @Override
  protected void onOwnerChanged() {
    tally().ownerChanges++;
  }

  @Override
  protected void endPlay(EndReason reason) {
    tally().tokens--;
  }

  final Rig.Tally tally() {
    return Rig.Tally.of(world());
  }
}
