package dev.ghostline.bench.growth;

/** The side whose time is counted. */
public enum End {
  SERVER,
  CLIENT;

  End other() {
    return this == SERVER ? CLIENT : SERVER;
  }
}
