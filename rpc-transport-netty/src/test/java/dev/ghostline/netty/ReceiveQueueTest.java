package dev.ghostline.netty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.net.Transport;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReceiveQueueTest {
  private static final SocketAddress SENDER = InetSocketAddress.createUnresolved("peer", 1);

  private final ReceiveQueue queue = new ReceiveQueue(100 * (1000 + Batch.OVERHEAD));
  private final List<Long> seen = new ArrayList<>();

  @Test
  void aFullQueueDropsTheNewestAndRecovers() {
    offer(0, 150, 1000);
    poll();
    assertThat(seen).containsExactlyElementsOf(LongStream.range(0, 100).boxed().toList());
    // Long enough for both batches to shrink again.
    for (int i = 0; i < 1000; i++) {
      offer(i, 1, Transport.MAX_DATAGRAM);
      poll();
    }
    assertThat(seen).hasSize(1100);
  }

  @Test
  void emptyDatagramsAreBoundedToo() {
    offer(0, 10_000, 0);
    poll();
    assertThat(seen).hasSizeBetween(100, 1000);
  }

  @Test
  void aPollEndsThoughDatagramsKeepComing() {
    offer(0, 1, 1);
    queue.poll((data, length, sender, nanos) -> offer(1, 1, 1));
    poll();
    assertThat(seen).containsExactly(1L);
  }

  @Test
  void aThrowingReceiverLosesOnlyItsOwnDatagram() {
    offer(0, 3, 1);
    assertThatThrownBy(
            () ->
                queue.poll(
                    (data, length, sender, nanos) -> {
                      throw new IllegalStateException();
                    }))
        .isInstanceOf(IllegalStateException.class);
    offer(3, 1, 1);
    poll();
    assertThat(seen).containsExactly(1L, 2L, 3L);
  }

  @Test
  void closingEndsAPoll() {
    offer(0, 3, 1);
    queue.poll((data, length, sender, nanos) -> queue.close());
    poll();
    assertThat(seen).isEmpty();
  }

  private void offer(int first, int count, int length) {
    byte[] data = new byte[length];
    for (int number = first; number < first + count; number++) {
      Arrays.fill(data, (byte) number);
      queue.offer(data, length, SENDER, number);
    }
  }

  private void poll() {
    queue.poll(
        (data, length, sender, number) -> {
          assertThat(length == 0 || (data[0] == (byte) number && data[length - 1] == (byte) number))
              .isTrue();
          seen.add(number);
        });
  }
}
