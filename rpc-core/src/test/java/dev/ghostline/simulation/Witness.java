package dev.ghostline.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.Role;
import dev.ghostline.internal.world.Part;
import dev.ghostline.net.RpcException;
import dev.ghostline.simulation.Cast.Thing;
import dev.ghostline.simulation.Model.Expected;
import dev.ghostline.simulation.Model.Item;
import dev.ghostline.simulation.Model.Person;
import dev.ghostline.simulation.Model.Standing;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Checks everything that one client sees against the model, as it happens and after the network has
 * healed.
 */
final class Witness {
  final Queue<Expected> expectedCalls = new ArrayDeque<>();
  final Queue<Integer> expectedDownloads = new ArrayDeque<>();

  /** The calls that it has made on each lane and the server has not run yet. */
  final List<Queue<Integer>> reports = List.of(new ArrayDeque<>(), new ArrayDeque<>());

  final Map<Integer, CompletableFuture<Integer>> uses = new HashMap<>();
  final Set<Integer> usesRun = new HashSet<>();
  final Build build;
  private final Model model;
  NetClient client;
  Person person;

  /** Set when the workload ends it on purpose. No other client may lose its connection. */
  boolean doomed;

  /** The host of a listen server, whose datagrams never touch the network. */
  boolean isHost;

  int lastSteer;
  int lastMainCall;
  private int lastUnreliable;

  Witness(Model model, Build build) {
    this.build = build;
    this.model = model;
  }

  void onCall(int call, Thing target, Thing about) {
    Expected expected = expectedCalls.poll();
    assertThat(expected).as("an expected call, on getting call %d", call).isNotNull();
    assertThat(call).as("the next reliable call").isEqualTo(expected.call());
    assertThat(itemOf(target)).isSameAs(expected.target());
    assertThat(target.revision)
        .as("the state attached to call %d", call)
        .isGreaterThanOrEqualTo(expected.revision());
    if (about == null || !about.placed) {
      assertThat(about != null)
          .as("the argument of call %d arrived", call)
          .isEqualTo(expected.seesArgument());
    }
    // Transfers and despawns are in order with calls, so all that is here is as it was at the call.
    for (Thing thing : replicas()) {
      if (!thing.placed) {
        assertThat(standingOf(thing))
            .as("%s at call %d", thing, call)
            .isEqualTo(expected.relevant().get(itemOf(thing)));
      }
    }
    onState(target);
  }

  void onDownload(int call, byte[] load) {
    assertThat(call).as("the next call on the extra lane").isEqualTo(expectedDownloads.poll());
    assertThat(load).isEqualTo(Cast.loadOf(call));
  }

  void onUnreliable(int call) {
    assertThat(call).as("an unreliable call").isGreaterThan(lastUnreliable);
    lastUnreliable = call;
  }

  void onState(Thing thing) {
    expect(thing, thing.face(), itemOf(thing).faces.get(thing.revision));
    onSecrets(thing.ownerSecret, thing.teamSecret, thing.sightSecret);
    thing.checkOwnMembers(this);
  }

  /** It runs for every update, so it builds no assertion unless that will fail. */
  void expect(Thing thing, Object shown, Object expected) {
    if (!shown.equals(expected)) {
      assertThat(shown).as("%s at revision %d", thing, thing.revision).isEqualTo(expected);
    }
  }

  void onSecrets(byte[]... secrets) {
    for (byte[] secret : secrets) {
      if (secret != null) {
        onSecret(Secrets.markOf(secret));
      }
    }
  }

  void onSecret(long mark) {
    if (!person.allowedSecrets.contains(mark)) {
      throw new AssertionError(person.pilot + " was sent a value that it was never allowed to see");
    }
  }

  /**
   * Each change of owner comes exactly once and in order, so those seen are an unbroken run of the
   * true ones.
   */
  void onStanding(Thing thing) {
    if (thing.placed) {
      return;
    }
    thing.standings.add(standingOf(thing));
    List<Standing> history = person.standings.get(itemOf(thing));
    assertThat(Collections.indexOfSubList(history, thing.standings))
        .as("%s had the owners %s, of %s", thing, thing.standings, history)
        .isNotNegative();
    assertThat(thing.ownerSecret != null)
        .as("%s has its owner's value", thing)
        .isEqualTo(thing.isLocallyOwned());
  }

  void onEnd(Thing thing, EndReason reason) {
    if (reason == EndReason.DESTROYED || (reason == EndReason.TRAVEL && !thing.hasAuthority())) {
      assertThat(itemOf(thing).gone).as("%s was destroyed", thing).isTrue();
    }
  }

  /** While it loads a level, it has nothing of the last one and nothing yet of this. */
  void checkOnlySurvivors() {
    assertThat(replicas()).allMatch(thing -> itemOf(thing).everSurvived);
  }

  /** After healing: everything has arrived, and the client holds exactly what it may see. */
  void checkConverged() {
    assertThat(client.isConnected()).as("connected, not %s", client.disconnectReason()).isTrue();
    assertThat(client.world().level()).isEqualTo(person.pilot.world().level());
    assertThat(person.pilot.hasLoadedLevel()).as("has loaded the level").isTrue();
    assertThat(expectedCalls).as("calls that never arrived").isEmpty();
    assertThat(expectedDownloads).as("downloads that never arrived").isEmpty();
    assertThat(reports).as("reports that never arrived").allMatch(Queue::isEmpty);
    Map<Item, Thing> held =
        replicas().stream().collect(Collectors.toMap(this::itemOf, thing -> thing));
    assertThat(held.keySet())
        .containsExactlyInAnyOrderElementsOf(
            model.items.stream()
                .filter(item -> item.thing.placed || model.isRelevant(item, person))
                .toList());
    assertThat(client.controller().pawn()).isSameAs(held.get(person.pawn));
    held.forEach(
        (item, copy) -> {
          if (model.isRelevant(item, person)) {
            checkCopy(item, copy, held);
          } else {
            assertThat(copy.isLocallyOwned()).isFalse();
          }
        });
  }

  private void checkCopy(Item item, Thing copy, Map<Item, Thing> held) {
    Thing real = item.thing;
    boolean owned = item.person() == person;
    assertThat(standingOf(copy)).isEqualTo(Model.standing(item, person));
    assertThat(copy.role())
        .isEqualTo(person.pawn == item ? Role.AUTONOMOUS_PROXY : Role.SIMULATED_PROXY);
    assertThat(copy.face()).as("%s", copy).isEqualTo(real.face());
    assertThat(copy.flicker).as("the flicker of %s", copy).isEqualTo(real.flicker);
    assertThat(copy.sightSecret).isEqualTo(real.sightSecret);
    assertThat(copy.ownerSecret).isEqualTo(owned ? real.ownerSecret : null);
    assertThat(copy.teamSecret).isEqualTo(person.pilot.team == real.team ? real.teamSecret : null);
    assertThat(copy.forOthers).isEqualTo(owned ? 0 : real.forOthers);
    copy.checkOwnMembers(this);
    copy.checkOwnMembersAgainst(real, person.pilot.team == real.team);
    assertThat(copy.forDriver).isEqualTo(person.pawn == item ? real.forDriver : 0);
    // A reference to an actor that was torn off keeps the local one that it has become.
    if (copy.friend == null || !copy.friend.hasAuthority()) {
      assertThat(copy.friend)
          .as("the friend of %s", copy)
          .isSameAs(real.friend == null ? null : held.get(itemOf(real.friend)));
    }
    assertThat(copy.circle.stream().filter(member -> !member.hasAuthority()))
        .as("the circle of %s", copy)
        .containsExactlyElementsOf(
            real.circle.stream()
                .map(member -> held.get(itemOf(member)))
                .filter(Objects::nonNull)
                .toList());
  }

  /**
   * A future never hangs, and has a value exactly if its call ran, unless the connection or the
   * time ran out.
   */
  void checkUses() {
    uses.forEach(
        (call, result) -> {
          assertThat(result).as("the result of call %d", call).isDone();
          if (!result.isCompletedExceptionally()) {
            assertThat(result.join()).isEqualTo(-call);
            assertThat(usesRun).contains(call);
          } else if (((RpcException) catchThrowable(result::join).getCause()).kind()
              == RpcException.Kind.DROPPED) {
            assertThat(usesRun).doesNotContain(call);
          } else {
            assertThat(doomed).as("call %d failed with %s", call, result).isTrue();
          }
        });
  }

  List<Thing> replicas() {
    return client.world().actors(Thing.class).stream()
        .filter(thing -> !thing.hasAuthority())
        .toList();
  }

  private Item itemOf(Thing thing) {
    return model.byNumber.get(thing.number);
  }

  private static Standing standingOf(Thing thing) {
    return new Standing(Part.of(thing).entity().ownerId(), thing.isLocallyOwned());
  }
}
