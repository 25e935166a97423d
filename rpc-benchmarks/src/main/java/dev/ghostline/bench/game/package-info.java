/**
 * The game of the scenario {@code game}. These sources are also compiled against the release, so
 * they use its public API alone, and nothing else of the benchmarks.
 */
@NullMarked
package dev.ghostline.bench.game;

import org.jspecify.annotations.NullMarked;
