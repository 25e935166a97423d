package dev.ghostline.testing;

import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A numbered datagram as a test received it. */
record Arrival(int number, int length, SocketAddress sender, long nanos) {
  static final long MILLIS = 1_000_000;

  static void send(Transport from, Transport to, int number) {
    send(from, to, number, Integer.BYTES);
  }

  static void send(Transport from, Transport to, int number, int length) {
    from.send(ByteBuffer.allocate(length).putInt(number).array(), length, to.localAddress());
  }

  static List<Arrival> poll(Transport transport) {
    List<Arrival> arrivals = new ArrayList<>();
    transport.poll(
        (data, length, sender, nanos) ->
            arrivals.add(new Arrival(ByteBuffer.wrap(data).getInt(), length, sender, nanos)));
    return arrivals;
  }

  static List<Integer> numbers(Transport transport) {
    return poll(transport).stream().map(Arrival::number).toList();
  }

  static List<Long> times(Transport transport) {
    return poll(transport).stream().map(Arrival::nanos).toList();
  }
}
