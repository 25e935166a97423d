package dev.ghostline.bench.growth;

import static dev.ghostline.bench.growth.End.CLIENT;
import static dev.ghostline.bench.growth.End.SERVER;
import static dev.ghostline.bench.growth.Operation.on;
import static dev.ghostline.bench.growth.Operation.replicated;

import dev.ghostline.Actor;
import dev.ghostline.Relevancy;
import dev.ghostline.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Owners of many actors, and long chains of actors that are relevant as their owners are. */
final class OwnerWork {
  private static final int SIZE = 2000;

  private OwnerWork() {}

  static List<Stream<Operation>> operations() {
    return List.of(
        replicated("owners_destroy_oldest_first", 5000, (rig, n) -> destroyOwned(rig, n, false)),
        replicated("owners_destroy_newest_first", 5000, (rig, n) -> destroyOwned(rig, n, true)),
        replicated("owners_destroy_owner", SIZE, OwnerWork::destroyOwner),
        replicated("owners_transfer_each", SIZE, OwnerWork::transferEach),
        replicated("owners_transfer_owner", SIZE, OwnerWork::transferOwner),
        on(CLIENT, "owners_destroy_local", 5000, OwnerWork::destroyLocal),
        replicated("owners_chain_spawn", SIZE, OwnerWork::spawnChain),
        replicated("owners_chain_link_from_top", SIZE, (rig, n) -> linkChain(rig, n, false)),
        replicated("owners_chain_link_from_bottom", SIZE, (rig, n) -> linkChain(rig, n, true)),
        replicated("owners_chain_destroy_from_top", SIZE, (rig, n) -> destroyChain(rig, n, false)),
        replicated(
            "owners_chain_destroy_from_bottom", SIZE, (rig, n) -> destroyChain(rig, n, true)),
        replicated("owners_chain_move_and_call", SIZE, OwnerWork::moveAndCallChain));
  }

  private static <T> List<T> inOrder(List<T> list, boolean reversed) {
    List<T> copy = new ArrayList<>(list);
    if (reversed) {
      Collections.reverse(copy);
    }
    return copy;
  }

  private static Trial destroyOwned(Rig rig, int n, boolean newestFirst) {
    List<Token> tokens = inOrder(rig.shareTokens(n, rig.player), newestFirst);
    return ActorWork.removal(rig, () -> tokens.forEach(Token::destroy));
  }

  private static Trial destroyLocal(Rig rig, int n) {
    World world = rig.client.world();
    List<Token> tokens =
        Stream.generate(() -> world.spawnLocal(Token.class, rig.client.controller()))
            .limit(n)
            .toList();
    return new Trial(
        () -> rig.as(CLIENT, () -> tokens.forEach(Token::destroy)),
        () -> world.actors(Token.class).isEmpty());
  }

  private static Trial destroyOwner(Rig rig, int n) {
    Token owner = rig.shareOne(Token.class);
    List<Token> tokens = rig.shareTokens(n, owner);
    return ownerChange(rig, tokens, owner::destroy, copy -> !copy.isLocallyOwned());
  }

  private static Trial transferEach(Rig rig, int n) {
    List<Token> tokens = rig.shareTokens(n, rig.shareTokens(1, null).get(0));
    return ownerChange(
        rig,
        tokens,
        () -> tokens.forEach(token -> token.setOwner(rig.player)),
        Token::isLocallyOwned);
  }

  private static Trial transferOwner(Rig rig, int n) {
    Token owner = rig.shareTokens(1, null).get(0);
    List<Token> tokens = new ArrayList<>(rig.shareTokens(n, owner));
    tokens.add(owner);
    return ownerChange(rig, tokens, () -> owner.setOwner(rig.player), Token::isLocallyOwned);
  }

  /** The server does something that changes each token's owner or owning player once. */
  private static Trial ownerChange(
      Rig rig, List<Token> tokens, Runnable action, Predicate<Token> isCopyRight) {
    int expected = rig.onClient.ownerChanges + tokens.size();
    return rig.trial(
        SERVER,
        action,
        () -> rig.onClient.ownerChanges == expected,
        () -> tokens.stream().map(token -> rig.at(CLIENT, token)).allMatch(isCopyRight));
  }

  /** While it has no owner, it is relevant by its place, which is where the player looks from. */
  private static void makeFollower(Token token) {
    token.setRelevancy(Relevancy.AS_OWNER);
    token.setNetPosition(0, 0, 0);
  }

  /** The top is first. */
  private static List<Token> newChain(Rig rig, int n) {
    rig.player.setViewPoint(0, 0, 0);
    List<Token> chain = new ArrayList<>();
    for (int i = 0; i < n; i++) {
      Token owner = i == 0 ? null : chain.get(i - 1);
      chain.add(rig.server.world().spawn(Token.class, owner, OwnerWork::makeFollower));
    }
    return chain;
  }

  private static List<Token> sharedChain(Rig rig, int n) {
    List<Token> chain = newChain(rig, n);
    rig.await(() -> rig.onClient.tokens == n);
    return chain;
  }

  private static boolean hasItsOwner(Token copy) {
    Actor owner = copy.owner();
    return owner != null && owner.netId() == copy.netId() - 1;
  }

  private static Trial spawnChain(Rig rig, int n) {
    return rig.trial(
        SERVER,
        () -> newChain(rig, n),
        () -> rig.onClient.tokens == n,
        () ->
            rig.client.world().actors(Token.class).stream().filter(OwnerWork::hasItsOwner).count()
                == n - 1);
  }

  private static Trial linkChain(Rig rig, int n, boolean fromBottom) {
    rig.player.setViewPoint(0, 0, 0);
    List<Token> chain = rig.share(Token.class, n, null, OwnerWork::makeFollower);
    List<Integer> links = inOrder(IntStream.range(1, n).boxed().toList(), fromBottom);
    return ownerChange(
        rig,
        chain.subList(1, n),
        () -> links.forEach(i -> chain.get(i).setOwner(chain.get(i - 1))),
        OwnerWork::hasItsOwner);
  }

  private static Trial destroyChain(Rig rig, int n, boolean fromBottom) {
    List<Token> chain = inOrder(sharedChain(rig, n), fromBottom);
    return ActorWork.removal(rig, () -> chain.forEach(Token::destroy));
  }

  /** A call needs to know who sees its actor now, which depends on all of the actor's owners. */
  private static Trial moveAndCallChain(Rig rig, int n) {
    List<Token> chain = sharedChain(rig, n);
    return rig.trial(
        SERVER,
        () -> {
          for (Token token : chain) {
            token.setNetPosition(1, 0, 0);
            token.ping();
          }
        },
        () -> rig.onClient.calls >= n,
        () -> rig.onClient.calls == n);
  }
}
