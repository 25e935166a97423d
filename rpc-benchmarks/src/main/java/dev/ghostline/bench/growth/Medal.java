package dev.ghostline.bench.growth;

import dev.ghostline.ActorComponent;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;

/** A component whose property is pushed. A {@link Badge} is polled, which costs every tick. */
@NetClass
abstract class Medal extends ActorComponent {
  @Replicated
  abstract int getNumber();

  abstract void setNumber(int number);

  @Override
  protected void beginPlay() {
    Rig.Tally.of(world()).badges++;
  }
}
