package dev.ghostline.fleet.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.sessions.internal.Workers;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code redis-server} from the PATH, on a free loopback port, with a password and without a
 * disk. One thread at a time.
 */
public final class LocalRedis implements AutoCloseable {
  private static final String PROGRAM = "redis-server";

  private final String password = UUID.randomUUID().toString();
  private final InetAddress host = InetAddress.getLoopbackAddress();
  private final int port;
  private @Nullable Process process;

  /**
   * Starts one, and waits until it listens.
   *
   * @throws UncheckedIOException if it is not installed or does not start
   */
  public LocalRedis() {
    try (ServerSocket free = new ServerSocket(0, 1, host)) {
      port = free.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException("No loopback port is free", e);
    }
    restart();
  }

  /**
   * Whether tests that need Redis can run. If not, it says so on standard error.
   *
   * @throws IllegalStateException if it is missing and the variable {@code CI} is {@code true},
   *     where a skipped test would go unnoticed
   */
  public static boolean isAvailable() {
    if (Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, PROGRAM)))) {
      return true;
    }
    if ("true".equals(System.getenv("CI"))) {
      throw new IllegalStateException(
          PROGRAM + " is not on the PATH, and with CI=true no test may be skipped");
    }
    System.err.println("Skipping the tests that need Redis: " + PROGRAM + " is not on the PATH");
    return false;
  }

  /** Its address, with the password. */
  public URI uri() {
    String name = host.getHostAddress();
    return URI.create(
        "redis://:" + password + "@" + (name.contains(":") ? "[" + name + "]" : name) + ":" + port);
  }

  /** Kills it if it runs, and starts an empty one on the same port. */
  public void restart() {
    kill();
    try {
      Process started =
          new ProcessBuilder(
                  PROGRAM,
                  "--bind",
                  host.getHostAddress(),
                  "--port",
                  String.valueOf(port),
                  "--requirepass",
                  password,
                  "--save",
                  "",
                  "--dbfilename",
                  password + ".rdb")
              .redirectErrorStream(true)
              .start();
      process = started;
      BufferedReader log = started.inputReader(UTF_8);
      String last = "";
      for (String line; (line = log.readLine()) != null; last = line) {
        if (line.contains("Ready to accept connections")) {
          Workers.daemons("local-redis").newThread(() -> discard(log)).start();
          return;
        }
      }
      throw new IOException(last);
    } catch (IOException e) {
      kill();
      throw new UncheckedIOException("Cannot start " + PROGRAM + ": " + e.getMessage(), e);
    }
  }

  /** Redis would stop once its log had filled the pipe. */
  private static void discard(BufferedReader log) {
    try (log) {
      log.transferTo(Writer.nullWriter());
    } catch (IOException killed) {
      // Nothing more will come.
    }
  }

  /** Ends it as a crash would. */
  public void kill() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
      process = null;
    }
  }

  @Override
  public void close() {
    kill();
  }
}
