package dev.ghostline.builds;

import static dev.ghostline.builds.MixedMatch.connect;
import static dev.ghostline.builds.MixedMatch.join;
import static dev.ghostline.builds.MixedMatch.serverOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.WireName;
import dev.ghostline.builds.Summer.Champion;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Sets of classes that either end may lack. */
class ModsTest {
  private static final Schema PETS = Summer.SCHEMA.withMod("pets", Cat.class, Collar.class);
  private static final Schema BOTH = PETS.withMod("boats", Boat.class);
  private static final Schema OLD_PETS = Spring.SCHEMA.withMod("pets", Kitten.class);

  @NetClass
  @WireName("pets.Cat")
  static class Cat extends Actor {
    @Replicated int age;
    @Replicated int lives;
  }

  @NetClass
  @WireName("pets.Cat")
  static class Kitten extends Actor {
    @Replicated int lives;
  }

  @NetClass
  static class Collar extends ActorComponent {
    @Replicated int size;
  }

  @NetClass
  static class Boat extends Actor {}

  @NetClass
  static class Admiral extends PlayerController {}

  @Test
  void eachClientGetsTheModsThatBothEndsHave() {
    try (SimulatedGame game = serverOf(BOTH, server -> {})) {
      NetClient plain = join(game, Summer.SCHEMA);
      NetClient pets = join(game, PETS.withMod("aliens", Admiral.class));
      NetClient all = join(game, BOTH);
      World world = game.server().world();
      Champion hero = world.spawn(Champion.class);
      hero.target = world.spawn(Cat.class, null, cat -> cat.lives = 9);
      hero.addComponent(Collar.class).size = 3;
      world.spawn(Boat.class);
      game.run(Duration.ofMillis(300));

      assertThat(
              game.server().players().stream()
                  .map(player -> game.server().buildOf(player).toString()))
          .containsExactly("1.10", "1.10 + pets", "1.10 + boats + pets");
      assertThat(List.of(plain.mods(), pets.mods(), all.mods()))
          .containsExactly(Set.of(), Set.of("pets"), Set.of("boats", "pets"));
      assertThat(game.copyOf(hero, plain).target).isNull();
      assertThat(game.copyOf(hero, plain).component(Collar.class)).isNull();
      assertThat(((Cat) game.copyOf(hero, pets).target).lives).isEqualTo(9);
      assertThat(game.copyOf(hero, pets).component(Collar.class).size).isEqualTo(3);
      assertThat(pets.world().actors(Boat.class)).isEmpty();
      assertThat(all.world().actors(Boat.class)).hasSize(1);
    }
  }

  @Test
  void whatAModDoesToTheLevelReachesAClientThatLacksIt() {
    try (SimulatedGame game = serverOf(PETS, server -> {})) {
      World world = game.server().world();
      world.place("keeper", Champion.class, hero -> hero.mana = 9);
      Champion added = world.place("the mod's own", Champion.class);
      NetClient plain = connect(game, NetClient.builder(Summer.SCHEMA));
      Champion keeper = plain.world().place("keeper", Champion.class);
      game.awaitJoin(plain);
      game.run(Duration.ofMillis(300));

      assertThat(keeper.mana).isEqualTo(9);
      assertThat(game.copyOf(added, plain)).isNotNull();
    }
  }

  @Test
  void aServerWithoutModsTakesAClientWithThemAndItsLogin() {
    List<String> logins = new ArrayList<>();
    Consumer<NetServer.Builder> noting =
        server ->
            server.preLogin(
                login -> {
                  logins.add(login.text() + " " + login.build());
                  return CompletableFuture.completedFuture(Admission.admit());
                });
    try (SimulatedGame game = new SimulatedGame(new SimulatedNetwork(1), Summer.SCHEMA, noting)) {
      NetClient client = game.awaitJoin(connect(game, NetClient.builder(BOTH).login("ada")));
      Champion hero = game.server().world().spawn(Champion.class);
      game.runUntil(() -> game.copyOf(hero, client) != null);

      assertThat(logins).containsExactly("ada 1.10");
      assertThat(client.mods()).isEmpty();
    }
  }

  @Test
  void anotherVersionOfAModIsLackingUnlessItIsAccepted() {
    try (SimulatedGame game = serverOf(PETS, server -> {})) {
      assertThat(join(game, OLD_PETS).mods()).isEmpty();
    }
    try (SimulatedGame game = serverOf(PETS, server -> server.alsoAccept(OLD_PETS.describe()))) {
      NetClient client = join(game, Summer.SCHEMA.withMod("pets", Kitten.class));
      game.server().world().spawn(Cat.class).lives = 9;
      game.run(Duration.ofMillis(300));

      assertThat(client.world().actors(Kitten.class))
          .extracting(cat -> cat.lives)
          .containsExactly(9);
    }
  }

  @Test
  void aRequiredModTurnsAwayThoseWhoLackIt() {
    try (SimulatedGame game = serverOf(BOTH, server -> server.requireMod("pets"))) {
      NetClient without = connect(game, NetClient.builder(Spring.SCHEMA));
      NetClient outdated = connect(game, NetClient.builder(OLD_PETS));
      join(game, PETS);
      game.runUntil(() -> without.isClosed() && outdated.isClosed());

      assertThat(without.disconnectReason())
          .isEqualTo(
              new DisconnectReason(
                  DisconnectReason.Kind.SCHEMA_MISMATCH, "the server requires the mod pets"));
      assertThat(outdated.schemaMismatch().differences())
          .containsExactly("the server requires another version of the mod pets");
      assertThat(
              Stream.of(Spring.SCHEMA, OLD_PETS, PETS)
                  .map(game.server().acceptedBuilds()::hasRequiredMods))
          .containsExactly(false, false, true);
    }
  }

  @Test
  void theMostModsFitBesideTheLongestLogin() {
    Schema many = Summer.SCHEMA;
    for (int i = 0; i < 255; i++) {
      many = many.withMod("mod" + i);
    }
    Schema most = many.withMod("pets", Cat.class, Collar.class);
    assertThatThrownBy(() -> most.withMod("more")).hasMessage("A schema has at most 256 mods");
    try (SimulatedGame game = serverOf(PETS, server -> {})) {
      NetClient client =
          game.awaitJoin(connect(game, NetClient.builder(most).login(new byte[4096])));

      assertThat(client.mods()).containsExactly("pets");
    }
  }

  @NetClass(brings = {Collar.class, Spring.Pack.class})
  static class Donkey extends Actor {}

  @Test
  void aModHasWhatItsClassesBringUnlessTheGameDoes() {
    String text = Summer.SCHEMA.withMod("farm", Donkey.class).describe();

    assertThat(text.substring(text.indexOf("mod \"farm\"")))
        .contains("Donkey", "Collar")
        .doesNotContain("game.Pack");
  }

  @Test
  void mistakesAreNamed() {
    assertThatThrownBy(() -> PETS.withMod("pets")).hasMessageContaining("has the mod pets already");
    assertThatThrownBy(() -> PETS.withMod("my pets")).hasMessageContaining("unlike \"my pets\"");
    assertThatThrownBy(() -> PETS.withMod("zoo", Kitten.class))
        .hasMessageContainingAll("pets.Cat twice", "Cat in the mod pets", "Kitten in the mod zoo");
    assertThatThrownBy(() -> NetServer.builder(PETS).requireMod("boats"))
        .hasMessageContaining("no mod boats");
    assertThatThrownBy(
            () ->
                serverOf(
                    PETS.withMod("navy", Admiral.class),
                    server -> server.controller(Admiral.class)))
        .hasMessageContaining("requireMod(\"navy\")");
    assertThatThrownBy(
            () -> serverOf(Schema.of(Admiral.class), server -> server.controller(Admiral.class)))
        .hasMessageContainingAll(
            "build 1.9", "Admiral is the controller, which the older build lacks");
  }
}
