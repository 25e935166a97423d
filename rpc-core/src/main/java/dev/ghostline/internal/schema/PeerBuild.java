package dev.ghostline.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.bridge.CallMapping;
import dev.ghostline.internal.bridge.ClassMapping;
import dev.ghostline.net.ClientBuild;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.RpcMethod;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a server knows of one client's build: which edition it has of the game and of each mod. It
 * only points at mappings that the server made as it was built. Immutable.
 */
public final class PeerBuild {
  /**
   * What {@link #stateOf} answers for a class that the client lacks, and for one that is as ours.
   */
  private static final Object LACKING = new Object();

  private static final Object SAME = new Object();

  private final TypeTable table;

  /** By the server's sets: the client's edition, and the number of its first class there. */
  private final @Nullable Edition[] editions;

  private final int[] firstIds;
  private final List<Boolean> sharedMods;
  private final boolean isOwn;
  private final boolean hasOlderEdition;

  /** {@code shared} is in the client's order, and starts with the game's own. */
  PeerBuild(TypeTable table, List<Edition> shared, List<Boolean> sharedMods, boolean isOwn) {
    this.sharedMods = sharedMods;
    this.table = table;
    this.isOwn = isOwn;
    editions = new Edition[table.sets().size()];
    firstIds = new int[editions.length];
    int next = 0;
    for (Edition edition : shared) {
      editions[edition.set()] = edition;
      firstIds[edition.set()] = next;
      next += edition.mapping().older.classes().size();
    }
    hasOlderEdition =
        shared.stream().anyMatch(edition -> edition.hash() != table.hashOf(edition.set()));
  }

  /** Whether it is exactly the server's, mods and all, so that nothing needs adapting. */
  public boolean isOwn() {
    return isOwn;
  }

  /** Whether the game or a mod is of another version, and not merely a mod lacking on one end. */
  public boolean hasOlderEdition() {
    return hasOlderEdition;
  }

  /** The same for all clients with one version of the game. */
  public long gameHash() {
    return game().hash();
  }

  private Edition game() {
    return requireNonNull(editions[0]);
  }

  public boolean has(NetType<?> type) {
    return isOwn || mappingOf(type) != null;
  }

  /** Null if the client cannot construct that class. */
  public @Nullable ClassMapping mappingOf(NetType<?> type) {
    TypeTable.Position position = table.positionOf(type);
    Edition edition = editions[position.set()];
    ClassMapping mapping = edition == null ? null : edition.mapping().ofPresentClass(position.id());
    return mapping != null && mapping.older.spawnable() ? mapping : null;
  }

  /** Null if the client lacks the class or the call. */
  public @Nullable CallMapping mappingOf(NetType<?> type, RpcMethod method) {
    ClassMapping mapping = mappingOf(type);
    return mapping == null ? null : mapping.ofPresentCall(method.id());
  }

  /** The client's number of a class that it has. */
  public int idOf(NetType<?> type) {
    TypeTable.Position position = table.positionOf(type);
    return firstIds[position.set()]
        + (isOwn ? position.id() : requireNonNull(mappingOf(type)).olderId);
  }

  /** Whether two clients are sent the same bits for the state of a class. */
  public boolean sharesStateWith(PeerBuild other, NetType<?> type) {
    return stateOf(type) == other.stateOf(type);
  }

  private Object stateOf(NetType<?> type) {
    if (isOwn) {
      return SAME;
    }
    ClassMapping mapping = mappingOf(type);
    return mapping == null ? LACKING : mapping.hasSameState ? SAME : mapping;
  }

  /** For each of the client's mods, whether the server has it too. */
  public List<Boolean> sharedMods() {
    return sharedMods;
  }

  public ClientBuild toPublic() {
    Set<String> mods = new HashSet<>();
    for (int set = 1; set < editions.length; set++) {
      if (editions[set] != null) {
        mods.add(table.description().sets().get(set).mod());
      }
    }
    return new ClientBuild(game().version(), gameHash(), gameHash() != table.hash(), mods);
  }
}
