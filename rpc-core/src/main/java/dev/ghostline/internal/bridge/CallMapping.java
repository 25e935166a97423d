package dev.ghostline.internal.bridge;

import dev.ghostline.internal.description.CallDescription;
import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.description.ValueType.Member;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A call that both builds have. A conversion is null where the encoding is the same, and toward the
 * older build also where nothing travels that way.
 */
public final class CallMapping {
  public final CallDescription older;
  public final int olderId;
  public final int presentId;
  public final @Nullable Conversion argumentsToOlder;
  public final @Nullable Conversion argumentsToPresent;
  public final @Nullable Conversion resultToOlder;
  public final @Nullable Conversion resultToPresent;

  /** Whether the body of a call is the same in both builds. */
  public final boolean hasSameBody;

  /** Whether a parameter of both builds has moved. */
  final boolean movesParameters;

  CallMapping(
      CallDescription older, int olderId, CallDescription present, int presentId, String path) {
    this.older = older;
    this.olderId = olderId;
    this.presentId = presentId;
    checkOptions(older, present, path);
    Converter backward = new Converter(/* toOlder= */ true);
    Converter forward = new Converter(/* toOlder= */ false);
    List<Member> was = older.parameters();
    List<Member> is = present.parameters();
    int[] olderOf = Pairing.parameters(is, was);
    movesParameters =
        IntStream.range(0, olderOf.length).anyMatch(i -> olderOf[i] >= 0 && olderOf[i] != i);
    boolean same = areSame(was, is, olderOf);
    hasSameBody = same && older.hasContext() == present.hasContext();
    argumentsToPresent = same ? null : forward.arguments(was, is, olderOf, path);
    argumentsToOlder =
        same || !older.reachesClients() || !present.reachesClients()
            ? null
            : backward.arguments(is, was, Pairing.inverse(olderOf, was.size()), path);

    ValueType oldResult = older.result();
    ValueType newResult = present.result();
    if (oldResult == null
        || newResult == null
        || oldResult.signature().equals(newResult.signature())) {
      resultToPresent = null;
      resultToOlder = null;
    } else {
      resultToPresent = forward.between(oldResult, newResult, path + "'s result");
      resultToOlder =
          present.reachesClients()
              ? null
              : backward.between(newResult, oldResult, path + "'s result");
    }
  }

  static boolean areSame(List<Member> was, List<Member> is, int[] olderOf) {
    return Bridge.areSame(Member.typesOf(was), Member.typesOf(is))
        && IntStream.range(0, olderOf.length).allMatch(i -> olderOf[i] == i);
  }

  /** These decide what a caller is promised, so the server cannot make up for them. */
  private static void checkOptions(CallDescription older, CallDescription present, String path) {
    String change = null;
    if (!older.direction().equals(present.direction())) {
      change = "its direction from " + older.direction() + " to " + present.direction();
    } else if (older.reliable() != present.reliable()) {
      change = "whether it is reliable";
    } else if (older.lane() != present.lane()) {
      change = "its lane from " + older.lane() + " to " + present.lane();
    } else if ((older.result() == null) != (present.result() == null)) {
      change = "whether it returns a future";
    }
    if (change != null) {
      throw new UnbridgeableException(path, "has changed " + change);
    }
  }
}
