/** JMH benchmarks of single operations, and scenarios that measure a whole game. */
@NullMarked
package dev.ghostline.bench;

import org.jspecify.annotations.NullMarked;
