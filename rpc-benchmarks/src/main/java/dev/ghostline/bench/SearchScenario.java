package dev.ghostline.bench;

import dev.ghostline.fleet.RedisProvider;
import dev.ghostline.fleet.testing.LocalRedis;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.net.ServerKey;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.SessionSettings;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.HdrHistogram.Histogram;

/**
 * The first page of a search among 1,000 and among 10,000 sessions, in turns, on two Redis servers.
 */
final class SearchScenario {
  private static final long SCHEMA = 1;
  private static final int WARM_UP = 1000;
  private static final int SEARCHES = 2000;
  private static final SessionQuery OF_A_TYPE = SessionQuery.of("type0");

  private record Search(String name, SessionQuery query) {}

  private SearchScenario() {}

  private static List<Search> searches() {
    SessionQuery nearby = OF_A_TYPE.withAttribute("region", "region0");
    return List.of(
        new Search("any", SessionQuery.ANY),
        new Search("type", OF_A_TYPE),
        new Search("name", SessionQuery.ANY.includingUnjoinable().withAttribute("name", "game 7")),
        new Search("type_region", nearby),
        new Search("type_region_map", nearby.withAttribute("map", "map0")),
        // The index's worst case: each value is common, and no session has both.
        new Search(
            "disjoint", OF_A_TYPE.withAttribute("ranked", "true").withAttribute("modded", "true")));
  }

  static void run() {
    Report report =
        new Report(
            "search", "found of 1,000", "found of 10,000", "median us", "median us", "ratio");
    try (Listing small = new Listing(1_000);
        Listing large = new Listing(10_000)) {
      for (Search search : searches()) {
        Histogram few = new Histogram(3);
        Histogram many = new Histogram(3);
        for (int i = -WARM_UP; i < SEARCHES; i++) {
          if (i == 0) {
            few.reset();
            many.reset();
          }
          few.recordValue(small.time(search.query()));
          many.recordValue(large.time(search.query()));
        }
        long fewNanos = few.getValueAtPercentile(50);
        long manyNanos = many.getValueAtPercentile(50);
        double ratio = (double) manyNanos / fewNanos;
        report.row(
            search.name(),
            small.find(search.query()),
            large.find(search.query()),
            fewNanos / 1000,
            manyNanos / 1000,
            ratio);
        report.figure("search_" + search.name() + "_ratio", ratio);
      }
    }
    report.print();
  }

  /** Sessions of 4 types, 5 regions and 4 maps, of which one in 17 is full. */
  private static final class Listing implements AutoCloseable {
    private final LocalRedis redis = new LocalRedis();

    /** No renewal falls into the run. */
    private final RedisProvider provider =
        RedisProvider.builder(redis.uri()).expiry(Duration.ofHours(1)).build();

    Listing(int count) {
      Random random = new Random(1);
      ServerIdentity key = ServerKey.generate().identity();
      InetSocketAddress address = InetSocketAddress.createUnresolved("server.invalid", 7777);
      for (int i = 0; i < count; i++) {
        int rules = random.nextInt(3);
        SessionSettings settings =
            SessionSettings.of("type" + random.nextInt(4), 16)
                .withAttribute("name", "game " + i)
                .withAttribute("region", "region" + random.nextInt(5))
                .withAttribute("map", "map" + random.nextInt(4))
                .withAttribute("ranked", String.valueOf(rules == 0))
                .withAttribute("modded", String.valueOf(rules == 1));
        String id = new UUID(random.nextLong(), random.nextLong()).toString();
        Session session =
            new Session(id, settings, SCHEMA, key, address, random.nextInt(17), false, null);
        provider.publish(session, Set.of()).toCompletableFuture().join();
      }
    }

    int find(SessionQuery query) {
      return provider.find(SCHEMA, query).toCompletableFuture().join().sessions().size();
    }

    long time(SessionQuery query) {
      long start = System.nanoTime();
      find(query);
      return System.nanoTime() - start;
    }

    @Override
    public void close() {
      provider.close();
      redis.close();
    }
  }
}
