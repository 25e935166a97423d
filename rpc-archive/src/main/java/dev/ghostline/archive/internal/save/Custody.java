package dev.ghostline.archive.internal.save;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.keep.Tokens;
import java.util.List;

/**
 * Whether this server may give a player's stored things to them.
 *
 * @param changes how often it has changed on this server. A stored copy with more outranks one from
 *     an older save of the world.
 * @param lineage a random number that stays with the things from server to server
 * @param hops how many moves of them have been begun
 * @param claim while held, the key of the claim that decides
 * @param claimant while held, what that claim must say for the things to be this server's
 * @param whereTo the other server, if this one is the source
 */
public record Custody(
    State state,
    long changes,
    long lineage,
    long hops,
    String claim,
    String claimant,
    String whereTo) {
  /** In the order of their codes. */
  public enum State {
    /** The player has nothing here, and starts afresh. */
    NONE,
    HERE,
    /** The fence: they are this server's only if it wins the claim. */
    HELD,
    MOVED
  }

  private static final List<State> STATES = List.of(State.values());

  public static final Custody NEVER_HERE = new Custody(State.NONE, 0, 0, 0, "", "", "");

  public Custody then(State next) {
    return new Custody(
        next, changes + 1, lineage, hops, "", "", next == State.MOVED ? whereTo : "");
  }

  public Custody startedAfresh(long newLineage) {
    return new Custody(State.HERE, changes + 1, newLineage, 0, "", "", "");
  }

  public Custody held(
      long ofLineage, long afterHops, String underClaim, String asClaimant, String target) {
    return new Custody(
        State.HELD, changes + 1, ofLineage, afterHops, underClaim, asClaimant, target);
  }

  void write(BitWriter out) {
    out.writeVar(STATES.indexOf(state));
    out.writeVar(changes);
    out.write(lineage, Long.SIZE);
    out.writeVar(hops);
    List.of(claim, claimant, whereTo).forEach(text -> Tokens.writeText(out, text));
  }

  static Custody read(BitReader in) {
    return new Custody(
        STATES.get(in.readVar(STATES.size() - 1)),
        in.readCounter(),
        in.read(Long.SIZE),
        in.readCounter(),
        Tokens.readText(in),
        Tokens.readText(in),
        Tokens.readText(in));
  }
}
