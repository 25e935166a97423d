package dev.ghostline.fleet;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One loopback address in front of several Redis servers, as a load balancer is. New connections go
 * to the present target, and old ones stay where they are.
 */
final class MovingAddress implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final ServerSocket front = new ServerSocket(0, 64, LOOPBACK);
  private final URI first;
  final AtomicInteger connections = new AtomicInteger();
  volatile int targetPort;

  MovingAddress(URI first) throws IOException {
    this.first = first;
    targetPort = first.getPort();
    new Thread(this::accept).start();
  }

  URI uri() {
    return URI.create(first.toString().replaceFirst("\\d+$", "" + front.getLocalPort()));
  }

  private void accept() {
    while (!front.isClosed()) {
      try {
        forward(front.accept());
      } catch (IOException closed) {
        // The loop ends.
      }
    }
  }

  private void forward(Socket client) throws IOException {
    sockets.add(client);
    try {
      Socket target = new Socket(LOOPBACK, targetPort);
      sockets.add(target);
      new Thread(() -> copy(client, target)).start();
      new Thread(() -> copy(target, client)).start();
    } catch (IOException targetIsDown) {
      client.close();
    }
    connections.incrementAndGet();
  }

  private static void copy(Socket from, Socket to) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException closed) {
      // Both ends are closed now.
    }
  }

  @Override
  public void close() throws IOException {
    front.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
