package dev.ghostline.tests.nat;

import dev.ghostline.sessions.internal.stun.Stun;
import dev.ghostline.sessions.internal.stun.StunMessage;
import dev.ghostline.sessions.internal.stun.StunWriter;
import dev.ghostline.sessions.internal.stun.TurnAccount;
import dev.ghostline.testing.SimulatedTransport;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * A TURN server with the lifetimes of RFC 8656, which relays between its own allocations alone. The
 * script "nat" checks the client against a real one.
 */
public final class SimulatedTurn {
  private static final long SECOND = 1_000_000_000L;
  private static final String REALM = "test";

  private static final class Allocation {
    final Map<Integer, InetSocketAddress> peers = new HashMap<>();
    final Map<Integer, Long> channelEnds = new HashMap<>();
    InetSocketAddress client;
    InetSocketAddress relayed;
    String username;
    byte[] transaction;
    long endNs;
    long permissionEndNs;
  }

  final SimulatedTransport socket;
  private final Map<InetSocketAddress, Allocation> byClient = new HashMap<>();
  private int restarts;
  int allocationsMade;

  public SimulatedTurn(SimulatedTransport socket) {
    this.socket = socket;
  }

  public TurnAccount account(String username) {
    return new TurnAccount(socket.localAddress(), username, "password of " + username);
  }

  int allocations() {
    return byClient.size();
  }

  void restart() {
    byClient.clear();
    restarts++;
  }

  public void tick() {
    byClient.values().removeIf(each -> each.endNs < socket.nanoTime());
    socket.poll(
        (data, length, sender, arrival) ->
            onDatagram(Arrays.copyOf(data, length), (InetSocketAddress) sender));
  }

  private void onDatagram(byte[] data, InetSocketAddress client) {
    Allocation own = byClient.get(client);
    StunMessage message = StunMessage.parse(data, data.length);
    if (message != null && message.messageClass() == Stun.REQUEST) {
      byte[] response = respond(message, client, own);
      socket.send(response, response.length, client);
    } else if (own != null && message != null) {
      relay(own, message.address(Stun.XOR_PEER_ADDRESS), message.value(Stun.DATA_VALUE));
    } else if (own != null) {
      int number = ByteBuffer.wrap(data).getChar();
      if (own.channelEnds.getOrDefault(number, Long.MIN_VALUE) > socket.nanoTime()) {
        relay(own, own.peers.get(number), Arrays.copyOfRange(data, 4, data.length));
      }
    }
  }

  private void relay(Allocation from, InetSocketAddress peer, byte[] payload) {
    long nowNs = socket.nanoTime();
    for (Allocation to : byClient.values()) {
      if (to.relayed.equals(peer) && Math.min(from.permissionEndNs, to.permissionEndNs) > nowNs) {
        byte[] out =
            to.peers.entrySet().stream()
                .filter(each -> each.getValue().equals(from.relayed))
                .filter(each -> to.channelEnds.get(each.getKey()) > nowNs)
                .map(
                    each ->
                        ByteBuffer.allocate(4 + payload.length)
                            .putShort(each.getKey().shortValue())
                            .putShort((short) payload.length)
                            .put(payload)
                            .array())
                .findFirst()
                .orElseGet(
                    () ->
                        new StunWriter(Stun.DATA, Stun.INDICATION, new byte[12])
                            .put(Stun.XOR_PEER_ADDRESS, from.relayed)
                            .put(Stun.DATA_VALUE, payload)
                            .toBytes());
        socket.send(out, out.length, to.client);
      }
    }
  }

  private byte[] respond(StunMessage request, InetSocketAddress client, Allocation existing) {
    long nowNs = socket.nanoTime();
    String nonce = client + " " + restarts + " " + nowNs / (600 * SECOND);
    String username = request.text(Stun.USERNAME);
    byte[] key = Stun.longTermKey(String.valueOf(username), REALM, "password of " + username);
    if (!request.isSignedWith(key) || !nonce.equals(request.text(Stun.NONCE))) {
      return error(request, request.isSignedWith(key) ? 438 : 401)
          .put(Stun.REALM, REALM)
          .put(Stun.NONCE, nonce)
          .toBytes();
    }
    StunWriter success = new StunWriter(request.method(), Stun.SUCCESS, request.transaction());
    Allocation own = existing;
    if (request.method() == Stun.ALLOCATE) {
      if (own == null) {
        own = new Allocation();
        own.client = client;
        own.username = username;
        own.transaction = request.transaction();
        own.relayed =
            new InetSocketAddress(socket.localAddress().getAddress(), 50_000 + allocationsMade++);
        own.endNs = nowNs + 600 * SECOND;
        byClient.put(client, own);
      } else if (!Arrays.equals(own.transaction, request.transaction())) {
        return error(request, 437).toBytes();
      }
      success.put(Stun.XOR_RELAYED_ADDRESS, own.relayed).put(Stun.XOR_MAPPED_ADDRESS, client);
    } else if (own == null || !own.username.equals(username)) {
      return error(request, own == null ? 437 : 441).toBytes();
    } else if (request.method() == Stun.REFRESH) {
      // coturn keeps a released allocation for a second.
      own.endNs = nowNs + (request.number(Stun.LIFETIME) == 0 ? 1 : 600) * SECOND;
    } else {
      InetSocketAddress peer = request.address(Stun.XOR_PEER_ADDRESS);
      if (!peer.getAddress().equals(own.relayed.getAddress())) {
        return error(request, 403).toBytes();
      }
      own.permissionEndNs = nowNs + 300 * SECOND;
      if (request.method() == Stun.CHANNEL_BIND) {
        int number = (int) (request.number(Stun.CHANNEL_NUMBER) >>> 16);
        own.peers.put(number, peer);
        own.channelEnds.put(number, nowNs + 600 * SECOND);
      }
    }
    return success.signedWith(key);
  }

  private static StunWriter error(StunMessage request, int code) {
    return new StunWriter(request.method(), Stun.ERROR, request.transaction())
        .put(Stun.ERROR_CODE, ((code / 100) << 8) | (code % 100));
  }
}
