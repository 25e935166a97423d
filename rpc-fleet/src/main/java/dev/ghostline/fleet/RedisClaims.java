package dev.ghostline.fleet;

import dev.ghostline.archive.storage.Claims;
import dev.ghostline.sessions.SessionException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The claims of {@code rpc-archive}'s transfers, in Redis or Valkey. Any thread; it blocks for up
 * to 2 s.
 *
 * <p>A Redis that restarts empty is safe. One that goes back to an earlier state is not, as after a
 * restart from a snapshot or a failover to a replica that lagged.
 */
public final class RedisClaims implements Claims, AutoCloseable {
  private final String prefix;
  private final RedisScript script;

  /**
   * Connects when it is first used.
   *
   * @param uri as for {@link RedisProvider#builder}
   * @param namespace what all keys begin with: 1 to 64 of {@code A-Z a-z 0-9 _ . -}
   */
  public RedisClaims(URI uri, String namespace) {
    prefix = RedisScript.checkNamespace(namespace) + ":claim:";
    script = new RedisScript(uri, "claims.lua");
  }

  @Override
  public byte @Nullable [] get(String key) throws IOException {
    return run(List.of(prefix + key));
  }

  @Override
  public byte @Nullable [] exchange(
      String key, byte @Nullable [] expected, byte[] value, Duration keep) throws IOException {
    return run(
        List.of(prefix + key, textOf(expected), textOf(value), String.valueOf(keep.toMillis())));
  }

  private static String textOf(byte @Nullable [] value) {
    return value == null ? "" : "v" + Base64.getEncoder().encodeToString(value);
  }

  private byte @Nullable [] run(List<String> arguments) throws IOException {
    try {
      String value = script.run(arguments).get(0);
      return value.isEmpty() ? null : Base64.getDecoder().decode(value.substring(1));
    } catch (SessionException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    script.close();
  }
}
