package dev.ghostline.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ghostline.sessions.SessionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.SslOptions;
import redis.clients.jedis.SslVerifyMode;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.util.JedisURIHelper;

/** The connections to Redis, and the one script that runs over them. Any thread; it blocks. */
final class RedisScript implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(2);

  private static final int DEFAULT_PORT = 6379;
  private static final int CONNECTIONS = 16;

  private final String source = readSource();
  private final HostAndPort address;
  private final RedisClient redis;

  /** Redis knows no script by this one, so the first run loads it. */
  private volatile String digest = "0".repeat(40);

  RedisScript(URI uri) {
    boolean tls = "rediss".equals(uri.getScheme());
    if (uri.getHost() == null
        || !(tls || "redis".equals(uri.getScheme()))
        || !uri.getPath().matches("(/\\d{0,9})?")
        || (uri.getUserInfo() != null && !uri.getUserInfo().contains(":"))) {
      // The address is not quoted: it may hold a password.
      throw new IllegalArgumentException(
          "Redis's address is redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for"
              + " TLS");
    }
    address = new HostAndPort(uri.getHost(), uri.getPort() < 0 ? DEFAULT_PORT : uri.getPort());
    ConnectionPoolConfig pool = new ConnectionPoolConfig();
    pool.setMaxTotal(CONNECTIONS);
    pool.setMaxIdle(CONNECTIONS);
    pool.setMaxWait(PATIENCE);
    pool.setJmxEnabled(false);
    pool.setTimeBetweenEvictionRuns(Duration.ZERO);
    redis =
        RedisClient.builder()
            .hostAndPort(address)
            .poolConfig(pool)
            .clientConfig(
                DefaultJedisClientConfig.builder()
                    .user(JedisURIHelper.getUser(uri))
                    .password(JedisURIHelper.getPassword(uri))
                    .database(JedisURIHelper.getDBIndex(uri))
                    .sslOptions(
                        tls ? SslOptions.builder().sslVerifyMode(SslVerifyMode.FULL).build() : null)
                    .timeoutMillis((int) PATIENCE.toMillis())
                    .build())
            .build();
  }

  List<String> run(List<String> arguments) {
    try {
      return ((List<?>) runOnAFreshConnectionIfNeeded(arguments))
          .stream().map(String.class::cast).toList();
    } catch (JedisException e) {
      throw new SessionException(
          SessionException.Kind.UNAVAILABLE,
          "Redis at " + address + " failed: " + e.getMessage(),
          e);
    }
  }

  private Object runOnAFreshConnectionIfNeeded(List<String> arguments) {
    try {
      return evaluate(arguments);
    } catch (JedisConnectionException e) {
      if (e.getCause() instanceof SocketTimeoutException) {
        throw e;
      }
      // After a restart every pooled connection is dead.
      redis.getPool().clear();
      return evaluate(arguments);
    }
  }

  private Object evaluate(List<String> arguments) {
    try {
      return redis.evalsha(digest, List.of(), arguments);
    } catch (JedisNoScriptException e) {
      digest = redis.scriptLoad(source);
      return redis.evalsha(digest, List.of(), arguments);
    }
  }

  private static String readSource() {
    try (InputStream in = requireNonNull(RedisScript.class.getResourceAsStream("directory.lua"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    redis.close();
  }
}
