package dev.ghostline.bench.growth;

import static dev.ghostline.bench.growth.End.CLIENT;
import static dev.ghostline.bench.growth.End.SERVER;
import static dev.ghostline.bench.growth.Operation.replicated;

import dev.ghostline.Actor;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Properties that name actors, while those come and go. */
final class ReferenceWork {
  private static final int SIZE = 2000;

  private ReferenceWork() {}

  static List<Stream<Operation>> operations() {
    return List.of(
        replicated("references_assign", SIZE, ReferenceWork::assign),
        replicated("references_targets_arrive", SIZE, ReferenceWork::targetsArrive),
        replicated("references_targets_leave", SIZE, ReferenceWork::targetsLeave),
        replicated("references_one_target_holders_leave", SIZE, ReferenceWork::holdersLeave),
        replicated("references_list_travel", 700, ReferenceWork::travelWithList),
        replicated("references_set_targets_leave", 700, ReferenceWork::leaveSet));
  }

  private static List<Pointer> pointAt(Rig rig, List<Token> targets) {
    Iterator<Token> next = targets.iterator();
    return rig.share(Pointer.class, targets.size(), null, pointer -> pointer.target = next.next());
  }

  /** The server does something that changes what each pointer names on the client. */
  private static Trial change(
      Rig rig, List<Pointer> pointers, Runnable action, IntFunction<@Nullable Actor> target) {
    int expected = rig.onClient.pointerChanges + pointers.size();
    return rig.trial(
        SERVER,
        action,
        () -> rig.onClient.pointerChanges == expected,
        () ->
            IntStream.range(0, pointers.size())
                .allMatch(i -> rig.at(CLIENT, pointers.get(i)).target == target.apply(i)));
  }

  private static Trial assign(Rig rig, int n) {
    List<Token> targets = rig.shareTokens(n, null);
    List<Pointer> pointers = rig.share(Pointer.class, n, null, pointer -> {});
    return change(
        rig,
        pointers,
        () -> IntStream.range(0, n).forEach(i -> pointers.get(i).target = targets.get(i)),
        i -> rig.at(CLIENT, targets.get(i)));
  }

  private static Trial targetsArrive(Rig rig, int n) {
    List<Token> targets = rig.spawn(Token.class, n, null, token -> token.setGroup("hidden"));
    return change(
        rig,
        pointAt(rig, targets),
        () -> rig.player.joinGroup("hidden"),
        i -> rig.at(CLIENT, targets.get(i)));
  }

  private static Trial targetsLeave(Rig rig, int n) {
    List<Token> targets = rig.shareTokens(n, null);
    return change(rig, pointAt(rig, targets), () -> targets.forEach(Token::destroy), i -> null);
  }

  private static Trial holdersLeave(Rig rig, int n) {
    Token target = rig.shareOne(Token.class);
    List<Pointer> pointers = pointAt(rig, Collections.nCopies(n, target));
    return ActorWork.removal(
        rig,
        () -> {
          pointers.forEach(Pointer::destroy);
          target.destroy();
        });
  }

  /** The list's holder is the oldest actor, so it outlasts all that it names. */
  private static Trial travelWithList(Rig rig, int n) {
    Ledger ledger = rig.shareOne(Ledger.class);
    Ledger copy = rig.at(CLIENT, ledger);
    ledger.actorList = List.copyOf(rig.shareTokens(n, null));
    rig.await(() -> copy.actorList.size() == n);
    return ActorWork.removal(rig, () -> rig.server.world().travel("next"));
  }

  private static Trial leaveSet(Rig rig, int n) {
    Ledger ledger = rig.shareOne(Ledger.class);
    Ledger copy = rig.at(CLIENT, ledger);
    List<Token> targets = rig.shareTokens(n, null);
    ledger.actorSet.addAll(targets);
    rig.await(() -> copy.actorSet.size() == n);
    return rig.trial(
        SERVER,
        () -> targets.forEach(Token::destroy),
        () -> rig.onClient.tokens == 1,
        copy.actorSet::isEmpty);
  }
}
