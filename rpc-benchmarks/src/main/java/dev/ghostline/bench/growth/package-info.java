/**
 * The workloads of the growth scenario: n operations at size n, each with a check of its result.
 */
@NullMarked
package dev.ghostline.bench.growth;

import org.jspecify.annotations.NullMarked;
