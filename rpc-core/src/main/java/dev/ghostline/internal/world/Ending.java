package dev.ghostline.internal.world;

/** Why an entity leaves a scene. */
public enum Ending {
  DESTROYED,
  IRRELEVANT,
  TORN_OFF,
  DISCONNECTED,
  TRAVEL
}
