package dev.ghostline.tests.fuzz;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.net.ServerKey;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Raw datagrams, to a server and to a client that is joining it. The input's first byte chooses the
 * mode, and each frame's first byte says where the rest goes and which secrets are filled in, as
 * someone on the path could. No tick may throw, and a stranger gets no more than it sent.
 */
final class HandshakeTarget implements FuzzTarget {
  private static final int TO_CLIENT = 1;
  private static final int WITH_SECRETS = 2;
  private static final int THEN_TICK = 4;
  private static final int MOST_FRAMES = 16;
  private static final SocketAddress STRANGER = new InetSocketAddress("10.9.9.9", 999);

  private final ServerKey key = ServerKey.generate();

  /** One server, one client, and what an eavesdropper has seen of them. */
  private final class Stage implements SimulatedNetwork.Tap, AutoCloseable {
    final SimulatedNetwork network = new SimulatedNetwork(1);
    final SimulatedGame game;
    final SocketAddress client;
    final List<byte[]> frames = new ArrayList<>();
    final byte[] nonce = new byte[8];
    final byte[] cookie = new byte[16];
    final byte[] connectionId = new byte[4];
    long owedToStranger;
    boolean welcomed;

    Stage(boolean plaintext) {
      Consumer<NetServer.Builder> mode =
          plaintext ? NetServer.Builder::plaintext : server -> server.key(key);
      game = new SimulatedGame(network, Subject.SCHEMA, mode);
      NetClient.Builder builder = NetClient.builder(Subject.SCHEMA);
      SimulatedTransport transport = network.open();
      game.connect(plaintext ? builder.plaintext() : builder, transport);
      client = transport.localAddress();
      network.setTap(this);
      game.step();
    }

    @Override
    public boolean onSend(SocketAddress from, SocketAddress to, byte[] datagram) {
      byte[] frame = new byte[1 + datagram.length];
      frame[0] = (byte) (WITH_SECRETS | THEN_TICK | (to.equals(client) ? TO_CLIENT : 0));
      System.arraycopy(datagram, 0, frame, 1, datagram.length);
      frames.add(frame);
      if (to.equals(STRANGER)) {
        owedToStranger -= datagram.length;
        welcomed |= datagram[0] == 3;
        if (datagram[0] == 2) {
          System.arraycopy(datagram, 9, cookie, 0, cookie.length);
        }
      } else if (datagram[0] == 1) {
        System.arraycopy(datagram, 8, nonce, 0, nonce.length);
      } else if (datagram[0] == Wire.SEALED) {
        System.arraycopy(datagram, 1, connectionId, 0, connectionId.length);
      }
      return true;
    }

    void send(int flags, byte[] datagram) {
      if ((flags & WITH_SECRETS) != 0 && datagram.length > 0) {
        switch (datagram[0]) {
          case 1 -> fill(datagram, 16, cookie);
          case Wire.SEALED -> fill(datagram, 1, connectionId);
          default -> fill(datagram, 1, nonce);
        }
      }
      if ((flags & TO_CLIENT) != 0) {
        network.inject(game.server().localAddress(), client, datagram);
      } else {
        owedToStranger += datagram.length;
        network.inject(STRANGER, game.server().localAddress(), datagram);
      }
      if ((flags & THEN_TICK) != 0) {
        game.step();
      }
    }

    @Override
    public void close() {
      game.close();
    }
  }

  private static void fill(byte[] datagram, int at, byte[] secret) {
    if (datagram.length >= at + secret.length) {
      System.arraycopy(secret, 0, datagram, at, secret.length);
    }
  }

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    for (byte mode = 0; mode < 2; mode++) {
      try (Stage stage = new Stage(mode == 1)) {
        stage.game.run(Duration.ofMillis(100));
        stage.frames.add(0, new byte[] {mode});
        seeds.add(Frames.join(stage.frames));
      }
    }
    return seeds;
  }

  @Override
  public boolean run(byte[] input) {
    List<byte[]> frames = Frames.split(input);
    try (Stage stage = new Stage(input.length > 0 && (input[0] & 1) == 1)) {
      for (byte[] frame : frames.subList(1, Math.min(frames.size(), MOST_FRAMES))) {
        if (frame.length > 0) {
          stage.send(frame[0], Arrays.copyOfRange(frame, 1, frame.length));
        }
      }
      stage.game.step();
      if (stage.owedToStranger < 0) {
        throw new AssertionError("A stranger got " + -stage.owedToStranger + " bytes too many");
      }
      return stage.welcomed;
    }
  }
}
