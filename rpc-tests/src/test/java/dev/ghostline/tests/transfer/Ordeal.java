package dev.ghostline.tests.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.storage.Claims;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.net.ServerKey;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.FileSystem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * One seed: Ann fills her purse and is sent to and fro, and each move meets faults at random steps.
 * On every tick no coin is in two places. In the end every coin must be found again.
 */
final class Ordeal {
  private static final int TICKS_PER_SECOND = 10;

  private enum Fault {
    SOURCE_DIES,
    TARGET_DIES,
    CLIENT_DIES,
    OUTAGE,
    CLAIMS_EMPTIED,
    CLAIMS_REFUSE,
    CLAIMS_DO_NOT_ANSWER,
    STORE_FAILS,
    DIES_BEFORE_STORING,
    DIES_AFTER_CLAIMING,
    DISK_STALLS,
    SECOND_LOGIN
  }

  private final Random random;
  private final Map<String, Integer> tally;
  private final FileSystem disk = Jimfs.newFileSystem(Configuration.unix());
  private final SimulatedGame game;
  private final Supplier<Claims> emptyClaims;
  private final List<Site> sites = List.of(new Site(0), new Site(1));
  private final Set<Fault> met = EnumSet.noneOf(Fault.class);
  private Claims claims;
  private NetClient client;
  private int tick;
  private int outageUntil;
  private int refusingUntil;
  private int silentUntil;

  /** A server's machine: its disk outlasts its process, and its threads do not. */
  private final class Site {
    final int number;
    final ServerKey key = ServerKey.generate();
    List<Runnable> threads;
    Realm realm;
    int downUntil;
    int storeFailsUntil;
    int stalledUntil;
    boolean diesBeforeStoring;
    boolean diesAfterClaiming;

    Site(int number) {
      this.number = number;
    }

    void start() {
      List<Runnable> own = new ArrayList<>();
      threads = own;
      NetServer server =
          game.addServer(7000 + number, builder -> Realm.configure(builder).key(key));
      Saves.setExecutor(server.world(), own::add);
      PlayerStore files = PlayerStore.inDirectory(disk.getPath("/players" + number));
      realm =
          new Realm(
              server,
              disk.getPath("/world" + number),
              new PlayerStore() {
                @Override
                public byte[] load(String identity) throws IOException {
                  return files.load(identity);
                }

                @Override
                public void store(String identity, byte[] things) throws IOException {
                  if (diesBeforeStoring || tick < storeFailsUntil) {
                    if (diesBeforeStoring) {
                      die();
                    }
                    throw new IOException("the store fails");
                  }
                  files.store(identity, things);
                }
              },
              new FaultyClaims(this),
              10 * number);
    }

    void die() {
      diesAfterClaiming = false;
      diesBeforeStoring = false;
      if (realm != null) {
        game.transportOf(realm.server).crash();
        game.setStalled(realm.server, true);
        realm = null;
        downUntil = tick + ticksUpTo(15);
      }
    }

    void step() {
      if (realm == null && tick >= downUntil) {
        start();
      }
      // Its tasks finish late, and in any order.
      for (int left = threads.size();
          left > 0 && realm != null && tick >= stalledUntil && random.nextInt(3) > 0;
          left--) {
        threads.remove(random.nextInt(threads.size())).run();
      }
    }

    PlayerController ann() {
      return realm == null ? null : realm.player("Ann");
    }
  }

  /** Often only a few. */
  private int ticksUpTo(int seconds) {
    return 1 + random.nextInt(random.nextBoolean() ? 5 : seconds * TICKS_PER_SECOND);
  }

  private final class FaultyClaims implements Claims {
    private final Site site;

    FaultyClaims(Site site) {
      this.site = site;
    }

    @Override
    public byte[] get(String key) throws IOException {
      failUntil(Math.max(refusingUntil, silentUntil));
      return claims.get(key);
    }

    @Override
    public byte[] exchange(String key, byte[] expected, byte[] value, Duration keep)
        throws IOException {
      failUntil(refusingUntil);
      byte[] now = claims.exchange(key, expected, value, keep);
      if (site.diesAfterClaiming && expected != null && expected.length > 0) {
        site.die();
      }
      failUntil(silentUntil);
      return now;
    }

    private void failUntil(int end) throws IOException {
      if (tick < end) {
        throw new IOException("the claims fail");
      }
    }
  }

  Ordeal(long seed, Supplier<Claims> emptyClaims, Map<String, Integer> tally) {
    this.emptyClaims = emptyClaims;
    this.tally = tally;
    random = new Random(new SplittableRandom(seed).nextLong());
    claims = emptyClaims.get();
    game =
        new SimulatedGame(new SimulatedNetwork(seed), Realm.SCHEMA, NetServer.Builder::plaintext);
    game.setTickRate(TICKS_PER_SECOND);
  }

  void run() {
    List<Throwable> errors =
        game.takeErrors(
            () -> {
              step();
              List<CompletableFuture<Void>> first =
                  sites.stream().map(site -> site.realm.autosave.saveNow()).toList();
              stepUntil(() -> first.stream().allMatch(CompletableFuture::isDone));
              assertThat(logIn(sites.get(0))).isEmpty();
              for (int move = 0; move < 3; move++) {
                sites.stream()
                    .filter(site -> site.ann() != null && site.ann().isConnected())
                    .findFirst()
                    .ifPresent(this::sendFrom);
              }
              findEveryCoin();
            });
    assertThat(errors)
        .allSatisfy(
            error -> assertThat(error).hasMessageMatching(".*(the store fails|the claims fail).*"));
  }

  private void count(String what) {
    tally.merge(what, 1, Integer::sum);
  }

  private void sendFrom(Site source) {
    Site target = sites.get(1 - source.number);
    Realm from = source.realm;
    from.pass(from.chest(), source.ann().pawn(), coin -> random.nextInt(3) > 0);
    CompletableFuture<Void> move =
        from.transfers.send(
            source.ann(), new InetSocketAddress(7000 + target.number), target.key.identity());
    count("moves");
    // A move without faults takes about 35 ticks.
    int[] faultsAt = random.ints(1 + random.nextInt(2), 0, 40).toArray();
    for (int i = 0; i < 40; i++) {
      for (int at : faultsAt) {
        if (at == i) {
          strike(Fault.values()[random.nextInt(Fault.values().length)], source, target);
        }
      }
      step();
      trade();
    }
    stepUntil(() -> isCalm() && (move.isDone() || source.realm != from));
    stepUntil(
        () ->
            client.isClosed()
                || sites.stream()
                    .anyMatch(
                        site ->
                            site.ann() != null
                                && site.ann().isConnected()
                                && client.isConnected()));
    count(
        !move.isDone()
            ? "the source died"
            : move.handle(
                    (moved, error) ->
                        error == null
                            ? "moved"
                            : error.getMessage().replaceAll(".*?, and (.*?):.*", "$1"))
                .join());
  }

  private void trade() {
    for (Site site : sites) {
      if (site.ann() != null && random.nextInt(4) == 0) {
        site.realm.pass(site.ann().pawn(), site.realm.chest(), coin -> random.nextInt(4) == 0);
        site.realm.pass(site.realm.chest(), site.ann().pawn(), coin -> random.nextBoolean());
      }
    }
  }

  private void strike(Fault fault, Site source, Site target) {
    met.add(fault);
    Site either = random.nextBoolean() ? source : target;
    switch (fault) {
      case SOURCE_DIES -> source.die();
      case TARGET_DIES -> target.die();
      case CLIENT_DIES -> endClient();
      case OUTAGE -> outageUntil = tick + ticksUpTo(12);
      case CLAIMS_EMPTIED -> claims = emptyClaims.get();
      case CLAIMS_REFUSE -> refusingUntil = tick + ticksUpTo(40);
      case CLAIMS_DO_NOT_ANSWER -> silentUntil = tick + ticksUpTo(40);
      case STORE_FAILS -> either.storeFailsUntil = tick + ticksUpTo(5);
      case DIES_BEFORE_STORING -> either.diesBeforeStoring = true;
      case DIES_AFTER_CLAIMING -> sites.forEach(site -> site.diesAfterClaiming = true);
      case DISK_STALLS -> either.stalledUntil = tick + ticksUpTo(40);
      case SECOND_LOGIN -> connect(either);
    }
  }

  private void endClient() {
    game.transportOf(client).crash();
    client.close();
  }

  private boolean isCalm() {
    return tick >= Math.max(outageUntil, Math.max(refusingUntil, silentUntil))
        && sites.stream()
            .allMatch(
                site ->
                    site.realm != null
                        && tick >= Math.max(site.storeFailsUntil, site.stalledUntil));
  }

  private void step() {
    tick++;
    game.network().setFaults(LinkFaults.NONE.withLoss(tick < outageUntil ? 1 : 0.03));
    sites.forEach(Site::step);
    game.step();
    assertThat(liveCoins()).doesNotHaveDuplicates();
  }

  private void stepUntil(BooleanSupplier condition) {
    for (int start = tick; !condition.getAsBoolean(); step()) {
      assertThat(tick - start).as("ticks without an end").isLessThan(150 * TICKS_PER_SECOND);
    }
  }

  private List<Integer> liveCoins() {
    return sites.stream()
        .filter(site -> site.realm != null)
        .flatMap(site -> Realm.coinsIn(site.realm.world).stream())
        .toList();
  }

  private NetClient connect(Site site) {

    return site.realm == null
        ? null
        : game.connect(
            NetClient.builder(Realm.SCHEMA).login("Ann"), game.network().open(), site.realm.server);
  }

  /** Returns why Ann was refused, or nothing. */
  private String logIn(Site site) {
    client = connect(site);
    stepUntil(() -> client.isConnected() || client.isClosed());
    return client.isClosed() ? client.disconnectReason().message() : "";
  }

  /**
   * Ann logs in on both servers at once. Only emptied claims may leave anything for an operator.
   */
  private void findEveryCoin() {
    sites.forEach(site -> site.diesBeforeStoring = site.diesAfterClaiming = false);
    game.clients().forEach(NetClient::close);
    stepUntil(() -> isCalm() && sites.stream().allMatch(site -> site.threads.isEmpty()));
    if (random.nextBoolean()) {
      sites.get(random.nextInt(2)).die();
      stepUntil(this::isCalm);
    }
    List<Site> frozen = new ArrayList<>();
    for (Site site : sites) {
      String refusal = logIn(site);
      while (refusal.contains("just arriving")) {
        refusal = logIn(site);
      }
      assertThat(refusal).matches("|.*(has moved|frozen).*");
      if (refusal.contains("frozen")) {
        assertThat(met).contains(Fault.CLAIMS_EMPTIED);
        frozen.add(site);
      }
    }
    for (Site site : frozen) {
      if (liveCoins().size() < 8) {
        count("released by an operator");
        CompletableFuture<Boolean> released = site.realm.transfers.release("Ann", true);
        stepUntil(released::isDone);
        assertThat(logIn(site)).isEmpty();
      }
    }
    assertThat(liveCoins()).containsExactlyInAnyOrder(0, 1, 2, 3, 10, 11, 12, 13);
  }
}
