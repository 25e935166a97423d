package dev.ghostline.internal.bridge;

/** Ends the matching of one member, whose change cannot be bridged. */
final class UnbridgeableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** {@code path} is as in {@code game.Hero.item.count}. */
  UnbridgeableException(String path, String problem) {
    super(path + " " + problem, null, false, false);
  }
}
