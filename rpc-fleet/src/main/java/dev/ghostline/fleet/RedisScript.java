package dev.ghostline.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.internal.Authority;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.SslOptions;
import redis.clients.jedis.SslVerifyMode;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.util.JedisURIHelper;

/** The connections to Redis, and one script that runs over them. Any thread; it blocks. */
final class RedisScript implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(2);

  private static final int DEFAULT_PORT = 6379;
  private static final int CONNECTIONS = 16;

  /** What a Redis answers while it starts, or is not the primary. */
  private static final Pattern NOT_READY = Pattern.compile("\\b(LOADING|READONLY|MASTERDOWN)\\b");

  private final String source;
  private final HostAndPort address;
  private final JedisClientConfig config;
  private final ConnectionPool pool;

  /** Redis knows no script by this one, so the first run loads it. */
  private volatile String digest = "0".repeat(40);

  RedisScript(URI uri, String resource) {
    source = readSource(resource);
    boolean tls = "rediss".equalsIgnoreCase(uri.getScheme());
    Authority authority = Authority.of(uri);
    String login = authority == null ? null : authority.rawUserInfo();
    if (authority == null
        || !(tls || "redis".equalsIgnoreCase(uri.getScheme()))
        || !uri.getPath().matches("(/\\d{0,9})?")
        || (login != null && !decode(login).contains(":"))) {
      // The address is not quoted: it may hold a password.
      throw new IllegalArgumentException(
          "Redis's address is redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for"
              + " TLS; in a password, write @ as %40, / as %2F, ? as %3F and # as %23");
    }
    address =
        new HostAndPort(authority.host(), authority.port() < 0 ? DEFAULT_PORT : authority.port());
    DefaultJedisClientConfig.Builder client =
        DefaultJedisClientConfig.builder()
            .database(JedisURIHelper.getDBIndex(uri))
            .sslOptions(tls ? SslOptions.builder().sslVerifyMode(SslVerifyMode.FULL).build() : null)
            .timeoutMillis((int) PATIENCE.toMillis());
    if (login != null) {
      String[] parts = decode(login).split(":", 2);
      client.user(parts[0].isEmpty() ? null : parts[0]).password(parts[1]);
    }
    config = client.build();
    ConnectionPoolConfig limits = new ConnectionPoolConfig();
    limits.setMaxTotal(CONNECTIONS);
    limits.setMaxIdle(CONNECTIONS);
    limits.setMaxWait(PATIENCE);
    limits.setJmxEnabled(false);
    limits.setTimeBetweenEvictionRuns(Duration.ZERO);
    pool = new ConnectionPool(address, config, limits);
  }

  static String checkNamespace(String namespace) {
    if (!namespace.matches("[A-Za-z0-9_.-]{1,64}")) {
      throw new IllegalArgumentException(
          "A namespace is 1 to 64 of A-Z a-z 0-9 _ . - but this is \"" + namespace + "\"");
    }
    return namespace;
  }

  /** The decoder is for web forms, in which a plus sign is a space. */
  private static String decode(String percentEncoded) {
    return URLDecoder.decode(percentEncoded.replace("+", "%2B"), UTF_8);
  }

  List<String> run(List<String> arguments) {
    try {
      return ((List<?>) runOnAFreshConnectionIfNeeded(arguments))
          .stream().map(String.class::cast).toList();
    } catch (JedisException e) {
      String message = "Redis at " + address + " failed: " + e.getMessage();
      boolean mayComeUp =
          e instanceof JedisConnectionException || NOT_READY.matcher(message).find();
      throw new SessionException(
          SessionException.Kind.UNAVAILABLE,
          message,
          mayComeUp ? new ConnectException(message).initCause(e) : e);
    }
  }

  /**
   * Any failure condemns all pooled connections. After a restart they are dead; after a failover
   * they are alive but lead to the old primary, and only a new one follows the address.
   */
  private Object runOnAFreshConnectionIfNeeded(List<String> arguments) {
    try (Jedis pooled = new Jedis(pool.getResource())) {
      try {
        return evaluate(pooled, arguments);
      } catch (JedisException e) {
        pooled.getConnection().setBroken();
        pool.clear();
        if (e.getCause() instanceof SocketTimeoutException) {
          throw e;
        }
      }
      // Not from the pool, to which another thread may have just returned an old connection.
      try (Jedis fresh = new Jedis(address, config)) {
        return evaluate(fresh, arguments);
      }
    }
  }

  private Object evaluate(Jedis redis, List<String> arguments) {
    try {
      return redis.evalsha(digest, List.of(), arguments);
    } catch (JedisNoScriptException e) {
      digest = redis.scriptLoad(source);
      return redis.evalsha(digest, List.of(), arguments);
    }
  }

  private static String readSource(String resource) {
    try (InputStream in = requireNonNull(RedisScript.class.getResourceAsStream(resource))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
