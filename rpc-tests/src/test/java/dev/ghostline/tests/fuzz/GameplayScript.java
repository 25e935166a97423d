package dev.ghostline.tests.fuzz;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.prediction.PredictedInt;
import dev.ghostline.gameplay.rewind.Rewind;
import java.util.List;
import org.joml.Vector3f;

/** Predicted movement and ammo, interpolation and rewind, with a shove and a change of owner. */
final class GameplayScript implements Script {
  private static final Schema SCHEMA =
      Schema.of(Gunner.class, Gunner.Legs.class, NetTransform.class, PredictedInt.class);

  @Override
  public Schema schema() {
    return SCHEMA;
  }

  @Override
  public Actor spawnPawn(World world) {
    Gunner gunner = world.spawn(Gunner.class);
    gunner.enter(world.subsystem(Rewind.class, w -> w.spawnLocal(Rewind.class)));
    return gunner;
  }

  @Override
  public void actOnServer(World world, int tick) {
    for (Gunner gunner : List.copyOf(world.actors(Gunner.class))) {
      switch (tick) {
        case 11 -> gunner.legs.setState(new Gunner.State(1, 2, Gunner.Gait.CRAWL));
        case 14 -> gunner.legs.teleport(new Gunner.State(0, 0, Gunner.Gait.RUN));
        case 16 -> gunner.ammo.add(2);
        case 22 -> gunner.setOwner(null);
        default -> {}
      }
    }
  }

  @Override
  public void actOnClient(NetClient client, int tick) {
    if (!client.isConnected()) {
      return;
    }
    World world = client.world();
    for (Gunner gunner : world.actors(Gunner.class)) {
      Vector3f aim = new Vector3f(gunner.transform.position()).rotate(gunner.transform.rotation());
      if (gunner.isLocallyOwned() && tick % 5 == 0 && aim.isFinite()) {
        gunner.serverFire(aim, ViewClock.of(world).time(), gunner.ammo.predict(-1));
      }
    }
  }
}
