package dev.ghostline.tests.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.ghostline.Actor;
import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Relevancy;
import dev.ghostline.Schema;
import dev.ghostline.SurvivesTransfer;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.archive.Autosave;
import dev.ghostline.archive.PlayerSaves;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.Transfers;
import dev.ghostline.archive.storage.Claims;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.gameplay.interpolation.InterpolatedFloat;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.prediction.Pushing;
import dev.ghostline.gameplay.prediction.SharedBody;
import dev.ghostline.gameplay.prediction.SharedPhysics;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.HitBoxes;
import dev.ghostline.gameplay.rewind.Pose;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.net.InetSocketAddress;
import java.nio.file.FileSystem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a client draws and keeps, frame by frame, as it moves between servers of unequal age. */
class ClientAfterTransferTest {
  /** Its place along x, and its reading, are its server's time. */
  @NetClass
  static class Runner extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);
    @Replicated float reading;

    @Override
    protected void tick(float seconds) {
      if (hasAuthority()) {
        reading = (float) world().serverTime();
        transform.setPosition(new Vector3f(reading, 0, 0));
      }
    }
  }

  record Spot(float x) {}

  @NetClass
  static class Engine extends SharedPhysics {
    int steps;

    Engine() {
      super(60);
    }

    @Override
    protected void step(float seconds) {
      steps++;
    }
  }

  @NetClass
  static class Solid extends SharedBody<Spot> {
    Solid() {
      super(new Spot(0));
    }

    @Override
    protected Spot save(Spot last) {
      return last;
    }

    @Override
    protected void restore(Spot spot) {}

    @Override
    protected void locate(Spot spot, Vector3f position, Quaternionf rotation) {}

    @Override
    protected void setSimulated(boolean on) {}
  }

  @NetClass
  abstract static class Legs extends PredictedMovement<Float, Spot> implements Pushing<Spot> {
    Legs() {
      super(60, new Spot(0));
    }

    @Override
    protected Spot step(Spot spot, Float speed, float seconds) {
      return new Spot(spot.x() + speed * seconds);
    }

    @Override
    public Spot afterPhysics(Spot spot) {
      return spot;
    }

    @Override
    protected void locate(Spot spot, Vector3f position, Quaternionf rotation) {
      position.set(spot.x(), 0, 0);
    }

    @Override
    protected Float sampleInput() {
      return 1f;
    }

    @Override
    protected Float idleInput(Spot spot) {
      return 1f;
    }
  }

  @NetClass
  static class Toy extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);
    final Engine engine = addComponent(Engine.class);
    final Solid solid = addComponent(Solid.class);
    final Legs legs = addComponent(Legs.class);
  }

  private static final Schema SCHEMA =
      Schema.of(
          Runner.class,
          NetTransform.class,
          Toy.class,
          Engine.class,
          Solid.class,
          Legs.class,
          Rewind.class);

  private final FileSystem disk = Jimfs.newFileSystem(Configuration.unix());
  private final SimulatedGame game = new SimulatedGame(new SimulatedNetwork(1), SCHEMA, any -> {});
  private final Claims claims = Claims.inMemory();
  private final List<Runnable> slowDisk = new ArrayList<>();
  private final Site old = new Site(7000);
  private final Site young;
  private NetClient client;
  private World world;

  private final class Site {
    final NetServer server;
    final Transfers transfers;

    Site(int port) {
      server = game.addServer(port, Realm::configure);
      Saves.setExecutor(server.world(), slowDisk::add);
      PlayerSaves.keep(server.world(), PlayerStore.inDirectory(disk.getPath("/players" + port)));
      Autosave.open(server.world(), disk.getPath("/world" + port), Duration.ofHours(1), 1);
      transfers = Transfers.open(server, claims, Realm.SECRET);
      server.world().spawn(Runner.class).setRelevancy(Relevancy.ALWAYS);
    }
  }

  ClientAfterTransferTest() {
    game.server()
        .world()
        .afterTick(
            () -> {
              if (!slowDisk.isEmpty()) {
                slowDisk.remove(0).run();
              }
            });
    game.run(Duration.ofSeconds(20));
    young = new Site(7001);
  }

  @AfterEach
  void close() {
    Saves.setExecutor(old.server.world(), Runnable::run);
    Saves.setExecutor(young.server.world(), Runnable::run);
    game.close();
  }

  private void join(Site site) {
    NetClient.Builder ann = NetClient.builder(SCHEMA).login("Ann");
    client = game.awaitJoin(game.connect(ann, game.network().open(), site.server));
    world = client.world();
    game.run(Duration.ofSeconds(1));
  }

  /** Returns in the first frame in which the client is in again. */
  private void move(Site from, Site to) {
    var unused =
        from.transfers.send(
            game.playerOf(client),
            (InetSocketAddress) to.server.localAddress(),
            to.server.serverIdentity());
    game.runUntil(() -> !client.isConnected());
    game.runUntil(client::isConnected);
  }

  private void assertDrawsTheRecentPastOf(Site site) {
    ViewClock clock = ViewClock.of(world);
    int framesShown = 0;
    for (int frame = 0; frame < 90; frame++, game.step()) {
      double now = site.server.world().serverTime();
      assertThat(now - clock.time()).as("the delay in frame %d", frame).isBetween(0.0, 0.2);
      for (NetTransform shown : clock.shown()) {
        assertThat((double) shown.position().x()).isCloseTo(clock.time(), within(0.02));
        framesShown++;
      }
    }
    assertThat(framesShown).isBetween(75, 90);
  }

  @Test
  void theViewIsRightFromTheFirstFrameOfEachMove() {
    join(young);
    move(young, old);
    assertDrawsTheRecentPastOf(old);
    move(old, young);
    assertDrawsTheRecentPastOf(young);
    move(young, old);
    move(old, young);
    assertDrawsTheRecentPastOf(young);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theViewKeepsNothingOfATargetThatSentThePlayerBack(boolean targetIsOlder) {
    Site source = targetIsOlder ? young : old;
    Site target = targetIsOlder ? old : young;
    join(source);
    target.server.checkAdmission(
        verdict -> client.isConnected() ? verdict : Admission.refuse("no"));
    move(source, target);
    assertThat(game.serverOf(client)).isSameAs(source.server);
    assertDrawsTheRecentPastOf(source);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFloatThatTheGameKeepsFollowsTheNextServer(boolean targetIsOlder) {
    Site source = targetIsOlder ? young : old;
    join(source);
    InterpolatedFloat gauge = InterpolatedFloat.linear();
    List<Float> drawn = new ArrayList<>();
    world.afterTick(
        () -> {
          world.actors(Runner.class).forEach(runner -> gauge.add(runner, runner.reading));
          drawn.add(gauge.get());
        });
    game.run(Duration.ofSeconds(1));
    float before = gauge.get();
    drawn.clear();
    move(source, targetIsOlder ? old : young);
    double arrivedAt = world.serverTime();
    game.run(Duration.ofSeconds(1));

    assertThat((double) gauge.get()).isCloseTo(ViewClock.of(world).time(), within(0.02));
    assertThat(drawn)
        .allMatch(
            value ->
                (value >= before && value < before + 1) || Math.abs(value - arrivedAt - 0.5) < 0.6);
  }

  @Test
  void aSurvivorThatIsOlderThanTheClockFindsItStartedOver() {
    NetClient.Builder ann = NetClient.builder(SCHEMA).login("Ann");
    client = game.connect(ann, game.network().open(), old.server);
    world = client.world();
    List<Object> seen = new ArrayList<>();
    world.subsystem(
        SurvivesTransfer.class,
        in ->
            new SurvivesTransfer() {
              @Override
              public void onTransfer() {
                seen.add(ViewClock.of(in).time() <= 0);
                ViewClock.of(in).at(1, () -> seen.add("ran"));
              }
            });
    game.awaitJoin(client);
    game.run(Duration.ofSeconds(1));
    move(old, young);
    game.run(Duration.ofSeconds(1));
    assertThat(seen).containsExactly(true, "ran");
  }

  private static final class Counter implements SurvivesTransfer {
    int moves;

    @Override
    public void onTransfer() {
      moves++;
    }
  }

  @Test
  void aSurvivorUnderTwoClassesHearsOfAMoveOnce() {
    join(old);
    Counter counter = world.subsystem(Counter.class, in -> new Counter());
    world.subsystem(SurvivesTransfer.class, in -> counter);
    move(old, young);
    assertThat(counter.moves).isOne();
  }

  @Test
  void whatAFailedFactoryRegisteredEndsWithTheServer() {
    join(old);
    int[] ticks = {0};
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                world.subsystem(
                    Counter.class,
                    in -> {
                      in.afterTick(() -> ticks[0]++);
                      throw new IllegalStateException("half made");
                    }));
    move(old, young);
    ticks[0] = 0;
    game.step();
    assertThat(ticks[0]).isZero();
  }

  @Test
  void localPhysicsThatSurvivesGoesOnAndCanEnd() {
    join(old);
    Toy toy = world.spawnLocal(Toy.class, null, own -> own.setSurvivesTravel(true));
    game.run(Duration.ofSeconds(1));
    assertThat(toy.engine.steps).isBetween(58, 62);
    move(old, young);
    toy.engine.steps = 0;
    float from = toy.transform.position().x();
    game.run(Duration.ofSeconds(1));

    assertThat(toy.engine.steps).isBetween(58, 62);
    assertThat(toy.transform.position().x() - from).isCloseTo(1, within(0.05f));
    toy.destroy();
    game.step();
  }

  @Test
  void aLocalRewindThatSurvivesKnowsOnlyThePresentServersPast() {
    join(old);
    Rewind rewind = world.spawnLocal(Rewind.class, null, own -> own.setSurvivesTravel(true));
    Runner dummy = world.spawnLocal(Runner.class, null, own -> own.setSurvivesTravel(true));
    Skeleton skeleton = Skeleton.builder().box("all", 0.1f, 1, 1).build();
    HitBoxes boxes = rewind.track(dummy, skeleton, pose -> pose.set(0, dummy.reading, 0, 0));
    game.run(Duration.ofSeconds(2));
    move(old, young);
    Pose past = new Pose(skeleton);
    Hit hit = new Hit();
    double then = world.serverTime() + 0.05;
    game.run(Duration.ofMillis(100));
    for (int frame = 0; frame < 60; frame++, game.step()) {
      assertThat(boxes.poseAt(then, past)).isTrue();
      assertThat((double) past.center(0, new Vector3f()).x).isCloseTo(then, within(0.02));
      Vector3f above = new Vector3f((float) then, 5, 0);
      assertThat(rewind.ray(rewind, then, above, new Vector3f(0, -1, 0), 10, hit)).isTrue();
    }
  }
}
