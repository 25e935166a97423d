package dev.ghostline.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.internal.platform.Sha256;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.internal.nat.Candidates;
import dev.ghostline.sessions.internal.nat.GuestTransport;
import dev.ghostline.sessions.internal.nat.HostTransport;
import dev.ghostline.sessions.internal.nat.Offer;
import dev.ghostline.sessions.internal.nat.Setup;
import dev.ghostline.sessions.internal.stun.Stun;
import dev.ghostline.sessions.internal.stun.StunMessage;
import dev.ghostline.sessions.internal.stun.StunWriter;
import dev.ghostline.sessions.internal.stun.TurnAccount;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Datagrams to a host or a guest behind routers, from its STUN server, its relay and its peer. An
 * input's first byte picks the end. Each frame starts with a byte that says who sends it, whether
 * to give it the awaited transaction and a true signature, and how much time then passes.
 */
final class StunTarget implements FuzzTarget {
  private static final int FROM_STUN = 0;
  private static final int FROM_TURN = 1;
  private static final int FROM_PEER = 2;
  private static final int FROM_RELAYED_PEER = 3;
  private static final int MENDED = 4;
  private static final int MOST_FRAMES = 40;
  private static final int LARGEST_PROBE = 64;
  private static final int LARGEST_TRADE = 84;
  private static final int CANDIDATE = 0xC6A0;
  private static final int ROUND = 0xC6A1;

  private static final InetSocketAddress STUN = new InetSocketAddress("203.0.113.1", 8443);
  private static final InetSocketAddress TURN = new InetSocketAddress("203.0.113.1", 3478);
  private static final InetSocketAddress PEER = new InetSocketAddress("198.51.100.1", 7777);
  private static final InetSocketAddress RELAYED_PEER =
      new InetSocketAddress("203.0.113.1", 50_001);
  private static final Candidates OF_PEER = new Candidates(List.of(PEER), RELAYED_PEER);
  private static final String SECRET = "secret";

  @Override
  public List<byte[]> seeds() {
    InetSocketAddress mapped = new InetSocketAddress("192.0.2.1", 1024);
    StunWriter probe =
        message(Stun.BINDING, Stun.REQUEST)
            .put(
                Stun.USERNAME,
                Base64.getUrlEncoder().encodeToString(Arrays.copyOf(derive("id"), 9)))
            .put(ROUND, 2)
            .put(CANDIDATE, new InetSocketAddress("2001:db8::1", 1))
            .put(CANDIDATE, PEER);
    List<byte[]> seeds = new ArrayList<>();
    for (byte end = 0; end < 2; end++) {
      seeds.add(
          Frames.join(
              List.of(
                  new byte[] {end},
                  frame(
                      FROM_STUN,
                      message(Stun.BINDING, Stun.SUCCESS).put(Stun.XOR_MAPPED_ADDRESS, mapped)),
                  frame(
                      FROM_TURN,
                      error(Stun.ALLOCATE, 401).put(Stun.REALM, "realm").put(Stun.NONCE, "nonce")),
                  frame(
                      FROM_TURN,
                      message(Stun.ALLOCATE, Stun.SUCCESS)
                          .put(
                              Stun.XOR_RELAYED_ADDRESS,
                              new InetSocketAddress("203.0.113.1", 50_000))
                          .put(Stun.XOR_MAPPED_ADDRESS, mapped)),
                  frame(FROM_TURN, message(Stun.CREATE_PERMISSION, Stun.SUCCESS)),
                  frame(FROM_RELAYED_PEER, probe),
                  frame(FROM_TURN, message(Stun.CHANNEL_BIND, Stun.SUCCESS)),
                  frame(FROM_RELAYED_PEER, message(Stun.BINDING, Stun.SUCCESS)),
                  frame(FROM_PEER, probe),
                  frame(FROM_PEER, message(Stun.BINDING, Stun.SUCCESS)),
                  new byte[] {(byte) (FROM_TURN | 0xE0), 0x40, 0, 0, 2, 5, 5},
                  frame(FROM_TURN, error(Stun.REFRESH, 437)))));
    }
    return seeds;
  }

  private static StunWriter message(int method, int messageClass) {
    return new StunWriter(method, messageClass, new byte[Stun.TRANSACTION_BYTES]);
  }

  private static StunWriter error(int method, int code) {
    return message(method, Stun.ERROR).put(Stun.ERROR_CODE, ((code / 100) << 8) | (code % 100));
  }

  private static byte[] frame(int sender, StunWriter message) {
    byte[] bytes = message.toBytes();
    return ByteBuffer.allocate(1 + bytes.length).put((byte) (sender | MENDED)).put(bytes).array();
  }

  private static byte[] derive(String purpose) {
    return Sha256.digest((purpose + " " + SECRET).getBytes(UTF_8));
  }

  @Override
  public boolean run(byte[] input) {
    List<byte[]> frames = Frames.split(input);
    End end = new End(input.length > 0 && input[0] % 2 == 0);
    frames.stream().skip(1).limit(MOST_FRAMES).filter(each -> each.length > 0).forEach(end::take);
    end.transport.close();
    return end.gameWasReached;
  }

  private static final class End {
    final SimulatedNetwork network = new SimulatedNetwork(0);
    final SimulatedTransport socket = network.bind(7777);
    final Transport transport;
    final byte[] peersKey;

    /** The transaction of the last request, by its recipient and its method. */
    final Map<String, byte[]> asked = new HashMap<>();

    boolean gameWasReached;

    End(boolean isHost) {
      Setup setup =
          new Setup(
              List.of(socket.localAddress()),
              STUN,
              new TurnAccount(TURN, "user", "password"),
              false);
      peersKey = derive(isHost ? "guest" : "host");
      if (isHost) {
        HostTransport host = new HostTransport(socket);
        host.configure(setup);
        host.onOffer(new Offer(SECRET, 1, OF_PEER), PEER.getAddress());
        transport = host;
      } else {
        transport = new GuestTransport(socket, setup, SECRET, OF_PEER, offer -> {});
      }
      network.setTap((from, to, datagram) -> watch((InetSocketAddress) to, datagram));
      transport.start(() -> {});
      poll();
    }

    private boolean watch(InetSocketAddress to, byte[] datagram) {
      StunMessage sent = StunMessage.parse(datagram, datagram.length);
      if (!to.equals(TURN) && datagram.length > (to.equals(PEER) ? LARGEST_TRADE : LARGEST_PROBE)) {
        throw new AssertionError(datagram.length + " bytes went to " + to);
      }
      if (sent != null && sent.messageClass() == Stun.REQUEST) {
        asked.put(to + " " + sent.method(), sent.transaction());
      } else if (sent != null && sent.is(Stun.SEND, Stun.INDICATION)) {
        watchRelayed(sent.value(Stun.DATA_VALUE));
      } else if (sent == null && to.equals(TURN)) {
        watchRelayed(Arrays.copyOfRange(datagram, 4, datagram.length));
      }
      return false;
    }

    private void watchRelayed(byte[] payload) {
      StunMessage sent = StunMessage.parse(payload, payload.length);
      if (sent != null && sent.messageClass() == Stun.REQUEST) {
        asked.put(RELAYED_PEER + " " + sent.method(), sent.transaction());
      }
    }

    void take(byte[] frame) {
      int kind = frame[0] & 3;
      InetSocketAddress sender = List.of(STUN, TURN, PEER, RELAYED_PEER).get(kind);
      byte[] datagram = Arrays.copyOfRange(frame, 1, frame.length);
      if ((frame[0] & MENDED) != 0 && datagram.length >= Stun.HEADER_BYTES) {
        datagram = mend(datagram, sender);
      }
      byte[] answer = StunWriter.answerBinding(datagram, datagram.length, PEER);
      if (answer.length > Stun.HEADER_BYTES + 12) {
        throw new AssertionError("A STUN answer has " + answer.length + " bytes");
      }
      if (kind == FROM_RELAYED_PEER) {
        datagram =
            message(Stun.DATA, Stun.INDICATION)
                .put(Stun.XOR_PEER_ADDRESS, sender)
                .put(Stun.DATA_VALUE, datagram)
                .toBytes();
        sender = TURN;
      }
      network.inject(sender, socket.localAddress(), datagram);
      poll();
      network.advance(Duration.ofMillis(10L << (((frame[0] & 0xFF) >>> 5) * 3 / 2)));
      poll();
    }

    private byte[] mend(byte[] datagram, InetSocketAddress sender) {
      ByteBuffer signed = ByteBuffer.allocate(datagram.length + 24).put(datagram);
      signed.putShort(2, (short) (signed.capacity() - Stun.HEADER_BYTES));
      byte[] transaction = asked.get(sender + " " + (signed.getChar(0) & ~Stun.ERROR));
      if (transaction != null && (signed.getChar(0) & Stun.SUCCESS) != 0) {
        signed.put(Stun.HEADER_BYTES - Stun.TRANSACTION_BYTES, transaction);
      }
      byte[] key = sender.equals(TURN) ? Stun.longTermKey("user", "realm", "password") : peersKey;
      byte[] mac = Stun.hmac(key, Arrays.copyOf(signed.array(), datagram.length));
      return signed
          .putShort((short) Stun.MESSAGE_INTEGRITY)
          .putShort((short) mac.length)
          .put(mac)
          .array();
    }

    /** The game answers each datagram with the start of a sealed packet. */
    private void poll() {
      transport.poll(
          (data, length, sender, arrival) -> {
            gameWasReached = true;
            transport.send(new byte[] {5, 1, 0, 0, 0, 0, 0, 0, 0}, 9, sender);
          });
    }
  }
}
