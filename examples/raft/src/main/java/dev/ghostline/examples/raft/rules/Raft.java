package dev.ghostline.examples.raft.rules;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Saved;
import dev.ghostline.gameplay.interpolation.NetTransform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The raft. The sailor at the helm owns it, and so predicts it. */
@NetClass
@Saved(staysInWorld = true)
public class Raft extends Actor {
  public final NetTransform transform = addComponent(NetTransform.class);
  final Steering steering = addComponent(Steering.class);
  final DeckPhysics physics = addComponent(DeckPhysics.class);

  /** Null on a client until it has arrived. */
  public static @Nullable Raft of(World world) {
    List<Raft> rafts = world.actors(Raft.class);
    return rafts.isEmpty() ? null : rafts.get(0);
  }
}
