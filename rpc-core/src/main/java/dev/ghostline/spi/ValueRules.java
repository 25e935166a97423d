package dev.ghostline.spi;

/**
 * The limits on values, which the writer and the reader both enforce: an honest sender gets an
 * exception for exactly what would disconnect a dishonest one.
 *
 * @param fromClient whether the values go from a client to the server
 * @param maxElements the most elements of a collection that has no {@code @MaxLength}
 * @param maxNesting how deep records and collections may nest
 * @param fromOtherBuild whether a client reads a server of another build, whose limits hold
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public record ValueRules(
    boolean fromClient, int maxElements, int maxNesting, boolean fromOtherBuild) {
  static final ValueRules LENIENT = new ValueRules(false, Integer.MAX_VALUE, Integer.MAX_VALUE);

  /** Rules under which every {@code @MaxLength} holds. */
  public ValueRules(boolean fromClient, int maxElements, int maxNesting) {
    this(fromClient, maxElements, maxNesting, false);
  }
}
