package dev.ghostline.bench;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.inspector.Inspector;
import dev.ghostline.inspector.Snapshot;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * A game on the simulator that plays a second at a time, with or without an inspector. It is public
 * and has a JDK interface, so that a copy can run in another class loader.
 */
public final class InspectedGame implements ToLongFunction<Boolean> {
  /** Not timed: they let an inspector make its counters, or go. */
  private static final int LEAD_IN_TICKS = 3;

  private final SimulatedGame game;
  private final Herd herd;
  private final List<Turret> onServer;
  private final List<Turret> onClients;
  private final int callsPerTick;
  private long ticks;

  /**
   * Every client sees every body, and makes that many calls a tick. If there are calls, each
   * player's turret also makes a multicast four times a second.
   */
  public InspectedGame(int clients, int bodies, int callsPerTick, boolean sealed) {
    this.callsPerTick = callsPerTick;
    Schema schema = Schema.of(Body.class, Turret.class);
    game =
        new SimulatedGame(
            new SimulatedNetwork(1), schema, sealed ? builder -> {} : NetServer.Builder::plaintext);
    game.setTickRate(Motion.HERTZ);
    for (int i = 0; i < clients; i++) {
      NetClient.Builder client = NetClient.builder(schema);
      game.connect(sealed ? client : client.plaintext(), game.network().open());
    }
    game.runUntil(() -> game.clients().stream().allMatch(NetClient::isConnected));
    onServer =
        game.clients().stream()
            .map(client -> game.server().world().spawn(Turret.class, game.playerOf(client)))
            .toList();
    herd = new Herd(game.server(), Herd.motions(bodies, Motion::wander), false);
    game.runUntil(
        () ->
            game.clients().stream()
                .allMatch(
                    client ->
                        client.world().actors(Body.class).size() == bodies
                            && client.world().actors(Turret.class).size() == clients));
    onClients =
        game.clients().stream()
            .flatMap(client -> client.world().actors(Turret.class).stream())
            .filter(Turret::isLocallyOwned)
            .toList();
    game.setStalled(game.server(), true);
  }

  /**
   * Plays a second, which holds one snapshot, and returns the nanoseconds of the server's ticks.
   */
  @Override
  public long applyAsLong(Boolean inspected) {
    if (!inspected) {
      return playASecond();
    }
    try (Inspector inspector = Inspector.attach(game.server())) {
      long took = playASecond();
      Snapshot seen = inspector.snapshot();
      Measures.check(
          seen.traffic().properties().containsKey("Body.x")
              && seen.traffic().methods().containsKey("Turret.aim") == (callsPerTick > 0),
          "the inspector missed the traffic");
      return took;
    }
  }

  private long playASecond() {
    long took = 0;
    for (int tick = -LEAD_IN_TICKS; tick < Motion.HERTZ; tick++) {
      long one = tick();
      took += tick < 0 ? 0 : one;
    }
    Measures.check(
        game.server().stats().dropped() == 0 && game.clients().size() == onClients.size(),
        "a call or a client was lost");
    return took;
  }

  private long tick() {
    for (Turret turret : onClients) {
      for (int call = 0; call < callsPerTick; call++) {
        turret.aim(call, 1, 2, false);
      }
    }
    int period = Motion.HERTZ / 4;
    long start = System.nanoTime();
    for (int i = (int) (ticks++ % period); callsPerTick > 0 && i < onServer.size(); i += period) {
      onServer.get(i).flash(i, 1, 2, false);
    }
    long took = System.nanoTime() - start + herd.tick();
    game.step();
    return took;
  }
}
