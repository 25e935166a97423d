package dev.ghostline.bench;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.minlog.Log;
import dev.ghostline.bench.calls.AeronCalls;
import dev.ghostline.bench.calls.BareNettyCalls;
import dev.ghostline.bench.calls.CallStream;
import dev.ghostline.bench.calls.EnetDriver;
import dev.ghostline.bench.calls.GhostlineCalls;
import dev.ghostline.bench.calls.KryoNetCalls;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reliable calls a second on loopback. The libraries take turns, and each rests between its turns.
 */
final class RpcScenario {
  private static final int ROUNDS = 5;
  private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(18);
  private static final Duration RAMP = Duration.ofMillis(150);
  private static final Duration TURN = Duration.ofMillis(400);
  private static final String OURS = "ghostline";

  private final Map<String, List<Double>> rates = new LinkedHashMap<>();
  private final List<Double> wireBytes = new ArrayList<>();
  private final List<Double> heapBytes = new ArrayList<>();

  private RpcScenario() {}

  /** Given a path, it draws the rates there as SVG. */
  static void run(List<String> arguments) throws Exception {
    Log.WARN();
    Optional<EnetDriver> enet = EnetDriver.compile();
    RpcScenario scenario = new RpcScenario();
    Map<String, CallStream> libraries = new LinkedHashMap<>();
    try {
      libraries.put(OURS, new GhostlineCalls());
      libraries.put("kryonet", new KryoNetCalls(false));
      libraries.put("aeron", new AeronCalls(false));
      libraries.put("bare_netty", new BareNettyCalls());
      libraries.put("kryonet_packed", new KryoNetCalls(true));
      libraries.put("aeron_packed", new AeronCalls(true));
      warmUp(libraries.values());
      for (int round = 0; round < ROUNDS; round++) {
        libraries.forEach((name, stream) -> scenario.add(name, scenario.measure(stream)));
        if (enet.isPresent()) {
          scenario.add("enet", enet.get().measure(RAMP, TURN));
        }
      }
    } finally {
      libraries.values().forEach(CallStream::close);
    }
    System.out.println(
        "Ghostline's cap on bytes a second is lifted, and only it is encrypted. \"packed\" is 50"
            + " calls in one message, by hand."
            + (enet.isPresent() ? "\n" : " ENet needs cc and its headers, and is left out.\n"));
    scenario.report(arguments);
  }

  private void add(String library, double rate) {
    rates.computeIfAbsent(library, unused -> new ArrayList<>()).add(rate);
  }

  private void report(List<String> chartPaths) throws IOException {
    Map<String, Double> millions = new LinkedHashMap<>();
    rates.forEach((library, samples) -> millions.put(library, Measures.median(samples) / 1e6));
    double ours = requireNonNull(millions.get(OURS));
    Report report = new Report("library", "million calls/s", "ours / theirs");
    millions.forEach(
        (library, rate) -> {
          report.row(library, rate, ours / rate);
          if (!library.equals(OURS)) {
            report.figure("vs_" + library, ours / rate);
          }
        });
    report.figure("wire_bytes_per_call", Measures.median(wireBytes));
    report.figure("heap_bytes_per_call", Measures.median(heapBytes));
    report.print();
    for (String path : chartPaths) {
      Files.writeString(
          Path.of(path), BarChart.svg("Million reliable calls a second on loopback", millions));
    }
  }

  /** Gives each library turns until the compiler has no more to do for it. */
  private static void warmUp(Collection<CallStream> streams) {
    streams.forEach(CallStream::rest);
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    long start = System.nanoTime();
    for (int pass = 0; pass < 2; pass++) {
      for (CallStream stream : streams) {
        long before;
        do {
          before = compiler.getTotalCompilationTime();
          stream.pumpFor(TURN);
          stream.rest();
          Measures.awaitIdle();
        } while (compiler.getTotalCompilationTime() - before > TURN.toMillis() / 4
            && System.nanoTime() - start < LONGEST_WARM_UP.toNanos());
      }
    }
  }

  private double measure(CallStream stream) {
    stream.pumpFor(RAMP);
    long wireBefore = stream instanceof GhostlineCalls ours ? ours.wireBytes() : 0;
    long heapBefore = Measures.allocatedBytes();
    long before = stream.delivered();
    double rate = stream.pumpFor(TURN);
    double calls = (double) (stream.delivered() - before);
    if (stream instanceof GhostlineCalls ours) {
      wireBytes.add((double) (ours.wireBytes() - wireBefore) / calls);
      heapBytes.add((double) (Measures.allocatedBytes() - heapBefore) / calls);
    }
    stream.rest();
    Measures.awaitIdle();
    return rate;
  }
}
