package dev.ghostline.bench.calls;

/** Ordinary reliable calls, encrypted, with a tick after each batch. */
public final class GhostlineCalls extends CallStream {
  private final GhostlinePair pair = new GhostlinePair(this);

  @Override
  void sendBatch(int first) {
    for (int i = 0; i < BATCH; i++) {
      pair.gun.fire(first + i, X, Y, Z);
    }
    pair.client.tick();
  }

  @Override
  void idle() {
    pair.idle();
  }

  /** The bytes of both directions so far, with their IP and UDP headers. */
  public long wireBytes() {
    return pair.wireBytes();
  }

  @Override
  public void close() {
    pair.close();
  }
}
