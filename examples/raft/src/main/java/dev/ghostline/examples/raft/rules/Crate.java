package dev.ghostline.examples.raft.rules;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Saved;
import dev.ghostline.gameplay.interpolation.NetTransform;

/** Cargo to push about the deck. */
@NetClass
@Saved
public class Crate extends Actor {
  public static final float SIDE = 1;

  public final NetTransform transform = addComponent(NetTransform.class);
  final CrateBody body = addComponent(CrateBody.class);
}
