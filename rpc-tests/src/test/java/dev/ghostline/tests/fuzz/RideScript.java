package dev.ghostline.tests.fuzz;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Relevancy;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.prediction.PredictedSpawns;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Moving ground, a shared body, commands, predicted spawns, and a seat whose parent comes and goes.
 */
final class RideScript implements Script {
  private static final Schema SCHEMA =
      Schema.of(
          Porter.class,
          Porter.Pawn.class,
          Porter.Legs.class,
          Porter.Hands.class,
          Porter.Weight.class,
          Porter.Engine.class,
          PredictedSpawns.class,
          NetTransform.class);

  @Override
  public Schema schema() {
    return SCHEMA;
  }

  @Override
  public Actor spawnPawn(World world) {
    Porter ground = world.spawn(Porter.class);
    ground.addComponent(Porter.Engine.class);
    world
        .spawn(Porter.class)
        .addComponent(
            Porter.Weight.class, weight -> weight.state = new Porter.State(ground.netId(), 1, 0));
    return world.spawn(
        Porter.Pawn.class,
        null,
        pawn -> pawn.legs.teleport(new Porter.State(ground.netId(), 0, 0)));
  }

  @Override
  public void actOnServer(World world, int tick) {
    for (Porter.Pawn pawn : world.actors(Porter.Pawn.class)) {
      Porter ground = world.actors(Porter.class).get(0);
      ground.transform.setPosition(new Vector3f(tick / 10f, 0, 0));
      switch (tick) {
        case 16 -> pawn.transform.attach(ground.transform, new Vector3f(1), new Quaternionf());
        case 18 -> ground.setRelevancy(Relevancy.OWNER_ONLY);
        case 21 -> {
          pawn.transform.detach();
          pawn.legs.teleport(new Porter.State(0, 0, 0));
        }
        default -> {}
      }
    }
  }

  @Override
  public void actOnClient(NetClient client, int tick) {
    if (client.isConnected()) {
      for (NetTransform transform : ViewClock.of(client.world()).shown()) {
        transform.position();
        transform.parent();
      }
    }
  }
}
