package dev.ghostline.examples.raft.rules;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;

/**
 * Tells clients that this sea has a passage. It is not saved, since the next start may have none.
 */
@NetClass
public class Whirlpool extends Actor {}
