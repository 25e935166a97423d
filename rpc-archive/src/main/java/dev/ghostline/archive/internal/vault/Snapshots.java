package dev.ghostline.archive.internal.vault;

import dev.ghostline.archive.internal.save.Custody;
import dev.ghostline.archive.internal.save.Save;
import dev.ghostline.archive.storage.SaveInfo;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.keep.ActorRecord;
import dev.ghostline.internal.keep.Capture;
import dev.ghostline.internal.keep.Shelf;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Placements;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Captures a world, or a player's things, as a save. Game thread. */
final class Snapshots {
  private final Shelf shelf;
  private final Scene scene;
  private final Map<String, String> mods = new HashMap<>();

  Snapshots(Shelf shelf) {
    this.shelf = shelf;
    scene = shelf.scene;
    scene
        .types()
        .description()
        .sets()
        .forEach(set -> set.classes().forEach(type -> mods.put(type.name(), set.mod())));
  }

  /** A player's controller, and then their own saved actors in the order of spawning. */
  static List<Entity> thingsOf(Player player) {
    Stream<Entity> own =
        Shelf.reachOf(player.controller()).stream()
            .filter(entity -> Shelf.isSaved(entity) && !Shelf.staysInWorld(entity));
    return Stream.concat(
            Stream.of(player.controller()), own.sorted(Comparator.comparingLong(Entity::order)))
        .toList();
  }

  Save ofWorld(Set<Entity> ofPlayers, List<Save> players, int revision) {
    Predicate<Entity> isWorlds =
        entity ->
            Shelf.isSaved(entity)
                && (entity.owningPlayer() == null
                    || !(entity.isController() || ofPlayers.contains(entity)));
    Capture capture = new Capture(shelf, isWorlds);
    scene.inSpawnOrder.forEach(
        entity -> {
          if (isWorlds.test(entity)) {
            capture.add(entity);
          }
        });
    shelf.addUnloadedTo(capture);
    List<String> gone =
        scene.placements().gone().stream()
            .filter(Placements.Gone::isSaved)
            .map(Placements.Gone::name)
            .toList();
    return new Save(
        info(), revision, capture.finish().classes, mods, capture.chunks, gone, players, "", null);
  }

  Save ofPlayer(
      List<Entity> things,
      String identity,
      Custody custody,
      int revision,
      @Nullable Consumer<String> onLeftOut) {
    Capture capture = new Capture(shelf, new HashSet<>(things)::contains);
    if (onLeftOut == null) {
      things.forEach(capture::add);
    } else {
      capture.salvage(things, onLeftOut);
    }
    long bytes = capture.finish().chunks.stream().mapToLong(chunk -> chunk.length).sum();
    if (bytes > ActorRecord.MOST_BYTES) {
      throw new IllegalArgumentException(
          "the things of "
              + PeerText.escape(identity)
              + " have "
              + bytes
              + " bytes, over the limit of "
              + ActorRecord.MOST_BYTES);
    }
    return new Save(
        info(),
        revision,
        capture.classes,
        mods,
        capture.chunks,
        List.of(),
        List.of(),
        identity,
        custody);
  }

  private SaveInfo info() {
    return new SaveInfo(
        (double) scene.serverMicros / 1e6,
        Instant.ofEpochMilli(System.currentTimeMillis()),
        scene.itinerary().level().name,
        scene.types().description().version());
  }
}
