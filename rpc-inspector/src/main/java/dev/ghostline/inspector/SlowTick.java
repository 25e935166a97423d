package dev.ghostline.inspector;

import dev.ghostline.net.TickPhase;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The slowest tick between two readings.
 *
 * @param time the server time at its start
 * @param epochMs the wall clock at its end, for finding it in a log
 * @param call the slowest of the calls in it that were timed; null if none was
 */
record SlowTick(
    double time, long epochMs, double ms, Map<TickPhase, Double> phasesMs, @Nullable Call call) {
  record Call(String method, String target, String caller, double ms) {}
}
