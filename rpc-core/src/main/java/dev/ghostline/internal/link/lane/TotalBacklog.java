package dev.ghostline.internal.link.lane;

/** The unacknowledged reliable data of all of an endpoint's connections. */
public final class TotalBacklog {
  public final BodyPool bodies = new BodyPool();

  /** What the lanes hold beside shared bodies. */
  long laneBytes;

  /** A multicast's body counts once. */
  public long bytes() {
    return laneBytes + bodies.reliableBytes();
  }
}
