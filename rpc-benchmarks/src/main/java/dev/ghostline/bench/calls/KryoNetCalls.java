package dev.ghostline.bench.calls;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryonet.Client;
import com.esotericsoftware.kryonet.Connection;
import com.esotericsoftware.kryonet.Listener;
import com.esotericsoftware.kryonet.Server;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.util.List;

/** KryoNet's reliable channel, which is TCP: one registered object a call, or one array a batch. */
public final class KryoNetCalls extends CallStream {
  /** One call. */
  public static final class Fire {
    public int number;
    public float x = X;
    public float y = Y;
    public float z = Z;
  }

  private static final int BUFFER_BYTES = 1 << 20;

  private final Server server = new Server(BUFFER_BYTES, 8192);
  private final Client client = new Client(BUFFER_BYTES, 8192);
  private final Fire fire = new Fire();
  private final ByteBuffer batch = ByteBuffer.allocate(BATCH * CALL_BYTES);
  private final boolean packed;

  /** Connects the two ends. */
  public KryoNetCalls(boolean packed) throws IOException {
    this.packed = packed;
    for (Kryo kryo : List.of(server.getKryo(), client.getKryo())) {
      kryo.register(Fire.class);
      kryo.register(byte[].class);
    }
    server.addListener(
        new Listener() {
          @Override
          public void received(Connection connection, Object message) {
            if (message instanceof Fire call) {
              onCall(call.number, call.x, call.y, call.z);
            } else if (message instanceof byte[] calls) {
              onPacked(ByteBuffer.wrap(calls));
            }
          }
        });
    // KryoNet does not say which port it was given, so one is found first.
    InetSocketAddress address;
    try (ServerSocket probe = new ServerSocket(0, 1, ANY_PORT.getAddress())) {
      address = (InetSocketAddress) probe.getLocalSocketAddress();
    }
    server.bind(address, null);
    server.start();
    client.start();
    client.connect(5000, address.getAddress(), address.getPort());
  }

  @Override
  void sendBatch(int first) {
    if (packed) {
      client.sendTCP(pack(batch.clear(), first, BATCH).array());
      return;
    }
    for (int i = 0; i < BATCH; i++) {
      fire.number = first + i;
      client.sendTCP(fire);
    }
  }

  @Override
  public void close() {
    client.stop();
    server.stop();
  }
}
