package dev.ghostline.internal.state.model;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Player;

/** Who owns an entity, and what that makes it to one client. */
public record Standing(long ownerId, boolean owned, boolean autonomous) {
  public static final Standing NONE = new Standing(0, false, false);

  public static Standing of(Entity entity, Player player) {
    boolean owned = entity.owningPlayer() == player;
    return of(entity.ownerId(), owned, owned && entity.isAutonomous());
  }

  public static Standing of(long ownerId, boolean owned, boolean autonomous) {
    return ownerId == 0 && !owned && !autonomous ? NONE : new Standing(ownerId, owned, autonomous);
  }

  /** The part of a visibility mask that follows from it. */
  public long audiences() {
    return audiencesOf(owned, autonomous);
  }

  public static long audiencesOf(boolean owned, boolean autonomous) {
    return Audiences.EVERYONE
        | (owned ? Audiences.OWNER : Audiences.OTHERS)
        | (autonomous ? Audiences.AUTONOMOUS : Audiences.SIMULATED);
  }

  public void write(BitWriter out) {
    out.writeBit(ownerId != 0);
    if (ownerId != 0) {
      out.writeVar(ownerId);
    }
    out.writeBit(owned);
    out.writeBit(autonomous);
  }

  public static Standing read(BitReader in) {
    return of(in.readBit() ? in.readVar() : 0, in.readBit(), in.readBit());
  }
}
