package dev.ghostline.netty;

import static dev.ghostline.netty.Loopback.ioThreads;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SendingThreadTest {
  @RegisterExtension final Loopback loopback = new Loopback();

  private final NettyTransport transport = loopback.bind(new NioBackend());

  @Test
  void itStartsWithTheFirstTaskAndEndsWithTheTransport() {
    assertThat(ioThreads()).map(Thread::getName).doesNotContain(SendingThread.NAME);
    List<Integer> ran = new CopyOnWriteArrayList<>();
    IntStream.range(0, 100).forEach(i -> transport.offload(() -> ran.add(i)));
    assertThat(ioThreads()).allMatch(Thread::isDaemon).hasSize(2);

    transport.close();
    transport.offload(() -> ran.add(-1));

    assertThat(ioThreads()).isEmpty();
    assertThat(ran).isEqualTo(IntStream.range(0, 100).boxed().toList());
  }

  @Test
  void itOutlivesATaskThatThrowsOrInterruptsAndCanCloseItsTransport() {
    try (CapturedLog log = new CapturedLog()) {
      CompletableFuture<Thread> closer = new CompletableFuture<>();
      transport.offload(
          () -> {
            Thread.currentThread().interrupt();
            throw new StackOverflowError("on purpose");
          });
      transport.offload(
          () -> {
            transport.close();
            closer.complete(Thread.currentThread());
          });
      IoThread.join(closer.join());
      assertThat(log.text()).contains("on purpose");
    }
  }
}
