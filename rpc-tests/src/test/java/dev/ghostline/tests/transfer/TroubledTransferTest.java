package dev.ghostline.tests.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.SurvivesTransfer;
import dev.ghostline.World;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.storage.Claims;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.internal.handshake.Invitation;
import dev.ghostline.internal.handshake.Pass;
import dev.ghostline.internal.server.Departure;
import dev.ghostline.internal.server.Gate;
import dev.ghostline.internal.server.ServerLoop;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.ServerKey;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.FileSystem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Moves that meet several troubles in one order, which seeded faults would seldom find. */
class TroubledTransferTest {
  private final FileSystem disk = Jimfs.newFileSystem(Configuration.unix());
  private final SimulatedGame game =
      new SimulatedGame(new SimulatedNetwork(1), Realm.SCHEMA, Realm::configure);
  private Claims claims = Claims.inMemory();
  private final Site source = new Site(0);
  private final Site target = new Site(1);
  private final NetClient client = game.awaitJoin(source.connect());

  private final class Site implements Claims, PlayerStore {
    final int number;
    final ServerKey key = ServerKey.generate();
    final PlayerStore files;
    Realm realm;
    boolean claimsFail;
    boolean storeFails;
    String unstorable;
    Runnable onStore = () -> {};

    Site(int number) {
      this.number = number;
      files = PlayerStore.inDirectory(disk.getPath("/players" + number));
      start();
    }

    void start() {
      NetServer server =
          game.addServer(7000 + number, builder -> Realm.configure(builder).key(key));
      Saves.setExecutor(server.world(), Runnable::run);
      realm = new Realm(server, disk.getPath("/world" + number), this, this, 10 * number);
    }

    void crash() {
      game.transportOf(realm.server).crash();
      game.setStalled(realm.server, true);
    }

    NetClient connect() {
      return game.connect(
          NetClient.builder(Realm.SCHEMA).login("Ann"), game.network().open(), realm.server);
    }

    @Override
    public byte[] get(String name) throws IOException {
      failIf(claimsFail);
      return claims.get(name);
    }

    @Override
    public byte[] exchange(String name, byte[] expected, byte[] value, Duration keep)
        throws IOException {
      failIf(claimsFail);
      return claims.exchange(name, expected, value, keep);
    }

    @Override
    public byte[] load(String identity) throws IOException {
      return files.load(identity);
    }

    @Override
    public void store(String identity, byte[] things) throws IOException {
      onStore.run();
      failIf(storeFails || identity.equals(unstorable));
      files.store(identity, things);
    }
  }

  private static void failIf(boolean fails) throws IOException {
    if (fails) {
      throw new IOException("it fails");
    }
  }

  TroubledTransferTest() {
    source.realm.pass(source.realm.chest(), source.realm.player("Ann").pawn(), coin -> true);
  }

  private CompletableFuture<Void> send() {
    return source.realm.transfers.send(
        source.realm.player("Ann"), new InetSocketAddress(7001), target.key.identity());
  }

  private void assertAnnsCoinsAreOnOneServer() {
    List<NetClient> logins = List.of(source.connect(), target.connect());
    game.runUntil(() -> logins.stream().allMatch(each -> each.isConnected() || each.isClosed()));
    List<Integer> coins = new ArrayList<>(Realm.coinsIn(source.realm.world));
    coins.addAll(Realm.coinsIn(target.realm.world));
    assertThat(coins).containsExactlyInAnyOrder(0, 1, 2, 3, 10, 11, 12, 13);
  }

  @Test
  void aTargetWhoseDiskMayHoldTheThingsDoesNotWaiveThem() {
    target.storeFails = true;
    target.onStore = () -> source.claimsFail = true;
    var unused = send();
    // It dies when it has refused, and before it has saved that.
    game.takeErrors(
        () -> {
          game.runUntil(() -> source.claimsFail);
          Saves.setExecutor(target.realm.world, neverRun -> {});
          game.run(Duration.ofSeconds(2));
        });
    target.crash();
    target.storeFails = false;
    target.onStore = () -> {};
    target.start();
    game.awaitJoin(target.connect());
    source.claimsFail = false;
    assertAnnsCoinsAreOnOneServer();
  }

  @Test
  void aReleaseDoesNotClaimWhatIsNotOnTheDiskYet() {
    List<Runnable> tasks = new ArrayList<>();
    Saves.setExecutor(target.realm.world, tasks::add);
    var unused = send();
    game.runUntil(() -> source.realm.player("Ann") == null || runAll(tasks));
    game.runUntil(() -> !tasks.isEmpty());
    runAll(tasks); // It fetches the things.
    game.runUntil(() -> !tasks.isEmpty());
    tasks.clear(); // Its save never lands.
    CompletableFuture<Boolean> released = target.realm.transfers.release("Ann", true);
    runAll(tasks);
    assertThat(released).isCompletedExceptionally();
    target.crash();
    target.start();
    game.runUntil(() -> client.isConnected() || client.isClosed());
    assertAnnsCoinsAreOnOneServer();
  }

  @ParameterizedTest
  @CsvSource({"0, Bob, true", "1, Bob, true", "0, Ann, false", "1, Ann, false"})
  void aStoreThatFailsForOnePlayerStopsOnlyTheirMove(int site, String unstorable, boolean moves) {
    Site troubled = site == 0 ? source : target;
    game.awaitJoin(
        game.connect(
            NetClient.builder(Realm.SCHEMA).login("Bob"),
            game.network().open(),
            troubled.realm.server));
    troubled.unstorable = unstorable;
    CompletableFuture<Void> moved = send();
    List<Throwable> errors =
        game.takeErrors(
            () -> {
              game.runUntil(() -> moved.isDone() && client.isConnected());
              // A save that has just failed is reported in a later tick.
              troubled.unstorable = null;
              game.run(Duration.ofSeconds(1));
            });

    assertThat(errors.get(0))
        .hasMessageContaining("The things of " + unstorable + " were not stored");
    assertThat(moved.isCompletedExceptionally()).isEqualTo(!moves);
    assertThat(game.serverOf(client)).isSameAs((moves ? target : source).realm.server);
    assertAnnsCoinsAreOnOneServer();
  }

  private static boolean runAll(List<Runnable> tasks) {
    while (!tasks.isEmpty()) {
      tasks.remove(0).run();
    }
    return false;
  }

  @Test
  void aTargetThatChangesItsMindSendsThePlayerBackWithTheirThings() {
    target.realm.server.checkAdmission(
        admission ->
            source.realm.player("Ann") == null ? Admission.refuse("it has begun") : admission);
    CompletableFuture<Void> moved = send();
    game.runUntil(() -> moved.isDone() && (client.isConnected() || client.isClosed()));
    assertThat(client.disconnectReason()).isNull();
    assertThat(Realm.coinsIn(source.realm.world)).containsExactly(0, 1, 2, 3);
  }

  @Test
  void aClientThatTurnsBackDoesNotKeepTheTargetsLaterTime() {
    game.run(Duration.ofSeconds(10));
    source.crash();
    source.start();
    NetClient again = game.awaitJoin(source.connect());
    target.realm.server.checkAdmission(
        admission -> source.realm.player("Ann") == null ? Admission.refuse("no") : admission);
    CompletableFuture<Void> moved = send();
    game.runUntil(() -> moved.isDone() && again.isConnected());
    assertThat(again.world().serverTime()).isCloseTo(source.realm.world.serverTime(), within(0.1));
  }

  @Test
  void aRestartSettlesAMoveWhileItsClaimLasts() {
    var unused = send();
    game.runUntil(() -> source.realm.player("Ann") == null);
    game.transportOf(client).crash();
    game.run(Duration.ofSeconds(1));
    source.realm.autosave.saveNow().join();
    source.crash();
    source.start();
    game.setTickRate(10);
    game.run(Duration.ofSeconds(35));
    claims = Claims.inMemory(); // As after a month in which Ann stays away.
    assertAnnsCoinsAreOnOneServer();
  }

  private static final class Ticker {
    int ticks;

    Ticker(World world) {
      world.afterTick(() -> ticks++);
    }
  }

  private static final class Survivor implements SurvivesTransfer {
    final World world;
    final List<Ticker> helpers = new ArrayList<>();
    int ticks;

    Survivor(World world) {
      this.world = world;
      helpers.add(world.subsystem(Ticker.class, Ticker::new));
      world.afterTick(() -> ticks++);
    }

    @Override
    public void onTransfer() {
      helpers.add(world.subsystem(Ticker.class, Ticker::new));
      throw new IllegalStateException("It costs nobody the move");
    }
  }

  @Test
  void onlyASurvivingSubsystemKeepsItsListeners() {
    Survivor survivor = client.world().subsystem(Survivor.class, Survivor::new);
    List<Integer> helpersAtTheMove = new ArrayList<>();
    client.onTransfer(to -> helpersAtTheMove.add(survivor.helpers.size()));
    CompletableFuture<Void> moved = send();
    assertThat(game.takeErrors(() -> game.runUntil(() -> moved.isDone() && client.isConnected())))
        .extracting(Throwable::getMessage)
        .containsExactly("It costs nobody the move");
    survivor.ticks = 0;
    survivor.helpers.forEach(helper -> helper.ticks = 0);
    game.step();

    assertThat(client.world().subsystem(Survivor.class, Survivor::new)).isSameAs(survivor);
    assertThat(helpersAtTheMove).containsExactly(2);
    assertThat(survivor.ticks).isOne();
    assertThat(survivor.helpers).extracting(helper -> helper.ticks).containsExactly(0, 1);
  }

  @Test
  void whatTheGameSetsUpInOnTransferLasts() {
    game.run(Duration.ofSeconds(5));
    List<Object> seen = new ArrayList<>();
    client.onTransfer(
        to -> seen.addAll(List.of(ViewClock.of(client.world()), client.world().serverTime())));
    CompletableFuture<Void> moved = send();
    game.runUntil(() -> moved.isDone() && client.isConnected());
    assertThat(seen).containsExactly(ViewClock.of(client.world()), 0.0);
  }

  @Test
  void aServerCannotMakeItsClientsFloodAnother() {
    int[] probes = {0};
    target.realm.world.subsystem(ServerLoop.class, world -> null).gate =
        new Gate() {
          @Override
          public void onPass(Visitor visitor, Pass pass) {
            probes[0]++;
            visitor.end(DisconnectReason.Kind.REFUSED, "");
          }
        };
    ServerLoop loop = source.realm.world.subsystem(ServerLoop.class, world -> null);
    invite(loop);
    game.run(Duration.ofSeconds(5));
    assertThat(probes[0]).isBetween(2, 6);
  }

  private void invite(ServerLoop loop) {
    new Departure(
        loop,
        loop.players().get(0),
        new Invitation("0.0.0.0", 7001, target.key.identity(), new byte[1]),
        answer -> invite(loop));
  }
}
