package dev.ghostline.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.NetServer;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A server in a process of its own, for signals. */
final class ChildServer implements AutoCloseable {
  static final Duration EXPIRY = Duration.ofSeconds(1);

  final Process process;

  /** Returns when its session is listed. */
  ChildServer(URI redis, MockSidecar sidecar, Duration grace, String... jvmOptions)
      throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                ChildServer.class.getName(),
                redis.toString(),
                grace.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    command.command().addAll(1, List.of(jvmOptions));
    command.environment().put("AGONES_SDK_HTTP_PORT", String.valueOf(sidecar.port()));
    process = command.start();
    if (process.inputReader(UTF_8).readLine() == null) {
      throw new IOException("The server did not start");
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  public static void main(String[] args) throws InterruptedException {
    RedisProvider redis = RedisProvider.builder(URI.create(args[0])).expiry(EXPIRY).build();
    try (Sessions sessions = Sessions.builder(TestFleet.SCHEMA).provider(redis).build();
        NetServer server =
            NetServer.builder(TestFleet.SCHEMA).listen(NettyTransport.bind(TestFleet.ANY_PORT));
        Agones agones = Agones.attach(server).orElseThrow()) {
      server.onJoin(
          player -> {
            var unused = agones.allocate();
          });
      Drain.onTermination(server, sessions, Duration.parse(args[1]));
      System.out.println(sessions.await(sessions.create(server, SessionSettings.of("duel", 8))));
      server.run(60);
    }
  }
}
