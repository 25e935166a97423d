package dev.ghostline.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;

/** The REST calls of an Agones sidecar. Each blocks. */
final class Sidecar {
  private static final int CALL_MILLIS = 2000;
  private static final int MOST_BODY_BYTES = 1 << 20;
  private static final long FIRST_PAUSE_MILLIS = 20;
  private static final long LONGEST_PAUSE_MILLIS = 1000;

  interface Call<T> {
    T run() throws IOException;
  }

  private final String base;
  private final Duration patience;

  Sidecar(int port, Duration patience) {
    base = "http://localhost:" + port;
    this.patience = patience;
  }

  /** The sidecar may start after the game. */
  <T> T retrying(Call<T> call) {
    long start = System.nanoTime();
    for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      try {
        return call.run();
      } catch (IOException e) {
        if (System.nanoTime() - start > patience.toNanos()) {
          throw new SessionException(
              Kind.UNAVAILABLE, "The Agones sidecar at " + base + " failed: " + e.getMessage(), e);
        }
      }
      try {
        Thread.sleep(pause);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new SessionException(Kind.CLOSED, "Agones was closed", e);
      }
    }
  }

  String post(String path) throws IOException {
    HttpURLConnection connection = open(path);
    connection.setRequestMethod("POST");
    connection.setRequestProperty("Content-Type", "application/json");
    connection.setDoOutput(true);
    try (OutputStream out = connection.getOutputStream()) {
      out.write("{}".getBytes(UTF_8));
    }
    return read(path, connection);
  }

  String get(String path) throws IOException {
    return read(path, open(path));
  }

  private HttpURLConnection open(String path) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection) URI.create(base + path).toURL().openConnection(Proxy.NO_PROXY);
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(CALL_MILLIS);
    connection.setReadTimeout(CALL_MILLIS);
    return connection;
  }

  private static String read(String path, HttpURLConnection connection) throws IOException {
    int status = connection.getResponseCode();
    if (status != HttpURLConnection.HTTP_OK) {
      connection.disconnect();
      throw new IOException(path + " answered " + status);
    }
    try (InputStream in = connection.getInputStream()) {
      return new String(in.readNBytes(MOST_BODY_BYTES), UTF_8);
    }
  }
}
