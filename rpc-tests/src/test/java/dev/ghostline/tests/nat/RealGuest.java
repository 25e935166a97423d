package dev.ghostline.tests.nat;

import dev.ghostline.NetClient;
import dev.ghostline.net.NetPath;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.InternetProvider;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * For the script "nat": URL FOLDER NAME HOST... It joins each host and plays on through the
 * script's phases. A phase begins with a file of its name, and this guest ends it with one of its
 * own. What it saw is a line for each pair in FOLDER/result-NAME.
 */
public final class RealGuest {
  private static final long SECOND = 1_000_000_000L;

  private static final class Pair {
    final StringBuilder report = new StringBuilder();
    NetClient client;
    Rally rally;
    int mustReturn;
    NetPath settledPath;

    boolean isPlaying() {
      return rally != null && client.isConnected();
    }

    NetPath path() {
      return isPlaying() ? client.connectionStats().path() : NetPath.NONE;
    }
  }

  private final List<Pair> pairs = new ArrayList<>();
  private final URI url;
  private final Path folder;
  private final String name;

  private RealGuest(URI url, Path folder, String name) {
    this.url = url;
    this.folder = folder;
    this.name = name;
  }

  public static void main(String[] args) throws IOException {
    new RealGuest(URI.create(args[0]), Path.of(args[1]), args[2])
        .play(List.of(args).subList(3, args.length));
  }

  private void play(List<String> hosts) throws IOException {
    // Loads the classes on both ends, so that the joins which count are timed by the network.
    Pair warmUp = join(hosts.contains(name) ? name : hosts.get(0), 7000);
    if (warmUp.client != null) {
      warmUp.client.close();
    }
    pairs.clear();
    endPhase("start", "join");
    for (String host : hosts) {
      join(host, 7001 + pairs.size());
    }
    runUntil(5, () -> false);
    for (Pair pair : pairs) {
      pair.settledPath = pair.path();
      pair.report.append(" path=").append(pair.settledPath);
    }
    endPhase("join", "cut");
    playOn("cut");
    endPhase("cut", "rebind");
    playOn("rebind");
    endPhase("rebind", "mend");
    runUntil(25, () -> pairs.stream().allMatch(pair -> pair.path() == pair.settledPath));
    playOn("mend");
    Files.write(folder.resolve("result-" + name), pairs.stream().map(pair -> pair.report).toList());
  }

  private Pair join(String host, int port) throws IOException {
    Pair pair = new Pair();
    pairs.add(pair);
    pair.report.append("host=").append(host).append(" guest=").append(name);
    // New sessions each time, so that the join includes TCP's and TLS's handshakes.
    Sessions sessions =
        Sessions.builder(Rally.SCHEMA)
            .provider(InternetProvider.builder(url).build())
            .timeout(RealHost.PATIENCE)
            .build();
    sessions.deliverOn(Runnable::run);
    String code = Files.readString(folder.resolve("code-" + host));
    long startNs = System.nanoTime();
    CompletableFuture<NetClient> joining =
        sessions.join(
            code.toLowerCase(Locale.ROOT).replace('-', ' '),
            NetClient.builder(Rally.SCHEMA),
            () -> NettyTransport.bind(port));
    runUntil(60, joining::isDone);
    try {
      pair.client = joining.join();
    } catch (RuntimeException failure) {
      System.out.println(pair.report + ": " + failure);
      return pair;
    }
    pair.client
        .world()
        .onSpawn(Rally.class, each -> pair.rally = each.isLocallyOwned() ? each : pair.rally);
    pair.client.onDisconnect(reason -> System.out.println(pair.report + ": " + reason));
    runUntil(30, () -> pair.isPlaying() || pair.client.isClosed());
    pair.report.append(" join_ms=").append((System.nanoTime() - startNs) / 1_000_000);
    return pair;
  }

  /** Notes each pair's path once a ball that was served in this phase has come back. */
  private void playOn(String phase) {
    pairs.stream().filter(Pair::isPlaying).forEach(pair -> pair.mustReturn = pair.rally.served + 1);
    runUntil(
        15,
        () ->
            pairs.stream()
                .allMatch(pair -> !pair.isPlaying() || pair.rally.returned >= pair.mustReturn));
    for (Pair pair : pairs) {
      boolean plays = pair.isPlaying() && pair.rally.returned >= pair.mustReturn;
      pair.report.append(' ').append(phase).append('=').append(plays ? pair.path() : NetPath.NONE);
    }
  }

  private void endPhase(String phase, String next) throws IOException {
    Files.writeString(folder.resolve(phase + "-" + name), "done");
    runUntil(180, () -> Files.exists(folder.resolve(next)));
  }

  private void runUntil(int mostSeconds, BooleanSupplier condition) {
    for (long startNs = System.nanoTime();
        System.nanoTime() - startNs < mostSeconds * SECOND && !condition.getAsBoolean();
        LockSupport.parkNanos(SECOND / RealHost.TICKS_PER_SECOND)) {
      for (Pair pair : pairs) {
        if (pair.isPlaying()) {
          pair.rally.serve();
        }
        if (pair.client != null) {
          pair.client.tick();
        }
      }
    }
  }
}
