package dev.ghostline.examples.blaster.view;

import dev.ghostline.examples.blaster.hosting.Host;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.testing.LinkFaults;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * What the command line has chosen.
 *
 * @param name the player's name
 * @param faults what to add to their line
 * @param sessions makes what searches for games
 * @param host starts a game with that many bots, on the thread that is to run it
 * @param bots how many bots a game has that is hosted from here
 */
public record Launch(
    String name,
    LinkFaults faults,
    Supplier<Sessions> sessions,
    IntFunction<Host> host,
    int bots) {}
