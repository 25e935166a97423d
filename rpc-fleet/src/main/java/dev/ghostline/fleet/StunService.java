package dev.ghostline.fleet;

import dev.ghostline.net.Transport;
import dev.ghostline.sessions.internal.Workers;
import dev.ghostline.sessions.internal.stun.StunWriter;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where players learn their outer address: a socket of this service's that answers STUN Binding
 * requests, or another server.
 *
 * @param host null for this service's own
 */
record StunService(@Nullable String host, int port, @Nullable DatagramSocket socket) {
  private static final Logger LOG = LoggerFactory.getLogger(LobbyService.class);

  /** A sender can be forged, and an answer is 12 or 24 bytes longer than the least request. */
  private static final int ANSWERS_PER_SECOND_PER_SOURCE = 10;

  static StunService elsewhere(InetSocketAddress server) {
    return new StunService(server.getHostString(), server.getPort(), null);
  }

  static StunService listen(InetSocketAddress address) throws IOException {
    DatagramSocket socket;
    try {
      socket = new DatagramSocket(address);
    } catch (SocketException e) {
      throw new IOException("STUN needs that port on UDP too: " + e.getMessage(), e);
    }
    Workers.daemons("stun").newThread(() -> serve(socket)).start();
    return new StunService(null, socket.getLocalPort(), socket);
  }

  private static void serve(DatagramSocket socket) {
    PlayerRates rates = new PlayerRates(ANSWERS_PER_SECOND_PER_SOURCE);
    byte[] buffer = new byte[Transport.MAX_DATAGRAM];
    while (!socket.isClosed()) {
      try {
        DatagramPacket request = new DatagramPacket(buffer, buffer.length);
        socket.receive(request);
        InetSocketAddress sender = (InetSocketAddress) request.getSocketAddress();
        byte[] answer = StunWriter.answerBinding(buffer, request.getLength(), sender);
        if (answer.length > 0
            && rates.allows(ClientAddresses.keyOf(sender.getAddress()), System.nanoTime())) {
          socket.send(new DatagramPacket(answer, answer.length, sender));
        }
      } catch (IOException | RuntimeException e) {
        LOG.debug("A STUN request got no answer: {}", e.toString());
      }
    }
  }

  void close() {
    if (socket != null) {
      socket.close();
    }
  }
}
