package dev.ghostline.bench;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;

/** A server, and a client in memory that owns one {@link Turret}. */
final class TurretGame {
  private static final long TICK_NANOS = 1_000_000_000 / 60;

  final Turret onServer;
  final Turret onClient;
  private final PipeTransport pipe = new PipeTransport(1);
  private final NetServer server;
  private final NetClient client;

  TurretGame(boolean sealed) {
    Schema schema = Schema.of(Turret.class);
    NetServer.Builder serverBuilder = NetServer.builder(schema);
    NetClient.Builder clientBuilder = NetClient.builder(schema);
    server = (sealed ? serverBuilder : serverBuilder.plaintext()).listen(pipe);
    client =
        (sealed ? clientBuilder : clientBuilder.plaintext())
            .connect(pipe.attach(2), server.localAddress());
    server.onJoin(player -> player.world().spawn(Turret.class, player));
    for (int tick = 0; tick < 60; tick++) {
      tick();
    }
    onServer = server.world().actors(Turret.class).get(0);
    onClient = client.world().actors(Turret.class).get(0);
  }

  void tick() {
    client.tick();
    server.tick();
    pipe.idle(TICK_NANOS);
  }

  /**
   * Throws unless a side has run every call that was made, so that no figure counts dropped ones.
   */
  void checkRan(Turret side, long calls) {
    for (int tick = 0; tick < 3; tick++) {
      tick();
    }
    if (side.runs != calls) {
      throw new IllegalStateException(side.runs + " of " + calls + " calls ran");
    }
  }
}
