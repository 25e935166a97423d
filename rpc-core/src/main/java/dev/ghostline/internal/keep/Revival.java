package dev.ghostline.internal.keep;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Lifecycle;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Placements;
import dev.ghostline.spi.NetType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One actor of a restore: which of its parts takes which record. */
final class Revival {
  /** A part, and what it is given. */
  record Pair(Part part, PartRecord record) {}

  final Entity entity;
  final ActorRecord record;

  /** Whether the restore constructed it, and so must bring it into the world. */
  final boolean isNew;

  final List<Pair> pairs = new ArrayList<>(2);
  private final List<Part> added = new ArrayList<>(0);
  private final List<Part> removed = new ArrayList<>(0);

  /** Constructs the components that the entity lacks, and changes nothing. */
  Revival(Shelf shelf, Entity entity, ActorRecord record, boolean isNew) {
    this.entity = entity;
    this.record = record;
    this.isNew = isNew;
    pairs.add(new Pair(entity.root, record.root()));
    if (record.parts().size() > 1) {
      pairComponents(shelf);
    }
  }

  /**
   * A built-in component is known by its class and its ordinal. Any other record takes the first
   * one of its class that is left, so that a patch may move a component into or out of the
   * constructor.
   */
  private void pairComponents(Shelf shelf) {
    Map<NetType<?>, Set<Part>> free = new HashMap<>();
    Map<String, Part> builtIn = new HashMap<>();
    for (Part part = entity.root.next(); part != null; part = part.next()) {
      free.computeIfAbsent(part.type(), unused -> new LinkedHashSet<>()).add(part);
      if (part.isBuiltIn()) {
        builtIn.put(Placements.keyOf(part), part);
      }
    }
    List<PartRecord> components = record.parts().subList(1, record.parts().size());
    @Nullable Part[] found = new Part[components.size()];
    for (int i = 0; i < found.length; i++) {
      PartRecord each = components.get(i);
      Part part =
          each.slot() == PartRecord.ADDED
              ? null
              : builtIn.remove(each.type().name() + "#" + each.ordinal());
      if (part != null) {
        requireNonNull(free.get(part.type())).remove(part);
        found[i] = part;
      }
    }
    for (int i = 0; i < found.length; i++) {
      PartRecord each = components.get(i);
      Part part = found[i];
      if (!each.isRemoved()) {
        NetType<?> type = shelf.classOf(each).type;
        pairs.add(
            new Pair(
                part != null ? part : takeOrConstruct(type, free.getOrDefault(type, Set.of())),
                each));
      } else if (part != null) {
        removed.add(part);
      }
    }
    if (!added.isEmpty() && !entity.isLocal()) {
      Stream<Part> counted =
          isNew ? Stream.concat(entity.parts().stream(), added.stream()) : added.stream();
      shelf
          .scene
          .lifecycle()
          .checkReplicable(entity, counted.<NetType<?>>map(Part::type).collect(Backports.toList()));
    }
  }

  private Part takeOrConstruct(NetType<?> type, Set<Part> free) {
    if (free.isEmpty()) {
      added.add(Part.construct(type));
      return added.get(added.size() - 1);
    }
    Part first = free.iterator().next();
    free.remove(first);
    return first;
  }

  /** Once the entity is in the world. */
  void restructure(Lifecycle lifecycle) {
    removed.forEach(lifecycle::endComponent);
    if (!entity.root.isEnding()) {
      added.forEach(part -> lifecycle.addRestored(entity, part));
    }
  }
}
