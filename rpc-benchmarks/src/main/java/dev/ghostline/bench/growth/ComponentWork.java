package dev.ghostline.bench.growth;

import static dev.ghostline.bench.growth.End.SERVER;
import static dev.ghostline.bench.growth.Operation.replicated;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Components that are added and destroyed: one on each of many actors, and many on one. */
final class ComponentWork {
  private ComponentWork() {}

  static List<Stream<Operation>> operations() {
    return List.of(
        replicated("components_add", 2000, (rig, n) -> add(rig, rig.shareTokens(n, null))),
        replicated("components_destroy", 2000, (rig, n) -> destroy(rig, rig.shareTokens(n, null))),
        replicated("components_one_actor_add", 100, (rig, n) -> add(rig, oneActor(rig, n))),
        replicated("components_one_actor_destroy", 100, (rig, n) -> destroy(rig, oneActor(rig, n))),
        replicated("components_one_actor_add_each_tick", 100, ComponentWork::addEachTick));
  }

  private static List<Token> oneActor(Rig rig, int times) {
    return Collections.nCopies(times, rig.shareOne(Token.class));
  }

  private static Badge addBadge(Token token) {
    return token.addComponent(Badge.class, badge -> badge.number = 1);
  }

  private static int sumOfClientsBadges(Rig rig) {
    return rig.client.world().actors(Token.class).stream()
        .flatMap(token -> token.components(Badge.class).stream())
        .mapToInt(badge -> badge.number)
        .sum();
  }

  private static Trial add(Rig rig, List<Token> tokens) {
    return rig.trial(
        SERVER,
        () -> tokens.forEach(ComponentWork::addBadge),
        () -> rig.onClient.badges == tokens.size(),
        () -> sumOfClientsBadges(rig) == tokens.size());
  }

  private static Trial destroy(Rig rig, List<Token> tokens) {
    List<Badge> badges = tokens.stream().map(ComponentWork::addBadge).toList();
    rig.await(() -> rig.onClient.badges == badges.size());
    return rig.trial(
        SERVER,
        () -> badges.forEach(Badge::destroy),
        () -> rig.onClient.badges == 0,
        () -> rig.client.isConnected() && sumOfClientsBadges(rig) == 0);
  }

  private static Trial addEachTick(Rig rig, int n) {
    Token token = rig.shareOne(Token.class);
    return new Trial(
        () -> {
          for (int i = 0; i < n; i++) {
            rig.as(SERVER, () -> token.addComponent(Medal.class, medal -> medal.setNumber(1)));
            rig.step();
          }
          rig.await(() -> rig.onClient.badges == n);
        },
        () ->
            rig.at(End.CLIENT, token).components(Medal.class).stream()
                    .mapToInt(Medal::getNumber)
                    .sum()
                == n);
  }
}
