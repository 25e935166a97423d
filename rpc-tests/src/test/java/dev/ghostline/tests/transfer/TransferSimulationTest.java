package dev.ghostline.tests.transfer;

import dev.ghostline.archive.storage.Claims;
import dev.ghostline.fleet.RedisClaims;
import dev.ghostline.fleet.testing.LocalRedis;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import redis.clients.jedis.Jedis;

/** Odd seeds use a real Redis, if there is one. */
class TransferSimulationTest {
  private static final Map<String, Integer> TALLY = new TreeMap<>();
  private static LocalRedis redis;
  private static RedisClaims inRedis;

  @BeforeAll
  static void startRedis() {
    if (LocalRedis.isAvailable()) {
      redis = new LocalRedis();
      inRedis = new RedisClaims(redis.uri(), "test");
    }
  }

  @AfterAll
  static void stopRedis() {
    System.out.println("transfers: " + TALLY);
    if (redis != null) {
      inRedis.close();
      redis.close();
    }
  }

  static LongStream seeds() {
    Long one = Long.getLong("seed");
    return one != null ? LongStream.of(one) : LongStream.range(0, Long.getLong("seeds", 40));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void noCoinIsDoubledOrLost(long seed) {
    new Ordeal(
            seed,
            redis != null && seed % 2 == 1
                ? TransferSimulationTest::emptiedRedis
                : Claims::inMemory,
            TALLY)
        .run();
  }

  private static Claims emptiedRedis() {
    try (Jedis jedis = new Jedis(redis.uri())) {
      jedis.flushAll();
    }
    return inRedis;
  }
}
