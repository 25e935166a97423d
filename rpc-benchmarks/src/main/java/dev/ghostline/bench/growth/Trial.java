package dev.ghostline.bench.growth;

import java.util.function.BooleanSupplier;

/**
 * A workload that is set up and ready to be timed.
 *
 * @param work the operations, and the ticks that carry them out
 * @param isRight checks the result afterwards, off the clock
 */
record Trial(Runnable work, BooleanSupplier isRight) {}
