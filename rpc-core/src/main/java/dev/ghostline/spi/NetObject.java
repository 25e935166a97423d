package dev.ghostline.spi;

/** What actors and components have in common, as generated code sees them. Game thread. */
public abstract class NetObject {
  /** For {@code Actor} and {@code ActorComponent} alone. */
  protected NetObject() {}

  /** Where this object's calls go. */
  protected abstract CallSink ghostlineSink();
}
