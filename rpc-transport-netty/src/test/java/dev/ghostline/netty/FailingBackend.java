package dev.ghostline.netty;

import io.netty.buffer.AbstractByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerFactory;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicInteger;

/** A real backend, into which a test can throw errors. */
final class FailingBackend implements Backend {
  /** How many of the next reads find no memory for their buffer. */
  final AtomicInteger failingReads = new AtomicInteger();

  /** The same for the reads of a batch, which bypass Netty. */
  final AtomicInteger failingBatchReads = new AtomicInteger();

  volatile boolean loopFails;
  volatile boolean openingFails;

  private final Backend real;

  FailingBackend(Backend real) {
    this.real = real;
  }

  @Override
  public IoHandlerFactory handlerFactory() {
    return executor -> {
      IoHandler handler = real.handlerFactory().newHandler(executor);
      return (IoHandler)
          Proxy.newProxyInstance(
              IoHandler.class.getClassLoader(),
              new Class<?>[] {IoHandler.class},
              (proxy, method, arguments) -> {
                if (loopFails && method.getName().equals("run")) {
                  throw new StackOverflowError("in the loop, on purpose");
                }
                return method.invoke(handler, arguments);
              });
    };
  }

  @Override
  public RawSocket open() throws IOException {
    if (openingFails) {
      throw new IOException("no descriptor, on purpose");
    }
    RawSocket raw = real.open();
    raw.channel().config().setAllocator(new Allocator());
    Reader reader =
        datagram -> {
          failIfDue(failingBatchReads);
          return raw.reader().receive(datagram);
        };
    return new RawSocket(raw.channel(), raw.sender(), reader, raw.descriptor(), raw.lingers());
  }

  private static void failIfDue(AtomicInteger failing) {
    if (failing.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
      throw new OutOfMemoryError("in a read, on purpose");
    }
  }

  private final class Allocator extends AbstractByteBufAllocator {
    @Override
    protected ByteBuf newHeapBuffer(int capacity, int maxCapacity) {
      return newDirectBuffer(capacity, maxCapacity);
    }

    @Override
    protected ByteBuf newDirectBuffer(int capacity, int maxCapacity) {
      failIfDue(failingReads);
      return UnpooledByteBufAllocator.DEFAULT.directBuffer(capacity, maxCapacity);
    }

    @Override
    public boolean isDirectBufferPooled() {
      return true;
    }
  }
}
