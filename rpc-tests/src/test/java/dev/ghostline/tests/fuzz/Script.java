package dev.ghostline.tests.fuzz;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.World;

/** The short game that a {@link PacketTarget} plays. It keeps nothing from one play to the next. */
interface Script {
  Schema schema();

  /** That of the client whose packets are replaced. */
  default Schema clientSchema() {
    return schema();
  }

  default void configure(NetServer.Builder server) {}

  Actor spawnPawn(World world);

  void actOnServer(World world, int tick);

  void actOnClient(NetClient client, int tick);
}
