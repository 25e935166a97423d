package dev.ghostline.examples.quickstart;

/** A service that prints what one side does. */
record Narrator(String side) {
  void say(String what) {
    System.out.println("[" + side + "] " + what);
  }
}
