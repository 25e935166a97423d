package dev.ghostline.examples.raft.rules;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.gameplay.interpolation.NetTransform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The crew's chest, which is attached to the raft. */
@NetClass
@Saved
public class Chest extends Actor {
  final NetTransform transform = addComponent(NetTransform.class);

  @Replicated Items items = Items.NONE;

  /** Null on a client until it has arrived. */
  static @Nullable Chest of(World world) {
    List<Chest> chests = world.actors(Chest.class);
    return chests.isEmpty() ? null : chests.get(0);
  }

  /** Takes items over from an actor. No client sees them in both places, or in neither. */
  void receive(Items more, Actor from) {
    items = items.plus(more);
    world().together(this, from);
  }
}
