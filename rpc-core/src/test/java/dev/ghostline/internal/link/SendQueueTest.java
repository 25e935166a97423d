package dev.ghostline.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SendQueueTest {
  private static final byte[] KEY = new byte[32];

  private final BitWriter packet = new BitWriter(2 * Transport.MAX_DATAGRAM);
  private final byte[] payload = new byte[Transport.MAX_DATAGRAM];
  private final List<Throwable> errors = new ArrayList<>();
  private final SendQueue queue = new SendQueue(new Peer(), errors::add);
  private Session sender = Session.encrypted(1, ManualTransport.PEER, KEY, KEY);
  private Session receiver = Session.encrypted(1, ManualTransport.PEER, KEY, KEY);
  private Executor thread = task -> {};
  private volatile long arrivedInOrder;

  /** Counts the packets that open and come in the order of their numbers. */
  private final class Peer implements Transport {
    private final byte[] opened = new byte[MAX_DATAGRAM];

    @Override
    public void send(byte[] data, int length, SocketAddress recipient) {
      if (receiver.open(data, length, opened) > 0 && receiver.lastOpened() == arrivedInOrder) {
        arrivedInOrder = receiver.lastOpened() + 1;
      }
    }

    @Override
    public void offload(Runnable task) {
      thread.execute(task);
    }

    @Override
    public SocketAddress localAddress() {
      return ManualTransport.PEER;
    }

    @Override
    public long nanoTime() {
      return 0;
    }

    @Override
    public void start(Runnable heartbeat) {}

    @Override
    public void poll(Receiver receiver) {}

    @Override
    public void flush() {}

    @Override
    public void idle(long nanos) {}

    @Override
    public void close() {}
  }

  private void add(int count, int bytes) {
    for (int i = 0; i < count; i++) {
      Session.begin(packet, Wire.TRAFFIC).writeBytes(payload, 0, bytes);
      queue.add(sender, sender.takeNumber(), packet, ManualTransport.PEER);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 1400})
  void aThreadThatNeverRunsLosesNothingAndBoundsWhatWaits(int bytes) {
    int count = 5 * PacketBatch.MOST_PACKETS + 3;
    add(count, bytes);
    assertThat(count - arrivedInOrder)
        .isLessThanOrEqualTo(Math.min(PacketBatch.MOST_PACKETS, PacketBatch.MOST_BYTES / bytes));
    queue.sendQueued();
    assertThat(arrivedInOrder).isEqualTo(count);
  }

  @Test
  void sendingBeginsBeforeTheTickEnds() {
    thread = Runnable::run;
    add(SendQueue.PACKETS_PER_HANDOVER + 1, 10);
    assertThat(arrivedInOrder).isEqualTo(SendQueue.PACKETS_PER_HANDOVER);
  }

  @Test
  void aRealThreadSendsEveryTickWholeAndInOrder() throws Exception {
    ExecutorService executor = Executors.newSingleThreadExecutor();
    thread = executor;
    try {
      for (int tick = 0; tick < 200; tick++) {
        add(tick % 50 == 0 ? 2 * PacketBatch.MOST_PACKETS : tick, 7 * tick);
        queue.handOver();
        executor.submit(() -> {}).get();
        assertThat(arrivedInOrder).isEqualTo(sender.numbersUsed());
      }
    } finally {
      executor.shutdown();
    }
    queue.reportFailure();
    assertThat(errors).isEmpty();
  }

  @Test
  void itAllocatesNothingForAPacket() throws ReflectiveOperationException {
    sender = Session.plaintext(1, ManualTransport.PEER);
    receiver = Session.plaintext(1, ManualTransport.PEER);
    thread = Runnable::run;
    int packets = 10_000;
    long least = Long.MAX_VALUE;
    // The best of three, since classes load in the first.
    for (int round = 0; round < 3; round++) {
      long before = allocatedBytes();
      add(packets, 500);
      least = Math.min(least, allocatedBytes() - before);
    }
    assertThat(least).isLessThan(packets);
  }

  /** By reflection, which itself takes a little, since this module does not read that one. */
  private static long allocatedBytes() throws ReflectiveOperationException {
    Object threads =
        Class.forName("java.lang.management.ManagementFactory")
            .getMethod("getThreadMXBean")
            .invoke(null);
    return (long)
        Class.forName("com.sun.management.ThreadMXBean")
            .getMethod("getCurrentThreadAllocatedBytes")
            .invoke(threads);
  }
}
