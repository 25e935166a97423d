package dev.ghostline.tests.fuzz;

import java.util.List;

/** Something to fuzz. It throws if an input does harm. */
interface FuzzTarget {
  /** Inputs recorded from real traffic, so that they stay valid as the protocol changes. */
  List<byte[]> seeds();

  /** Runs one input, and returns whether it got as far as the game's own code. */
  boolean run(byte[] input);
}
