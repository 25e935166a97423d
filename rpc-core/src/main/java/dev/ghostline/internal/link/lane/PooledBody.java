package dev.ghostline.internal.link.lane;

/**
 * The body of a message that waits to be sent, counted by reference. All recipients of a multicast
 * hold the same one.
 */
public final class PooledBody {
  final byte[] bytes;
  int length;

  /** Whether it counts toward its endpoint's reliable backlog. */
  boolean reliable;

  int holders;
  private final BodyPool pool;

  PooledBody(BodyPool pool, int capacity) {
    this.pool = pool;
    bytes = new byte[capacity];
  }

  public byte[] array() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public PooledBody retain() {
    holders++;
    return this;
  }

  public void release() {
    assert holders > 0;
    if (--holders == 0) {
      pool.recycle(this);
    }
  }
}
