package dev.ghostline.examples.raft.hosting;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.examples.raft.rules.Island;
import dev.ghostline.examples.raft.rules.Sailor;
import dev.ghostline.examples.raft.rules.Sea;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import java.util.ArrayList;
import java.util.List;

/** Compares a client with the server, once all has come to rest. */
final class Audit {
  private static final float TOLERANCE_METRES = 0.02f;

  private Audit() {}

  /** Each difference, in words. */
  static List<String> differences(World server, Sailor own) {
    List<String> found = new ArrayList<>();
    for (NetTransform real : ViewClock.of(server).shown()) {
      Actor copy = own.world().findActor(real.actor().netId());
      NetTransform drawn = copy == null ? null : copy.component(NetTransform.class);
      if (drawn == null) {
        found.add(own.name() + " lacks " + real.actor());
      } else if (drawn.position().distance(real.position()) > TOLERANCE_METRES) {
        found.add(
            own.name()
                + " draws "
                + copy
                + " "
                + drawn.position().distance(real.position())
                + " m off");
      }
    }
    for (Sailor real : server.actors(Sailor.class)) {
      if (own.world().findActor(real.netId()) instanceof Sailor copy
          && !(copy.seat() == real.seat()
              && copy.orders.holdings().equals(real.orders.holdings()))) {
        found.add(own.name() + " has another seat, bag or chest for " + real.name());
      }
    }
    for (int tile = 0; tile < Sea.TILES; tile++) {
      if (own.orders.tile(tile) != Island.confirmed(server, tile)) {
        found.add(own.name() + " has another tile " + tile);
      }
    }
    return found;
  }
}
