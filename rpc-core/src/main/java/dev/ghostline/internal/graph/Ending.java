package dev.ghostline.internal.graph;

/** Why an entity leaves a scene. */
public enum Ending {
  DESTROYED,
  IRRELEVANT,
  TORN_OFF,
  DISCONNECTED,
  TRAVEL
}
