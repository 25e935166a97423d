package dev.ghostline.archive.internal.replay.model;

/** Says why a replay that may well be sound cannot be played, in words that follow its name. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Refusal(String predicate) {
    super(predicate, null, false, false);
  }
}
