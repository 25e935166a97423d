package dev.ghostline.bench.growth;

import dev.ghostline.ActorComponent;
import dev.ghostline.EndReason;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;

/** A component with one property, which keeps its end's tally. */
@NetClass
class Badge extends ActorComponent {
  @Replicated int number;

  @Override
  protected void beginPlay() {
    Rig.Tally.of(world()).badges++;
  }

  @Override
  protected void endPlay(EndReason reason) {
    Rig.Tally.of(world()).badges--;
  }
}
