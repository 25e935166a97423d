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
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * Reliable calls a second on loopback. The libraries take turns, and each is shut down between its
 * turns.
 */
final class RpcScenario {
  private static final int ROUNDS = 3;
  private static final Duration WARM_UP = Duration.ofMillis(1200);
  private static final Duration RAMP = Duration.ofMillis(700);
  private static final Duration TURN = Duration.ofMillis(600);
  private static final String OURS = "ghostline";

  private final Map<String, List<Double>> rates = new LinkedHashMap<>();
  private final List<Double> wireBytes = new ArrayList<>();
  private final List<Double> heapBytes = new ArrayList<>();

  private RpcScenario() {}

  /** Given a path, it draws the rates there as SVG. */
  static void run(List<String> arguments) throws Exception {
    Log.WARN();
    Map<String, Callable<CallStream>> libraries = new LinkedHashMap<>();
    libraries.put(OURS, GhostlineCalls::new);
    libraries.put("kryonet", () -> new KryoNetCalls(false));
    libraries.put("aeron", () -> new AeronCalls(false));
    libraries.put("bare_netty", BareNettyCalls::new);
    libraries.put("kryonet_packed", () -> new KryoNetCalls(true));
    libraries.put("aeron_packed", () -> new AeronCalls(true));
    Optional<EnetDriver> enet = EnetDriver.compile();
    RpcScenario scenario = new RpcScenario();
    for (int round = 0; round <= ROUNDS; round++) {
      for (Map.Entry<String, Callable<CallStream>> library : libraries.entrySet()) {
        try (CallStream stream = library.getValue().call()) {
          pump(stream, round == 0 ? WARM_UP : RAMP);
          if (round > 0) {
            scenario.add(library.getKey(), scenario.measure(stream));
          }
        }
      }
      if (round > 0 && enet.isPresent()) {
        scenario.add("enet", enet.get().measure(RAMP, TURN));
      }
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

  private double measure(CallStream stream) {
    long wireBefore = stream instanceof GhostlineCalls ours ? ours.wireBytes() : 0;
    long heapBefore = Measures.allocatedBytes();
    long before = stream.delivered();
    long start = System.nanoTime();
    pump(stream, TURN);
    double calls = (double) (stream.delivered() - before);
    double rate = calls * 1e9 / (double) (System.nanoTime() - start);
    if (stream instanceof GhostlineCalls ours) {
      wireBytes.add((double) (ours.wireBytes() - wireBefore) / calls);
      heapBytes.add((double) (Measures.allocatedBytes() - heapBefore) / calls);
    }
    return rate;
  }

  private static void pump(CallStream stream, Duration time) {
    for (long end = System.nanoTime() + time.toNanos(); end - System.nanoTime() > 0; ) {
      stream.pump();
    }
  }
}
