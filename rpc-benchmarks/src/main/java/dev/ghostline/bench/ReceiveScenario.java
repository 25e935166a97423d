package dev.ghostline.bench;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * The processor time to receive a datagram, at 4,000 a second from 100 sockets, evenly spaced. Each
 * build receives in a process of its own, and they take turns.
 */
final class ReceiveScenario {
  private static final int PER_SECOND = 4_000;
  private static final int SENDERS = 100;
  private static final int ROUNDS = 7;

  /** About a packet of inputs. */
  private static final int DATAGRAM_BYTES = 64;

  private static final int WARM_UP_DATAGRAMS = 4 * PER_SECOND;

  /** Sent before each turn, so that the turn finds the socket as a steady load leaves it. */
  private static final int RAMP_DATAGRAMS = PER_SECOND / 4;

  private static final int TURN_DATAGRAMS = PER_SECOND * 3 / 4;

  /** A receiving process, and the figures of each of its turns in the order that it prints them. */
  private record Build(
      String name, Process process, InetSocketAddress address, List<List<Double>> turns) {
    double median(int figure) {
      return Measures.median(turns.stream().map(turn -> turn.get(figure)).toList());
    }
  }

  private final List<DatagramChannel> senders = new ArrayList<>();
  private final List<Build> builds = new ArrayList<>();
  private final ByteBuffer datagram = ByteBuffer.allocateDirect(DATAGRAM_BYTES);

  private ReceiveScenario() {}

  /** Given the path of another build's {@code benchmarks.jar}, it compares with that build. */
  static void run(List<String> arguments) throws IOException {
    ReceiveScenario scenario = new ReceiveScenario();
    try {
      scenario.start("this", "");
      if (!arguments.isEmpty()) {
        Measures.check(new File(arguments.get(0)).isFile(), "there is no " + arguments.get(0));
        scenario.start("other", arguments.get(0) + File.pathSeparator);
      }
      scenario.measure();
      scenario.report();
    } finally {
      scenario.builds.forEach(build -> build.process().destroy());
      for (DatagramChannel sender : scenario.senders) {
        sender.close();
      }
    }
  }

  private void start(String name, String classPathPrefix) throws IOException {
    ProcessBuilder command = Jvm.command(ReceivingServer.class, 256, List.of());
    int classPath = command.command().indexOf("-cp") + 1;
    command.command().set(classPath, classPathPrefix + command.command().get(classPath));
    Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    int port = Integer.parseInt(readLine(process.inputReader()));
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    builds.add(new Build(name, process, address, new ArrayList<>()));
  }

  private void measure() throws IOException {
    for (int i = 0; i < SENDERS; i++) {
      senders.add(
          DatagramChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)));
    }
    for (Build build : builds) {
      sendSteadily(build, WARM_UP_DATAGRAMS);
    }
    for (int round = 0; round < ROUNDS; round++) {
      for (Build build : builds) {
        sendSteadily(build, RAMP_DATAGRAMS);
        send(build, 0, ReceivingServer.BEGIN_BYTES);
        sendSteadily(build, TURN_DATAGRAMS);
        send(build, 0, ReceivingServer.END_BYTES);
        List<Double> figures =
            Stream.of(readLine(build.process().inputReader()).split(" "))
                .map(Double::valueOf)
                .toList();
        Measures.check(figures.get(0).intValue() == TURN_DATAGRAMS, "a datagram was lost");
        build.turns().add(figures);
      }
    }
  }

  private void sendSteadily(Build build, int count) throws IOException {
    long startNs = System.nanoTime();
    for (int i = 0; i < count; i++) {
      long dueNs = startNs + i * 1_000_000_000L / PER_SECOND;
      while (dueNs - System.nanoTime() > 0) {
        LockSupport.parkNanos(dueNs - System.nanoTime());
      }
      send(build, i % SENDERS, DATAGRAM_BYTES);
    }
  }

  private void send(Build build, int sender, int bytes) throws IOException {
    datagram.clear().putLong(0, System.nanoTime()).limit(bytes);
    senders.get(sender).send(datagram, build.address());
  }

  private void report() {
    Report report = new Report("build", "processor us", "arrival late by, p50 ms", "p99");
    for (Build build : builds) {
      report.row(build.name(), build.median(1) / 1e3, build.median(2) / 1e6, build.median(3) / 1e6);
    }
    report.figure("receive_us", builds.get(0).median(1) / 1e3);
    report.figure("arrival_late_p99_ms", builds.get(0).median(3) / 1e6);
    if (builds.size() > 1) {
      report.figure("receive_vs_other", builds.get(0).median(1) / builds.get(1).median(1));
    }
    report.print();
  }

  private static String readLine(BufferedReader reader) throws IOException {
    String line = reader.readLine();
    Measures.check(line != null, "a receiving process has ended");
    return String.valueOf(line);
  }
}
