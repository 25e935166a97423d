package dev.ghostline.bench.calls;

import io.aeron.Aeron;
import io.aeron.CommonContext;
import io.aeron.ExclusivePublication;
import io.aeron.Subscription;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.aeron.logbuffer.BufferClaim;
import io.aeron.logbuffer.FragmentHandler;
import org.agrona.CloseHelper;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.IdleStrategy;

/**
 * Aeron over UDP, with an exclusive publication and claimed buffers. The driver shares one yielding
 * thread, since three that spin would starve a machine with few cores.
 */
public final class AeronCalls extends CallStream {
  private static final int STREAM = 1;

  private final IdleStrategy yielding =
      new IdleStrategy() {
        @Override
        public void idle(int workCount) {
          if (workCount == 0) {
            idle();
          }
        }

        @Override
        public void idle() {
          idleInBackground();
        }

        @Override
        public void reset() {}
      };

  private final MediaDriver driver =
      MediaDriver.launchEmbedded(
          new MediaDriver.Context()
              .threadingMode(ThreadingMode.SHARED)
              .sharedIdleStrategy(yielding)
              .publicationTermBufferLength(4 << 20)
              .aeronDirectoryName(CommonContext.generateRandomDirName())
              .dirDeleteOnStart(true)
              .dirDeleteOnShutdown(true));
  private final Aeron aeron =
      Aeron.connect(new Aeron.Context().aeronDirectoryName(driver.aeronDirectoryName()));
  private final BufferClaim claim = new BufferClaim();
  private final ExclusivePublication publication;
  private final Thread receiver;
  private final int callsInMessage;
  private volatile boolean closed;

  /** Connects the two ends. */
  public AeronCalls(boolean packed) {
    callsInMessage = packed ? BATCH : 1;
    Subscription subscription = aeron.addSubscription("aeron:udp?endpoint=127.0.0.1:0", STREAM);
    while (subscription.resolvedEndpoint() == null) {
      letOthersRun();
    }
    publication =
        aeron.addExclusivePublication(
            "aeron:udp?endpoint=" + subscription.resolvedEndpoint(), STREAM);
    FragmentHandler handler =
        (buffer, offset, length, header) -> {
          for (int at = offset; at < offset + length; at += CALL_BYTES) {
            onCall(
                buffer.getInt(at),
                buffer.getFloat(at + 4),
                buffer.getFloat(at + 8),
                buffer.getFloat(at + 12));
          }
        };
    receiver =
        new Thread(
            () -> {
              while (!closed) {
                yielding.idle(subscription.poll(handler, 256));
              }
            },
            "receiver");
    receiver.start();
  }

  @Override
  void sendBatch(int first) {
    for (int number = first; number < first + BATCH; ) {
      while (publication.tryClaim(callsInMessage * CALL_BYTES, claim) < 0) {
        letOthersRun();
      }
      MutableDirectBuffer buffer = claim.buffer();
      for (int at = claim.offset(); at < claim.offset() + claim.length(); at += CALL_BYTES) {
        buffer.putInt(at, number++);
        buffer.putFloat(at + 4, X);
        buffer.putFloat(at + 8, Y);
        buffer.putFloat(at + 12, Z);
      }
      claim.commit();
    }
  }

  @Override
  public void close() {
    closed = true;
    while (receiver.isAlive()) {
      letOthersRun();
    }
    CloseHelper.closeAll(aeron, driver);
  }
}
