package dev.ghostline.examples.blaster.rules;

/** A client's service that steers its fighter: a keyboard and mouse, or a bot. */
@FunctionalInterface
public interface Controls {
  /** Updates the intent for one step. */
  void read(Fighter self, Intent intent);
}
