package dev.ghostline.internal.schema;

import dev.ghostline.internal.bridge.SetMapping;

/**
 * One version of the game's classes, or of a mod's, that a server accepts.
 *
 * @param set the index of the server's own version in its {@link TypeTable}
 * @param version that of the schema which it came with
 */
record Edition(int set, long hash, String version, SetMapping mapping) {}
