package dev.ghostline.fleet;

import static dev.ghostline.fleet.TestFleet.SCHEMA;
import static dev.ghostline.fleet.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ghostline.fleet.testing.LocalRedis;
import dev.ghostline.sessions.SessionQuery;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

class RedisAddressTest {
  /** Building connects to nothing. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "redis://my_redis",
        "redis://app_redis_1:6379/2",
        "redis://tasks.redis.1abc",
        "REDIS://redis/",
        "redis://[::1]:6379"
      })
  void aHostMayBeNamedAsContainersAre(URI address) {
    RedisProvider.builder(address).build().close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "redis://:hunter2@my_redis:port",
        "redis://:hunter2@my_redis:65536",
        "redis://:hunter2@redis:65536",
        "redis://:hunter2@x@my_redis",
        "redis://hunter2@my_redis",
        "redis://:hunter2@",
        "redis://:hunter2@one:6379,two:6379",
        "redis://:hunter2@my_redis/zero",
        "redis:hunter2",
        "hunter2"
      })
  void aBadAddressIsRefusedWithoutShowingIt(URI address) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RedisProvider.builder(address).build())
        .withMessageContaining("redis://")
        .withMessageNotContaining("hunter2")
        .withNoCause();
  }

  @Test
  @EnabledIf(TestFleet.NEEDS_REDIS)
  void aNameWithAnUnderscoreConnectsWithItsUserPasswordAndDatabase(@TempDir Path folder)
      throws IOException {
    Path hosts =
        Files.writeString(
            folder.resolve("hosts"),
            TestFleet.ANY_PORT.getAddress().getHostAddress() + " localhost my_redis\n");
    try (LocalRedis redis = new LocalRedis();
        Jedis admin = new Jedis(redis.uri());
        MockSidecar sidecar = new MockSidecar();
        RedisProvider reader = RedisProvider.builder(URI.create(redis.uri() + "/3")).build()) {
      admin.aclSetUser("game_1", "on", ">p@s:s+/", "~*", "+@all");
      URI named = URI.create("redis://game_1:p%40s:s+%2F@my_redis:" + redis.uri().getPort() + "/3");
      try (ChildServer child =
          new ChildServer(named, sidecar, Duration.ZERO, "-Djdk.net.hosts.file=" + hosts)) {
        Waiting.until(
            () -> !await(reader.find(SCHEMA.hash(), SessionQuery.ANY)).sessions().isEmpty());
        assertThat(child.process.isAlive()).isTrue();
      }
    }
  }
}
