package dev.ghostline.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import dev.ghostline.processor.GhostlineProcessor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.Test;

/** Plays the code of the manual's recipes, as the page has it. */
class RecipesTest {
  /** Each test's statements have a {@code game} with these classes, at a round trip of 150 ms. */
  private static final String TRIAL =
      """
      ```java compile
      import static org.assertj.core.api.Assertions.*;
      class Trial implements Runnable {
        final Schema schema = Schema.of(
            Hero.class, Car.class, Rolling.class, Spectator.class, Drone.class, NetTransform.class);
        final SimulatedGame game = new SimulatedGame(
            new SimulatedNetwork(1), schema, server -> server.controller(Spectator.class));
        final World world = game.server().world();

        NetClient join(float pedal) {
          return game.awaitJoin(game.connect(
              NetClient.builder(schema).service(Pedals.class, () -> new Pedal(pedal)),
              game.network().open()));
        }

        Hero heroOf(NetClient client) {
          Hero hero = world.spawn(Hero.class);
          game.playerOf(client).possess(hero);
          return hero;
        }

        public void run() {
          game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(75)).withLoss(0.05));
          try (game) {
            %s
          }
        }
      }
      ```
      """;

  @Test
  void aCarOutlivesItsDriverAndTakesAnother() throws Exception {
    play(
        """
        NetClient ann = join(1);
        NetClient bob = join(0);
        Hero driver = heroOf(ann);
        Hero next = heroOf(bob);
        Car car = world.spawn(Car.class);
        assertThat(car.letIn(driver)).isTrue();
        assertThat(car.letIn(next)).isFalse();
        game.run(Duration.ofSeconds(2));
        assertThat(car.transform.position().x()).isGreaterThan(5);
        assertThat(game.copyOf(driver, bob).transform.position()
            .distance(game.copyOf(car, bob).transform.position())).isCloseTo(1, within(0.005f));

        ann.close();
        game.runUntil(driver::isDestroyed);
        float parkedAt = car.transform.position().x();
        assertThat(car.letIn(next)).isTrue();
        game.run(Duration.ofSeconds(1));
        assertThat(game.copyOf(car, bob).isLocallyOwned()).isTrue();

        car.wreck();
        game.run(Duration.ofSeconds(1));
        assertThat(game.copyOf(next, bob).transform.position().x())
            .isCloseTo(parkedAt - 2, within(0.01f));
        """);
  }

  @Test
  void aSpectatorGetsWhatIsNearTheHeroWhomItWatches() throws Exception {
    play(
        """
        Hero near = world.spawn(Hero.class);
        Hero far = world.spawn(Hero.class, null, hero -> hero.movement.teleport(new Place(1000)));
        NetClient client = join(0);
        Spectator spectator = (Spectator) client.controller();
        game.run(Duration.ofSeconds(1));
        assertThat(spectator.watched).isNotNull().isSameAs(game.copyOf(near, client));
        assertThat(game.copyOf(far, client)).isNull();

        spectator.serverWatchNext();
        game.run(Duration.ofSeconds(1));
        assertThat(spectator.watched).isNotNull().isSameAs(game.copyOf(far, client));
        assertThat(game.copyOf(near, client)).isNull();

        far.destroy();
        game.run(Duration.ofSeconds(1));
        assertThat(spectator.watched).isNotNull().isSameAs(game.copyOf(near, client));

        game.playerOf(client).possess(
            world.spawn(Hero.class, null, hero -> hero.movement.teleport(new Place(1000))));
        game.run(Duration.ofSeconds(1));
        assertThat(game.copyOf(near, client)).isNull();
        """);
  }

  @Test
  void anEntityLastsUntilTheViewHasReachedItsActorsEnd() throws Exception {
    play(
        """
        NetClient client = join(0);
        heroOf(client);
        Engine servers = world.spawnLocal(Bridge.class).engine;
        Engine clients = client.world().spawnLocal(Bridge.class).engine;
        servers.addSystem(new Flying());
        world.spawn(Drone.class);
        game.runUntil(() -> clients.getEntities().size() == 1);
        Drone copy = clients.getEntities().first().getComponent(DroneLink.class).drone();

        game.runUntil(() -> clients.getEntities().size() == 0);
        assertThat(copy.transform.position().x()).isCloseTo(6, within(0.1f));
        assertThat(copy.charge).isNotPositive();
        assertThat(servers.getEntities()).isEmpty();
        """);
  }

  private static void play(String statements) throws IOException, ReflectiveOperationException {
    List<String> page = new ArrayList<>(Files.readAllLines(Path.of("../docs/recipes.md")));
    page.addAll(TRIAL.replace("%s", statements).lines().toList());
    Compilation compiled =
        Compiler.javac().withProcessors(new GhostlineProcessor()).compile(Snippet.allOf(page));
    assertThat(compiled.errors()).isEmpty();
    Constructor<?> trial = loaderOf(compiled).loadClass("page.Trial").getDeclaredConstructor();
    trial.setAccessible(true);
    ((Runnable) trial.newInstance()).run();
  }

  private static ClassLoader loaderOf(Compilation compiled) {
    return new ClassLoader(RecipesTest.class.getClassLoader()) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        JavaFileObject file =
            compiled
                .generatedFile(StandardLocation.CLASS_OUTPUT, name.replace('.', '/') + ".class")
                .orElseThrow(() -> new ClassNotFoundException(name));
        try (InputStream in = file.openInputStream()) {
          byte[] bytes = in.readAllBytes();
          return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }
}
