package dev.ghostline.internal.server;

import dev.ghostline.net.ForwardingTransport;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A server's transports, with room for clients in the same process. They exchange the same
 * datagrams as any other client, through memory, so a listen server has no code path of its own.
 */
final class LocalHub extends ForwardingTransport {
  /** Where a client in this process is. */
  static final class Address extends SocketAddress {
    private static final long serialVersionUID = 1;

    private final int number;

    Address(int number) {
      this.number = number;
    }

    @Override
    public String toString() {
      return "local client " + number;
    }
  }

  final Transports network;
  private final Map<SocketAddress, Client> clients = new ConcurrentHashMap<>();
  private final AtomicInteger clientsOpened = new AtomicInteger();
  private final MemoryQueue toServer = new MemoryQueue();

  LocalHub(Transport first) {
    this(new Transports(first));
  }

  private LocalHub(Transports network) {
    super(network);
    this.network = network;
  }

  static boolean isLocal(SocketAddress address) {
    return address instanceof Address;
  }

  Transport open() {
    Client client = new Client();
    clients.put(client.address, client);
    return client;
  }

  @Override
  public void start(Runnable heartbeat) {
    network.start(
        () -> {
          heartbeat.run();
          clients.values().forEach(client -> client.heartbeat.run());
        });
  }

  @Override
  public void poll(Receiver receiver) {
    network.poll(receiver);
    if (clientsOpened.get() > 0) {
      toServer.drain(receiver);
    }
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    if (!isLocal(recipient)) {
      network.send(data, length, recipient);
      return;
    }
    Client client = clients.get(recipient);
    if (client != null) {
      client.inbox.add(data, length, localAddress(), nanoTime());
    }
  }

  private final class Client implements Transport {
    final Address address = new Address(clientsOpened.incrementAndGet());
    final MemoryQueue inbox = new MemoryQueue();
    volatile Runnable heartbeat = () -> {};

    @Override
    public void start(Runnable beat) {
      heartbeat = beat;
    }

    @Override
    public SocketAddress localAddress() {
      return address;
    }

    @Override
    public long nanoTime() {
      return network.nanoTime();
    }

    @Override
    public void poll(Receiver receiver) {
      inbox.drain(receiver);
    }

    @Override
    public void send(byte[] data, int length, SocketAddress recipient) {
      toServer.add(data, length, address, nanoTime());
    }

    @Override
    public void flush() {}

    @Override
    public void idle(long nanos) {
      network.idle(nanos);
    }

    @Override
    public void close() {
      clients.remove(address);
    }
  }
}
