package dev.ghostline;

/**
 * Which players an actor is relevant to. Its owning player always has it. For the others, a
 * {@linkplain Actor#setGroup group} and a {@linkplain Actor#setRelevancyRule rule} narrow this
 * further.
 */
public enum Relevancy {
  /**
   * Those whose view point is within its cull distance. The default. An actor with no position is
   * relevant to all, unless the server was built otherwise.
   */
  BY_DISTANCE,
  /** All of them, wherever it is. */
  ALWAYS,
  /** Its owning player alone. */
  OWNER_ONLY,
  /**
   * Those to whom its owner is relevant. While it has no owner: by distance if it has a position,
   * else nobody.
   */
  AS_OWNER
}
