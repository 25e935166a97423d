package dev.ghostline.internal.schema;

import dev.ghostline.internal.bridge.Bridge;
import dev.ghostline.internal.bridge.ClassMapping;
import dev.ghostline.internal.bridge.SetMapping;
import dev.ghostline.internal.description.Description;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.util.Lists;
import dev.ghostline.spi.GeneratedTypes;
import dev.ghostline.spi.NetType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The builds that a server accepts. Every mapping is made here, from the descriptions that the game
 * named; a login only looks hashes up. Immutable.
 */
public final class BuildCatalog {
  public static final int MOST_DESCRIPTIONS = 64;

  private final TypeTable table;
  private final Map<Long, Edition> byHash = new LinkedHashMap<>();
  private final List<Integer> requiredSets = new ArrayList<>();
  private final String refusalMessage;
  private final PeerBuild own;

  /** Throws {@link IllegalArgumentException} if a build could not play, and names each cause. */
  public BuildCatalog(
      TypeTable table,
      List<Description> older,
      Set<String> requiredMods,
      NetType<?> controller,
      String refusalMessage) {
    this.table = table;
    this.refusalMessage = refusalMessage;
    Description present = table.description();
    present.sets().forEach(set -> add(SetMapping.identity(set), present.version()));
    own = new PeerBuild(table, List.copyOf(byHash.values()), List.of(), /* isOwn= */ true);
    requiredMods.forEach(mod -> requiredSets.add(indexOf(mod)));
    TypeTable.Position home = table.positionOf(controller);
    if (home.set() > 0 && !requiredSets.contains(home.set())) {
      String mod = present.sets().get(home.set()).mod();
      throw new IllegalArgumentException(
          "Every client needs the controller "
              + GeneratedTypes.factsOf(controller).name()
              + ", which is in a mod: add requireMod(\""
              + mod
              + "\")");
    }
    for (int i = 0; i < older.size(); i++) {
      Bridge bridge = Bridge.between(older.get(i), present);
      List<String> problems = new ArrayList<>(bridge.problems());
      for (SetMapping set : bridge.sets()) {
        if (indexOf(set.older.mod()) == home.set()) {
          ClassMapping mapping = set.ofPresentClass(home.id());
          if (mapping == null || !mapping.older.spawnable()) {
            problems.add(
                GeneratedTypes.factsOf(controller).name()
                    + " is the controller, which the older build lacks");
          }
        }
        add(set, bridge.olderVersion());
      }
      if (!problems.isEmpty()) {
        throw new IllegalArgumentException(
            "This server cannot accept the build "
                + (bridge.olderVersion().isEmpty()
                    ? "of description " + (i + 1)
                    : bridge.olderVersion())
                + ":\n  "
                + String.join("\n  ", problems));
      }
    }
  }

  private void add(SetMapping mapping, String version) {
    long hash = mapping.older.hash(Wire.VERSION);
    byHash.putIfAbsent(hash, new Edition(indexOf(mapping.older.mod()), hash, version, mapping));
  }

  private int indexOf(String mod) {
    return Lists.indexOf(table.description().sets(), set -> set.mod().equals(mod));
  }

  public PeerBuild own() {
    return own;
  }

  /** Whether a client's secrets are worth sending even if the game's classes differ from ours. */
  public boolean hasChoice() {
    return byHash.size() > 1;
  }

  /** The hashes of the game's older editions. */
  public Set<Long> olderHashes() {
    Set<Long> hashes = hashesOf(0);
    hashes.remove(table.hash());
    return hashes;
  }

  /** For each required mod, the hashes of its editions. */
  public List<Set<Long>> requiredHashes() {
    return requiredSets.stream().map(this::hashesOf).collect(Backports.toList());
  }

  private Set<Long> hashesOf(int set) {
    return byHash.values().stream()
        .filter(edition -> edition.set() == set)
        .map(Edition::hash)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** Null if the client must be turned away. A mod of an unknown version counts as lacking. */
  public @Nullable PeerBuild find(BuildOffer offer) {
    Edition game = gameOf(offer);
    if (game == null || !lackingMods(offer).isEmpty()) {
      return null;
    }
    List<Edition> shared = new ArrayList<>(List.of(game));
    for (long hash : offer.modHashes()) {
      Edition mod = byHash.get(hash);
      if (mod != null) {
        MalformedException.check(
            mod.set() > shared.get(shared.size() - 1).set(), "a login's mods are out of order");
        shared.add(mod);
      }
    }
    List<Boolean> sharedMods =
        offer.modHashes().stream().map(byHash::containsKey).collect(Backports.toList());
    return new PeerBuild(table, shared, sharedMods, /* isOwn= */ false);
  }

  private @Nullable Edition gameOf(BuildOffer offer) {
    Edition edition = byHash.get(offer.gameHash());
    return edition == null || edition.set() != 0 ? null : edition;
  }

  private List<String> lackingMods(BuildOffer offer) {
    BitSet offered = new BitSet();
    offer.modHashes().stream()
        .map(byHash::get)
        .filter(Objects::nonNull)
        .forEach(mod -> offered.set(mod.set()));
    return requiredSets.stream()
        .filter(set -> !offered.get(set))
        .map(set -> table.description().sets().get(set).mod())
        .collect(Backports.toList());
  }

  /** What to tell a client for which {@link #find} has nothing. */
  public Manifest manifestFor(BuildOffer offer) {
    return new Manifest(
        refusalMessage,
        table.description().version(),
        lackingMods(offer),
        gameOf(offer) == null ? table.classHashes() : Map.of());
  }
}
