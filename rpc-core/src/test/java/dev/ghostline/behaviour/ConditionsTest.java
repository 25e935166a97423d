package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionsTest extends StateFixture {
  @NetClass
  abstract static class Spy extends Actor {
    final List<String> log = new ArrayList<>();
    final Set<PlayerController> team = new HashSet<>();
    @Replicated String open = "";

    @Replicated(condition = Condition.OWNER_ONLY, onRep = "onRep_owners")
    String owners = "";

    @Replicated(condition = Condition.SKIP_OWNER)
    String others = "";

    @Replicated(condition = Condition.INITIAL_ONLY)
    String initial = "";

    @Replicated(condition = Condition.INITIAL_OR_OWNER)
    String initialOrOwner = "";

    @Replicated(condition = Condition.SIMULATED_ONLY)
    String simulated = "";

    @Replicated(condition = Condition.AUTONOMOUS_ONLY)
    String autonomous = "";

    @Replicated(condition = Condition.CUSTOM, visibleTo = "isInTeam")
    String teams = "";

    @Replicated(condition = Condition.OWNER_ONLY)
    final NetList<String> pocket = new NetList<>();

    boolean isInTeam(PlayerController player) {
      return team.contains(player);
    }

    void onRep_owners(String previous) {
      log.add(previous + ">" + owners);
    }

    @Override
    protected void onOwnerChanged() {
      log.add((isLocallyOwned() ? "mine " : "theirs ") + owners);
    }

    @NetMulticast(reliable = true)
    abstract void multicastPing();

    void multicastPing_Implementation() {
      log.add("ping " + open);
    }

    void setAll(String value) {
      open = owners = others = initial = initialOrOwner = simulated = autonomous = teams = value;
    }

    String all() {
      return String.join(
          ",", open, owners, others, initial, initialOrOwner, simulated, autonomous, teams);
    }
  }

  private final SplittableRandom random = new SplittableRandom(7);

  ConditionsTest() {
    super(Spy.class);
  }

  @Test
  void eachConditionShowsItsPropertyToItsClients() {
    NetClient owner = join();
    NetClient mate = join();
    NetClient stranger = join();
    Spy spy = world.spawn(Spy.class, game.playerOf(owner), it -> it.setAll("a"));
    spy.team.add(game.playerOf(mate));
    settle();
    spy.setAll("b");
    settle();
    assertThat(game.copyOf(spy, owner).all()).isEqualTo("b,b,,a,b,b,,");
    assertThat(game.copyOf(spy, mate).all()).isEqualTo("b,,b,a,a,b,,b");
    assertThat(game.copyOf(spy, stranger).all()).isEqualTo("b,,b,a,a,b,,");
    assertThat(await(spy, join()).all()).isEqualTo("b,,b,b,b,b,,");

    game.playerOf(owner).possess(spy);
    spy.team.clear();
    spy.team.add(game.playerOf(stranger));
    settle();
    assertThat(game.copyOf(spy, owner).all()).isEqualTo("b,b,,a,b,,b,");
    assertThat(game.copyOf(spy, mate).all()).isEqualTo("b,,b,a,a,b,,");
    assertThat(game.copyOf(spy, stranger).all()).isEqualTo("b,,b,a,a,b,,b");

    game.playerOf(mate).possess(spy);
    settle();
    assertThat(game.copyOf(spy, owner).all()).isEqualTo("b,,b,a,b,b,,");
    assertThat(game.copyOf(spy, mate).all()).isEqualTo("b,b,,a,b,,b,");
  }

  @Test
  void aNewOwnerHasAnUnchangedValueInItsHookAndTheOldOneLosesIt() {
    NetClient first = join();
    NetClient second = join();
    Spy spy = world.spawn(Spy.class, game.playerOf(first), it -> it.owners = "key");
    spy.pocket.add("coin");
    settle();
    spy.setOwner(game.playerOf(second));
    settle();
    spy.owners = "later";
    settle();
    assertThat(game.copyOf(spy, first).log).containsExactly(">key", "key>", "theirs ");
    assertThat(game.copyOf(spy, second).log).containsExactly(">key", "mine key", "key>later");
    assertThat(game.copyOf(spy, first).pocket).isEmpty();
    assertThat(game.copyOf(spy, second).pocket).containsExactly("coin");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void aSecretReachesOnlyTheWireOfThoseWhoMaySeeIt(long seed) {
    restart(seed, builder -> {});
    SplittableRandom dice = new SplittableRandom(seed);
    Eavesdropper wire = new Eavesdropper(game);
    List<NetClient> clients = List.of(join(), join(), join());
    List<PlayerController> players = clients.stream().map(game::playerOf).toList();
    game.network().setFaults(BAD);
    Spy spy = world.spawn(Spy.class);
    spy.setGroup("room");
    spy.setUpdateFrequency(seed % 2 == 0 ? 10 : Double.POSITIVE_INFINITY);
    Set<String> secrets = new HashSet<>();
    List<Set<String>> allowed = List.of(new HashSet<>(), new HashSet<>(), new HashSet<>());
    Supplier<String> fresh =
        () -> {
          String secret = Eavesdropper.secret(dice);
          secrets.add(secret);
          return secret;
        };

    for (int action = 0; action < 3000; action++) {
      PlayerController player = players.get(dice.nextInt(3));
      switch (dice.nextInt(24)) {
        case 0 -> spy.setOwner(dice.nextInt(4) == 0 ? null : player);
        case 1 -> player.possess(spy);
        case 2 -> spy.team.add(player);
        case 3 -> spy.team.remove(player);
        case 4 -> player.joinGroup("room");
        case 5 -> player.leaveGroup("room");
        case 6, 7 -> spy.multicastPing();
        case 8 -> spy.open = fresh.get();
        case 9, 10 -> spy.owners = fresh.get();
        case 11 -> spy.others = fresh.get();
        case 12 -> spy.simulated = fresh.get();
        case 13 -> spy.autonomous = fresh.get();
        case 14, 15 -> spy.teams = fresh.get();
        case 16 -> {
          spy.pocket.add(fresh.get());
          if (spy.pocket.size() > 2) {
            spy.pocket.remove(0);
          }
        }
        default -> game.step();
      }
      for (int i = 0; i < 3; i++) {
        allowed.get(i).addAll(visible(spy, players.get(i)));
      }
    }
    players.forEach(player -> player.joinGroup("room"));
    heal();

    for (int i = 0; i < 3; i++) {
      allowed.get(i).addAll(visible(spy, players.get(i)));
      Set<String> sent = wire.sentTo(clients.get(i), secrets);
      assertThat(sent).hasSizeGreaterThan(100);
      sent.removeAll(allowed.get(i));
      assertThat(sent).isEmpty();
      Spy copy = game.copyOf(spy, clients.get(i));
      assertThat(
              Stream.concat(
                      Stream.of(
                          copy.open,
                          copy.owners,
                          copy.others,
                          copy.simulated,
                          copy.autonomous,
                          copy.teams),
                      copy.pocket.stream())
                  .filter(value -> !value.isEmpty()))
          .containsExactlyInAnyOrderElementsOf(visible(spy, players.get(i)));
    }
  }

  private static List<String> visible(Spy spy, PlayerController player) {
    boolean owns = spy.owningPlayer() == player;
    if (!owns && !player.isInGroup("room")) {
      return List.of();
    }
    List<String> values = new ArrayList<>(owns ? spy.pocket : List.of());
    values.add(spy.open);
    values.add(owns ? spy.owners : spy.others);
    values.add(player.pawn() == spy ? spy.autonomous : spy.simulated);
    if (spy.team.contains(player)) {
      values.add(spy.teams);
    }
    return values;
  }

  @Test
  void laterValuesOfInitialPropertiesStayOffTheWire() {
    Eavesdropper wire = new Eavesdropper(game);
    NetClient owner = join();
    NetClient other = join();
    Spy spy = world.spawn(Spy.class, game.playerOf(owner));
    settle();
    spy.initial = Eavesdropper.secret(random);
    spy.initialOrOwner = Eavesdropper.secret(random);
    // This sends the actor whole again.
    spy.team.add(game.playerOf(other));
    spy.multicastPing();
    settle();
    List<String> secrets = List.of(spy.initial, spy.initialOrOwner);
    assertThat(wire.sentTo(owner, secrets)).containsExactly(spy.initialOrOwner);
    assertThat(wire.sentTo(other, secrets)).isEmpty();
  }

  @Test
  void aRuleThatHidesAnActorInTheTickOfACallWinsOverItsState() {
    Eavesdropper wire = new Eavesdropper(game);
    NetClient client = join();
    Spy spy = world.spawn(Spy.class, null, it -> it.open = "old");
    spy.team.add(game.playerOf(client));
    spy.setRelevancyRule(spy::isInTeam);
    Spy copy = await(spy, client);
    spy.multicastPing();
    spy.team.clear();
    spy.open = Eavesdropper.secret(random);
    settle();
    assertThat(copy.log).containsExactly("ping old");
    assertThat(copy.isDestroyed()).isTrue();
    assertThat(wire.sentTo(client, List.of(spy.open))).isEmpty();
  }

  @Test
  void aCallCarriesTheStateOfTheMomentAtWhichSightWasLost() {
    Eavesdropper wire = new Eavesdropper(game);
    NetClient client = join();
    Spy spy = world.spawn(Spy.class);
    Spy copy = await(spy, client);
    spy.multicastPing();
    spy.open = "last seen";
    spy.setGroup("elsewhere");
    spy.open = Eavesdropper.secret(random);
    settle();
    assertThat(copy.log).containsExactly("ping last seen");
    assertThat(wire.sentTo(client, List.of(spy.open))).isEmpty();
  }
}
