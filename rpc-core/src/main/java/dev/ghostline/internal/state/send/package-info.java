/** Sends a frame to each viewer's sink, by cohorts of rows that share their baselines. */
@NullMarked
package dev.ghostline.internal.state.send;

import org.jspecify.annotations.NullMarked;
