package dev.ghostline.gameplay.prediction;

import dev.ghostline.ActorComponent;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import org.jspecify.annotations.Nullable;

/** Tells the owner which of its predicted spawns an actor is. It arrives with the actor. */
@NetClass
@Saved(false)
final class SpawnTag extends ActorComponent {
  @Replicated(condition = Condition.OWNER_ONLY)
  @Nullable PredictedSpawns spawner;

  @Replicated(condition = Condition.OWNER_ONLY)
  int key;

  SpawnTag() {}

  @Override
  protected void beginPlay() {
    if (spawner != null && !hasAuthority()) {
      spawner.onArrived(key, actor());
    }
  }
}
