package dev.ghostline.tests.fuzz;

import dev.ghostline.NetClient;
import dev.ghostline.World;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The parser behind the decryption, and all that it feeds. A short game is played in plaintext, and
 * the input replaces the payloads of one direction, packet by packet. No tick may throw, no error
 * may be reported, and a bystander must stay connected.
 */
final class PacketTarget implements FuzzTarget {
  private static final int TICKS = 26;

  private final Script script;
  private final boolean towardServer;

  PacketTarget(Script script, boolean towardServer) {
    this.script = script;
    this.towardServer = towardServer;
  }

  @Override
  public List<byte[]> seeds() {
    List<byte[]> payloads = new ArrayList<>();
    play(
        payload -> {
          payloads.add(payload);
          return payload;
        });
    return List.of(
        Frames.join(payloads), Frames.join(payloads.subList(0, Math.min(5, payloads.size()))));
  }

  @Override
  public boolean run(byte[] input) {
    Iterator<byte[]> payloads = Frames.split(input).iterator();
    return play(payload -> payloads.hasNext() ? payloads.next() : payload);
  }

  private boolean play(UnaryOperator<byte[]> replace) {
    SimulatedNetwork network = new SimulatedNetwork(1);
    try (SimulatedGame game =
        new SimulatedGame(
            network, script.schema(), server -> script.configure(server.plaintext()))) {
      NetClient.Builder builder = NetClient.builder(script.schema()).plaintext().login("login");
      NetClient bystander = game.awaitJoin(game.connect(builder, network.open()));
      SimulatedTransport transport = network.open();
      NetClient client =
          game.connect(
              NetClient.builder(script.clientSchema()).plaintext().login("login"), transport);
      network.setTap(
          (from, to, datagram) -> {
            if (!(towardServer ? from : to).equals(transport.localAddress())
                || !Wire.isSealed(datagram, datagram.length)) {
              return true;
            }
            byte[] payload =
                replace.apply(Arrays.copyOfRange(datagram, Wire.HEADER_BYTES, datagram.length));
            byte[] forged = Arrays.copyOf(datagram, Wire.HEADER_BYTES + payload.length);
            System.arraycopy(payload, 0, forged, Wire.HEADER_BYTES, payload.length);
            network.inject(from, to, forged);
            return false;
          });
      World world = game.server().world();
      game.server().onJoin(player -> player.possess(script.spawnPawn(world)));
      for (int tick = 0; tick < TICKS; tick++) {
        script.actOnServer(world, tick);
        script.actOnClient(client, tick);
        if (tick == TICKS - 8 && !client.isClosed()) {
          transport.rebind(new InetSocketAddress("10.7.7.7", 0));
        }
        game.step();
      }
      long received = (towardServer ? game.server() : client).stats().callsReceived();
      (towardServer ? client : game.server()).close();
      if (!bystander.isConnected()) {
        throw new AssertionError("The bystander was disconnected: " + bystander.disconnectReason());
      }
      game.step();
      return received > 0 || client.schemaMismatch() != null;
    }
  }
}
