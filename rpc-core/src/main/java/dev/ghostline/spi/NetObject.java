package dev.ghostline.spi;

/** What actors and components have in common, as generated code sees them. Game thread. */
public abstract class NetObject {
  /** For {@code Actor} and {@code ActorComponent} alone. */
  protected NetObject() {}

  /**
   * Where this object's calls go.
   *
   * @deprecated Only for generated code and the engine. It keeps working.
   */
  @Deprecated
  protected abstract CallSink ghostlineSink();
}
