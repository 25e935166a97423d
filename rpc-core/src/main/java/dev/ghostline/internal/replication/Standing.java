package dev.ghostline.internal.replication;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Player;

/** Who owns an entity, and what that makes it to one client. */
record Standing(long ownerId, boolean owned, boolean autonomous) {
  static final Standing NONE = new Standing(0, false, false);

  static Standing of(Entity entity, Player player) {
    boolean owned = entity.owningPlayer() == player;
    return !owned && entity.ownerId() == 0
        ? NONE
        : new Standing(entity.ownerId(), owned, owned && entity.isAutonomous());
  }

  void write(BitWriter out) {
    out.writeBit(ownerId != 0);
    if (ownerId != 0) {
      out.writeVar(ownerId);
    }
    out.writeBit(owned);
    out.writeBit(autonomous);
  }

  static Standing read(BitReader in) {
    return new Standing(in.readBit() ? in.readVar() : 0, in.readBit(), in.readBit());
  }
}
