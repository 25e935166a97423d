/** The world that the scenario {@code save} saves, and Kryo set up for the same objects. */
@NullMarked
package dev.ghostline.bench.save;

import org.jspecify.annotations.NullMarked;
