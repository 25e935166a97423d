package dev.ghostline.tests.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.ghostline.Actor;
import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.archive.Autosave;
import dev.ghostline.archive.PlayerSaves;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.Transfers;
import dev.ghostline.archive.storage.Claims;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.internal.handshake.Pass;
import dev.ghostline.internal.server.Gate;
import dev.ghostline.internal.server.ServerEvents;
import dev.ghostline.internal.server.ServerLoop;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import dev.ghostline.net.ServerKey;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class TransferTest {
  private final FileSystem disk = Jimfs.newFileSystem(Configuration.unix());
  private final SimulatedGame game =
      new SimulatedGame(new SimulatedNetwork(1), Realm.SCHEMA, Realm::configure);
  private final Claims memory = Claims.inMemory();
  private final List<byte[]> handedIn = new ArrayList<>();
  private boolean claimsAreDown;

  private final Claims claims =
      new Claims() {
        @Override
        public byte[] get(String key) throws IOException {
          return memory.get(key);
        }

        @Override
        public byte[] exchange(String key, byte[] expected, byte[] value, Duration keep)
            throws IOException {
          if (claimsAreDown) {
            throw new IOException("it is down");
          }
          handedIn.add(value);
          return memory.exchange(key, expected, value, keep);
        }
      };

  private final Realm source = open(game.server(), "a", 0);
  private final Realm target =
      open(
          game.addServer(
              7778,
              builder -> Realm.configure(builder).limits(Limits.builder().players(1).build())),
          "b",
          10);
  private final NetClient client = game.awaitJoin(connect("Ann", source));
  private final PlayerController ann = game.playerOf(client);
  private final List<String> heard = new ArrayList<>();

  TransferTest() {
    source.pass(source.chest(), ann.pawn(), coin -> coin % 2 == 0);
    client.onTransfer(to -> heard.add("to " + ((InetSocketAddress) to).getPort()));
    client.onConnect(player -> heard.add("in"));
    client.onDisconnect(reason -> heard.add("out " + reason.kind()));
    source.server.onLeave((player, reason) -> heard.add("left " + reason.kind()));
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(30)));
  }

  private Realm open(NetServer server, String name, int firstCoin) {
    Saves.setExecutor(server.world(), Runnable::run);
    return new Realm(
        server,
        disk.getPath("/" + name),
        PlayerStore.inDirectory(disk.getPath("/players-" + name)),
        claims,
        firstCoin);
  }

  private NetClient connect(String identity, Realm to) {
    return game.connect(
        NetClient.builder(Realm.SCHEMA).pin(to.server.serverIdentity()).login(identity),
        game.network().open(),
        to.server);
  }

  private static CompletableFuture<Void> send(Realm from, Realm to) {
    return from.transfers.send(
        from.player("Ann"),
        (InetSocketAddress) to.server.localAddress(),
        to.server.serverIdentity());
  }

  private void move(Realm from, Realm to) {
    CompletableFuture<Void> moved = send(from, to);
    game.runUntil(() -> moved.isDone() && client.isConnected());
    moved.join();
    game.run(Duration.ofSeconds(1));
  }

  private String failureOf(CompletableFuture<Void> move) {
    game.runUntil(move::isDone);
    return catchThrowable(move::join).getCause().getMessage();
  }

  private String refusalAt(Realm realm) {
    NetClient again = connect("Ann", realm);
    game.runUntil(again::isClosed);
    return again.disconnectReason().toString();
  }

  private void assertNothingHappened() {
    assertThat(heard).isEmpty();
    assertThat(ann.isConnected()).isTrue();
    assertThat(Realm.coinsIn(source.world)).containsExactly(0, 1, 2, 3);
  }

  @Test
  void theClientFollowsWithItsThingsAndComesBack() {
    List<Object> spawned = new ArrayList<>();
    client.world().onSpawn(Realm.Coin.class, coin -> spawned.add(coin.number));
    game.run(Duration.ofSeconds(1));
    spawned.clear();
    move(source, target);
    assertThat(heard).containsExactly("left TRANSFERRED", "to 7778", "in");
    assertThat(client.serverIdentity()).isEqualTo(target.server.serverIdentity());
    assertThat(Realm.coinsIn(source.world)).containsExactly(1, 3);
    assertThat(Realm.coinsIn(client.world())).containsExactly(0, 2, 10, 11, 12, 13);
    assertThat(spawned).containsExactlyInAnyOrder(2, 12, 13);
    assertThat(((Realm.Purse) client.controller().pawn()).label).isEqualTo("made on 0");
    assertThat(handedIn).noneMatch(value -> new String(value, UTF_8).contains("GHOSTSAV"));
    assertThat(refusalAt(source)).contains("has moved to", "7778");

    move(target, source);
    assertThat(Realm.coinsIn(client.world())).containsExactly(0, 1, 2, 3);
  }

  @Test
  void theClientTakesTheTimeAndTheLevelOfTheTarget() {
    game.run(Duration.ofSeconds(30));
    Realm young = open(game.addServer(7779, Realm::configure), "c", 20);
    young.world.travel("cave");
    source.world.actors(Actor.class).forEach(actor -> actor.setSurvivesTravel(true));
    source.world.travel("one");
    source.world.travel("two");
    game.runUntil(ann::hasLoadedLevel);
    ViewClock before = ViewClock.of(client.world());
    move(source, young);
    assertThat(client.world().level()).isEqualTo("cave");
    assertThat(Realm.coinsIn(client.world())).containsExactly(0, 2);
    assertThat(client.world().serverTime()).isCloseTo(young.world.serverTime(), within(0.05));
    assertThat(ViewClock.of(client.world())).isSameAs(before);
    assertThat(ViewClock.of(client.world()).time())
        .isCloseTo(young.world.serverTime(), within(0.3));
  }

  @Test
  void aWildcardStandsForTheSourcesHost() {
    CompletableFuture<Void> moved =
        source.transfers.send(ann, new InetSocketAddress(7778), target.server.serverIdentity());
    game.runUntil(moved::isDone);
    assertThat(moved).isCompleted();
  }

  @Test
  void aFullTargetChangesNothing() {
    game.awaitJoin(connect("Bob", target));
    assertThat(failureOf(send(source, target))).contains("stays", "SERVER_FULL");
    assertNothingHappened();
  }

  @Test
  void aTargetThatIsGoneChangesNothing() {
    game.transportOf(target.server).crash();
    assertThat(failureOf(send(source, target))).contains("stays", "TIMEOUT");
    assertNothingHappened();
  }

  @Test
  void aTargetWithAnotherKeyIsNotToldAnything() {
    assertThat(
            failureOf(
                source.transfers.send(
                    ann,
                    (InetSocketAddress) target.server.localAddress(),
                    ServerKey.generate().identity())))
        .contains("WRONG_KEY");
    assertNothingHappened();
  }

  @Test
  void aTargetWithAnotherSecretOrNoTransfersRefuses() {
    NetServer stranger = game.addServer(7779, Realm::configure);
    Supplier<String> attempt =
        () ->
            failureOf(
                source.transfers.send(
                    ann, (InetSocketAddress) stranger.localAddress(), stranger.serverIdentity()));
    assertThat(attempt.get()).contains("takes no players");
    Saves.setExecutor(stranger.world(), Runnable::run);
    PlayerSaves.keep(stranger.world(), PlayerStore.inDirectory(disk.getPath("/p")));
    Autosave.open(stranger.world(), disk.getPath("/s"), Duration.ofHours(1), 1);
    Transfers.open(stranger, claims, new byte[32]);
    assertThat(attempt.get()).contains("secret");
    assertNothingHappened();
  }

  @Test
  void claimsThatAreDownChangeNothing() {
    claimsAreDown = true;
    assertThat(failureOf(send(source, target))).contains("it is down");
    assertNothingHappened();
  }

  @Test
  void theTargetsGameDecidesWhoArrivesAndAsWhat() {
    target.transfers.preArrival(
        identity -> CompletableFuture.completedFuture(Admission.refuse("banned")));
    assertThat(failureOf(send(source, target))).contains("banned");
    assertNothingHappened();
    target.transfers.preArrival(
        identity -> CompletableFuture.completedFuture(Admission.admit("guest " + identity)));
    move(source, target);
    assertThat(target.player("Ann").admittedWith(String.class)).isEqualTo("guest Ann");
  }

  @Test
  void thingsThatAreThereAlreadyAreNotReplaced() {
    game.awaitJoin(connect("Ann", target)).close();
    game.runUntil(() -> target.server.players().isEmpty());
    assertThat(failureOf(send(source, target))).contains("has other things");
    assertNothingHappened();
  }

  @Test
  void thePromisedPlaceIsKept() {
    CompletableFuture<Void> moved = send(source, target);
    game.runUntil(ann::isDestroyed);
    game.setStalled(client, true);
    NetClient bob = connect("Bob", target);
    game.runUntil(bob::isClosed);
    game.setStalled(client, false);
    game.runUntil(moved::isDone);
    assertThat(bob.disconnectReason().kind()).isEqualTo(DisconnectReason.Kind.SERVER_FULL);
    assertThat(moved).isCompleted();
  }

  @Test
  void aTargetThatDiesAfterItsPromiseSendsThePlayerBack() {
    CompletableFuture<Void> moved = send(source, target);
    game.runUntil(ann::isDestroyed);
    game.transportOf(target.server).crash();
    assertThat(failureOf(moved)).contains("has their things here", "no answer");
    game.runUntil(client::isConnected);
    assertThat(heard).containsExactly("left TRANSFERRED", "to 7778", "in");
    assertThat(game.playerOf(client).admittedWith(String.class)).isEqualTo("account");
    assertThat(Realm.coinsIn(source.world)).containsExactly(0, 1, 2, 3);
  }

  @Test
  void anOlderSaveOfTheSourceDoesNotBringThePlayerBack() throws IOException {
    source.autosave.saveNow().join();
    Path older = Files.copy(Autosave.newestIn(disk.getPath("/a")), disk.getPath("/older"));
    move(source, target);
    source.server.close();
    Files.copy(older, Autosave.newestIn(disk.getPath("/a")), StandardCopyOption.REPLACE_EXISTING);
    for (int restart = 0; restart < 2; restart++) {
      Realm restarted = open(game.addServer(7777, Realm::configure), "a", 0);
      assertThat(refusalAt(restarted)).contains("has moved to");
      assertThat(Realm.coinsIn(restarted.world)).containsExactly(1, 3);
      restarted.server.close();
    }
  }

  @Test
  void anOperatorCanLetAPlayerWhoHasMovedStartAfresh() {
    move(source, target);
    CompletableFuture<Boolean> released = source.transfers.release("Ann", true);
    game.runUntil(released::isDone);
    game.awaitJoin(connect("Ann", source));
    assertThat(released).isCompletedWithValue(true);
    assertThat(Realm.coinsIn(source.world)).containsExactly(1, 3);
  }

  @Test
  void aTicketWorksOnceAndExpires() {
    List<Pass> passes = new ArrayList<>();
    ServerLoop loop = target.world.subsystem(ServerLoop.class, world -> null);
    Gate border = loop.gate;
    loop.gate =
        new Gate() {
          @Override
          public void onPass(Visitor visitor, Pass pass) {
            passes.add(pass);
            loop.gate = border;
            border.onPass(visitor, pass);
          }
        };
    move(source, target);
    for (int wait = 0; wait < 2; wait++) {
      for (Pass.Step step : Pass.Step.values()) {
        List<String> answers = new ArrayList<>();
        border.onPass(
            new Gate.Visitor() {
              @Override
              public boolean hasRoomFor(String identity) {
                return true;
              }

              @Override
              public ServerEvents.Verdict check(ServerEvents.Verdict verdict) {
                return verdict;
              }

              @Override
              public void admit(ServerEvents.Verdict verdict) {
                answers.add("admitted");
              }

              @Override
              public void end(DisconnectReason.Kind kind, String message) {
                answers.add(kind + " " + message);
              }
            },
            new Pass(step, passes.get(0).ticket(), ""));
        game.runUntil(() -> !answers.isEmpty());
        assertThat(answers)
            .singleElement()
            .asString()
            .startsWith("REFUSED the ticket has been used");
      }
      game.setTickRate(10);
      game.run(Duration.ofSeconds(61));
    }
  }

  @Test
  void whoCannotMoveIsToldWhy() {
    CompletableFuture<Void> first = send(source, target);
    assertThat(failureOf(send(source, target))).contains("being moved already");
    NetClient host =
        game.awaitJoin(game.add(source.server.connectLocal(builder -> builder.login("Host"))));
    assertThat(
            failureOf(
                source.transfers.send(game.playerOf(host), new InetSocketAddress(7778), null)))
        .contains("own process");
    source.server.close();
    assertThat(first).isDone();
  }
}
