package dev.ghostline.wire;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.RpcContext;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.collection.NetSet;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.Port;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A short game that uses every kind of message and value. The names of its classes are in the
 * schema hash, so a change here changes the recording too.
 */
final class Exchange implements SimulatedNetwork.Tap {
  enum Mood {
    CALM,
    WILD
  }

  sealed interface Shape permits Dot, Line {}

  record Dot(byte size) implements Shape {}

  record Line(short length, List<Shape> marks) implements Shape {}

  @SuppressWarnings("ArrayRecordComponent")
  record Values(
      boolean flag,
      char letter,
      int count,
      long total,
      float share,
      double exact,
      String text,
      UUID id,
      Mood mood,
      Shape shape,
      byte[] bytes,
      Set<Integer> set,
      Map<String, Long> map,
      @Nullable Integer absent,
      @Nullable Piece other) {}

  @NetClass
  static class Badge extends ActorComponent {
    @Replicated int rank = 1;
  }

  @NetClass
  abstract static class Piece extends Actor {
    @Replicated
    @Quantized(min = -100, max = 100, precision = 0.01)
    float x;

    @Replicated long score;
    @Replicated String name = "";
    @Replicated @Nullable Piece friend;

    @Replicated(condition = Condition.OWNER_ONLY)
    int secret;

    @Replicated(condition = Condition.INITIAL_ONLY)
    Mood born = Mood.WILD;

    @Replicated final NetList<String> list = new NetList<>();
    @Replicated final NetSet<Integer> set = new NetSet<>();
    @Replicated final NetMap<Integer, String> map = new NetMap<>();

    @Server(reliable = true, withValidation = false)
    abstract CompletableFuture<Integer> serverAsk(Values values);

    @Server(reliable = false, withValidation = false)
    abstract void serverMove(float step);

    @Client(reliable = true, lane = 2)
    abstract void clientDownload(byte[] file);

    @NetMulticast(reliable = true)
    abstract void multicastRing(int times);

    @NetMulticast(reliable = false)
    abstract void multicastFlash();

    int serverAsk_Implementation(Values values) {
      return values.count();
    }

    void serverMove_Implementation(RpcContext context, float step) {
      x += step;
    }

    void clientDownload_Implementation(byte[] file) {}

    void multicastRing_Implementation(int times) {}

    void multicastFlash_Implementation() {}
  }

  private static final Schema SCHEMA = Schema.of(Piece.class, Badge.class);

  private final List<String> lines = new ArrayList<>();
  private final SimulatedNetwork network = new SimulatedNetwork(1);
  private SocketAddress server;
  private boolean losesNext;

  private Exchange() {}

  /** Every datagram as a line of hex, with what is random as zeros. */
  static List<String> play() {
    Exchange exchange = new Exchange();
    exchange.playGame();
    exchange.sealWithAKnownKey();
    return exchange.lines;
  }

  private void playGame() {
    try (SimulatedGame game = new SimulatedGame(network, SCHEMA, builder -> builder.plaintext())) {
      server = game.server().localAddress();
      network.setTap(this);
      World world = game.server().world();
      scene("joining");
      NetClient client =
          game.awaitJoin(
              game.connect(NetClient.builder(SCHEMA).plaintext().login("guest"), network.open()));
      PlayerController player = game.playerOf(client);

      scene("spawns, possession and a component");
      Piece piece = world.spawn(Piece.class, null, it -> it.secret = 9);
      Piece other = world.spawn(Piece.class, null, it -> it.name = "other");
      player.possess(piece);
      piece.friend = other;
      steps(game, 2);
      other.addComponent(Badge.class);
      other.setOwner(piece);
      steps(game, 2);

      scene("calls");
      Piece copy = game.copyOf(piece, client);
      CompletableFuture<Integer> answer =
          copy.serverAsk(
              new Values(
                  true,
                  'é',
                  -300,
                  1L << 40,
                  0.5f,
                  Math.PI,
                  "näme",
                  new UUID(1, 2),
                  Mood.WILD,
                  new Line((short) 7, List.of(new Dot((byte) 3))),
                  new byte[] {1, 2},
                  Set.of(5),
                  Map.of("k", 6L),
                  null,
                  copy));
      copy.serverMove(1.5f);
      piece.multicastRing(3);
      piece.multicastFlash();
      piece.clientDownload(new byte[1300]);
      game.runUntil(answer::isDone);

      scene("updates, one of them lost");
      for (int tick = 0; tick < 8; tick++) {
        piece.x += 0.25f * (float) tick;
        other.score += 1000;
        piece.name += "ab";
        piece.list.add(0, "e" + tick);
        piece.set.add(tick);
        piece.map.put(tick % 2, "v" + tick);
        if (tick == 5) {
          piece.list.remove(2);
          piece.set.remove(1);
        }
        losesNext = tick == 3;
        game.step();
      }

      scene("a stall");
      game.setStalled(game.server(), true);
      game.setStalled(client, true);
      game.run(Duration.ofMillis(1200));
      game.setStalled(game.server(), false);
      game.setStalled(client, false);

      scene("tear-off, travel and a placed actor");
      other.tearOff();
      world.onTravel(travel -> world.place("statue", Piece.class));
      client.world().onTravel(travel -> client.world().place("statue", Piece.class));
      world.travel("arena");
      steps(game, 3);
      world.actors(Piece.class).get(0).score = 1;
      steps(game, 2);

      scene("a kick");
      player.kick("bye");
      game.runUntil(client::isClosed);
      network.setTap(null);
    }
  }

  private void sealWithAKnownKey() {
    scene("two packets sealed under the key of all zeros");
    network.setTap(this);
    Port port = new Port(network.open());
    Session session = Session.encrypted(0, server, new byte[32], new byte[32]);
    for (int i = 0; i < 2; i++) {
      port.send(session, Session.begin(new BitWriter(), Wire.STALLED), server);
    }
  }

  private static void steps(SimulatedGame game, int count) {
    for (int i = 0; i < count; i++) {
      game.step();
    }
  }

  private void scene(String title) {
    lines.add("# " + title);
  }

  @Override
  public boolean onSend(SocketAddress from, SocketAddress to, byte[] datagram) {
    byte[] shown = datagram.clone();
    switch (shown[0]) {
      case 1 -> Arrays.fill(shown, 8, 32, (byte) 0); // HELLO: nonce and cookie
      case 2 -> Arrays.fill(shown, 1, 25, (byte) 0); // COOKIE: the same
      case 3 -> Arrays.fill(shown, 1, 13, (byte) 0); // WELCOME: nonce and connection id
      default -> Arrays.fill(shown, 1, 5, (byte) 0); // connection id
    }
    boolean lost = losesNext;
    losesNext = false;
    lines.add(
        (from.equals(server) ? "server " : "client ")
            + HexFormat.of().formatHex(shown)
            + (lost ? " lost" : ""));
    return !lost;
  }
}
