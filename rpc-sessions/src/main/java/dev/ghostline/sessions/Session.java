package dev.ghostline.sessions;

import static java.util.Objects.requireNonNull;

import dev.ghostline.AcceptedBuilds;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.net.ServerIdentity;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A game that players can find, as it was at one moment. Immutable; any thread.
 *
 * @param id new for each creation; 1 to 64 of the characters {@code A-Z a-z 0-9 _ -}
 * @param settings what its host chose
 * @param schemaHash the {@link dev.ghostline.Schema#hash()} of its server
 * @param key its server's public key, which a join pins
 * @param address where players reach its server; a placeholder if a {@link PeerProvider} finds the
 *     way
 * @param players the slots that are taken or reserved
 * @param started whether its match has begun
 * @param ping the round trip to its host, or null if the provider does not measure that
 * @param accepted the other builds that its server takes, and the mods that it requires. A search
 *     of the LAN reports only the older build that it asked for
 * @param code what a friend joins it with, if its provider has codes. Only its host, and those who
 *     gave it, get it; otherwise null
 */
public record Session(
    String id,
    SessionSettings settings,
    long schemaHash,
    ServerIdentity key,
    InetSocketAddress address,
    int players,
    boolean started,
    @Nullable Duration ping,
    AcceptedBuilds accepted,
    @Nullable String code) {
  private static final Pattern ID = Pattern.compile("[A-Za-z0-9_-]{1,64}");

  /** Throws {@link IllegalArgumentException} for a value that is out of its bounds. */
  public Session {
    requireNonNull(settings);
    requireNonNull(key);
    requireNonNull(accepted);
    if (!ID.matcher(id).matches()) {
      throw new IllegalArgumentException("\"" + Texts.printable(id) + "\" is no session id");
    }
    if (address.getPort() == 0) {
      throw new IllegalArgumentException("Players cannot reach a server on port 0");
    }
    if (players < 0 || players > SessionSettings.MOST_SLOTS) {
      throw new IllegalArgumentException("A session cannot have " + players + " players");
    }
  }

  /** A session whose server takes only its own build, and that has no code. */
  public Session(
      String id,
      SessionSettings settings,
      long schemaHash,
      ServerIdentity key,
      InetSocketAddress address,
      int players,
      boolean started,
      @Nullable Duration ping) {
    this(id, settings, schemaHash, key, address, players, started, ping, AcceptedBuilds.NONE, null);
  }

  /**
   * Whether its server takes the build with this {@code Schema.hash()}, whatever it asks of mods.
   */
  public boolean accepts(long buildHash) {
    return buildHash == schemaHash || accepted.olderHashes().contains(buildHash);
  }

  /** Whether every slot is taken or reserved. */
  public boolean isFull() {
    return players >= settings.slots();
  }

  /** Whether it has started, and takes no players after that. */
  public boolean isLocked() {
    return started && !settings.joinInProgress();
  }

  /** Whether it is neither full nor locked. */
  public boolean isJoinable() {
    return !isFull() && !isLocked();
  }

  /** This session with another number of players. */
  public Session withPlayers(int count) {
    return new Session(
        id, settings, schemaHash, key, address, count, started, ping, accepted, code);
  }

  /** This session with other settings. */
  public Session withSettings(SessionSettings changed) {
    return new Session(
        id, changed, schemaHash, key, address, players, started, ping, accepted, code);
  }

  /** This session after its start. */
  public Session asStarted() {
    return new Session(id, settings, schemaHash, key, address, players, true, ping, accepted, code);
  }

  /** This session with its code. */
  public Session withCode(@Nullable String known) {
    return new Session(
        id, settings, schemaHash, key, address, players, started, ping, accepted, known);
  }

  /** As for any record, but with the address as {@code host:port}, and without the code. */
  @Override
  public String toString() {
    return new StringJoiner(", ", "Session[", "]")
        .add("id=" + id)
        .add("settings=" + settings)
        .add("schemaHash=" + schemaHash)
        .add("key=" + key)
        .add("address=" + PeerText.address(address))
        .add("players=" + players)
        .add("started=" + started)
        .add("ping=" + ping)
        .toString();
  }
}
