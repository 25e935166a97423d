package dev.ghostline.bench.calls;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.net.SocketAddress;

/** A batch packed by hand into one datagram, with no acknowledgements and no cipher. */
public final class BareNettyCalls extends CallStream {
  private final BareChannel receiving = new BareChannel();
  private final BareChannel sending = new BareChannel();
  private final Channel sender = sending.open((channel, packet) -> {});
  private final SocketAddress receiver =
      receiving
          .open(
              (channel, packet) -> {
                for (ByteBuf calls = packet.content(); calls.isReadable(); ) {
                  onCall(calls.readInt(), calls.readFloat(), calls.readFloat(), calls.readFloat());
                }
              })
          .localAddress();

  @Override
  void sendBatch(int first) {
    ByteBuf calls = sender.alloc().directBuffer(BATCH * CALL_BYTES);
    for (int i = 0; i < BATCH; i++) {
      calls.writeInt(first + i).writeFloat(X).writeFloat(Y).writeFloat(Z);
    }
    BareChannel.send(sender, calls, receiver);
  }

  @Override
  public void close() {
    sending.close();
    receiving.close();
  }
}
