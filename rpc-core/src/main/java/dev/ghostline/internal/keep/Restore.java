package dev.ghostline.internal.keep;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Lifecycle;
import dev.ghostline.internal.world.Ownership;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Placements;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.NetType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Brings records back into a world, in three steps. {@link #rehearse} constructs the actors and
 * decodes every value, and if it throws, the world is as it was. {@link #link} enters them, with
 * their values, references and owners. Only {@link #begin} runs their hooks.
 */
public final class Restore {
  private final Shelf shelf;
  private final Scene scene;
  private final Resolver resolver;
  private final ExactReader reader;
  private final @Nullable Origin origin;
  private final List<Revival> revivals = new ArrayList<>();

  /** Those of placed actors that are not loaded. */
  private final List<ActorRecord> shelved = new ArrayList<>();

  private final List<Entity> newlyOwned = new ArrayList<>();
  private @Nullable Entity controller;

  /**
   * An empty restore.
   *
   * @param origin what the game is told of the save; null if the records come from none
   * @param isSameLevel whether the names of placed actors mean what they meant then
   */
  public Restore(Shelf shelf, @Nullable Origin origin, boolean isSameLevel) {
    this.shelf = shelf;
    this.origin = origin;
    scene = shelf.scene;
    resolver = new Resolver(shelf, isSameLevel);
    reader = new ExactReader(resolver::resolve);
  }

  /**
   * Takes records whose classes are today's.
   *
   * @param player the controller, if these are a player's things. It need not be in the world yet.
   * @throws IllegalArgumentException with the name of what cannot be restored
   */
  public void rehearse(List<ActorRecord> records, @Nullable Entity player) {
    controller = player;
    for (ActorRecord record : records) {
      try {
        construct(record);
      } catch (RuntimeException e) {
        throw new IllegalArgumentException(
            record.root().type().name() + " cannot be restored: " + Shelf.causeOf(e), e);
      }
    }
    for (Revival revival : revivals) {
      revival.pairs.forEach(pair -> rehearse(pair.record(), pair.part()));
    }
    for (ActorRecord record : shelved) {
      record.parts().forEach(part -> rehearse(part, null));
    }
  }

  private void construct(ActorRecord record) {
    NetType<?> type = shelf.classOf(record.root()).type;
    String name = record.placedName();
    if (record.is(ActorRecord.CONTROLLER)) {
      add(requireNonNull(controller), record, false);
    } else if (name == null) {
      add(scene.lifecycle().constructActor(type, record.is(ActorRecord.LOCAL)), record, true);
    } else {
      Part loaded = scene.find(scene.placements().idOf(name, Placements.ACTOR_PART));
      if (loaded == null) {
        shelved.add(record);
      } else {
        add(loaded.entity(), record, false);
      }
    }
  }

  /** Has a record go into an entity. */
  void add(Entity entity, ActorRecord record, boolean isNew) {
    if (entity.root.type() != shelf.classOf(record.root()).type) {
      throw new IllegalArgumentException(
          (entity.isPlaced() ? "\"" + entity.placedName() + "\"" : "the controller")
              + " is a "
              + entity.root.type().javaClass().getName()
              + " now");
    }
    Revival revival = new Revival(shelf, entity, record, isNew);
    revivals.add(revival);
    for (Revival.Pair pair : revival.pairs) {
      long savedId = pair.record().savedId();
      if (savedId != 0 && resolver.restored.put(savedId, pair.part()) != null) {
        throw new IllegalArgumentException("it is there twice");
      }
    }
  }

  private void rehearse(PartRecord record, @Nullable Part part) {
    KeptField[] fields = startReading(record);
    for (int i = 0; i < fields.length; i++) {
      try {
        if (record.has(i)) {
          fields[i].rehearse(part == null ? null : part.instance, reader);
        }
      } catch (RuntimeException e) {
        throw failure(record, i, e);
      }
    }
  }

  private KeptField[] startReading(PartRecord record) {
    int head = PartRecord.headBytes(record.type());
    reader.over(record.values(), head, record.values().length - head);
    return shelf.classOf(record).fields;
  }

  private static IllegalArgumentException failure(PartRecord record, int member, Throwable cause) {
    return new IllegalArgumentException(
        record.type().name()
            + "."
            + record.type().properties().get(member).name()
            + " cannot be restored: "
            + Shelf.causeOf(cause),
        cause);
  }

  /**
   * The controller, if any, has entered the world by now, and is announced here. What the game's
   * code throws is reported. It goes on if that closes the server, since the closing save must find
   * everything in its place.
   */
  public void link() {
    scene.lifecycle().whileLinking(this::linkAll);
  }

  private @Nullable Origin originOf(ActorRecord record) {
    return record.origin() != null ? record.origin() : origin;
  }

  private void linkAll() {
    Lifecycle lifecycle = scene.lifecycle();
    if (controller != null) {
      lifecycle.announce(controller);
    }
    for (Revival revival : revivals) {
      if (revival.isNew) {
        lifecycle.enter(revival.entity);
      }
      if (originOf(revival.record) != null) {
        revival.entity.keeping().origin = originOf(revival.record);
      }
      revival.restructure(lifecycle);
      revival.pairs.forEach(pair -> shelf.adoptSavedId(pair.part(), pair.record().savedId()));
    }
    revivals.stream()
        .filter(revival -> revival.isNew)
        .forEach(revival -> lifecycle.announce(revival.entity));
    forEachLiving(revival -> revival.record.settings().applyTo(revival.entity.exposure));
    forEachLiving(revival -> revival.pairs.forEach(this::assign));
    if (!scene.isClient()) {
      forEachLiving(this::linkOwner);
    }
    resolver.commit();
    shelved.forEach(record -> shelf.shelve(record.withOrigin(originOf(record))));
  }

  private void forEachLiving(Consumer<Revival> step) {
    for (Revival revival : revivals) {
      if (!revival.entity.root.isEnding()) {
        scene.guarded(() -> step.accept(revival));
      }
    }
  }

  private void assign(Revival.Pair pair) {
    PartRecord record = pair.record();
    KeptField[] fields = startReading(record);
    for (int i = 0; i < fields.length; i++) {
      int before = reader.bytes.remaining();
      try {
        if (record.has(i)) {
          fields[i].assign(pair.part().instance, reader);
        }
      } catch (RuntimeException e) {
        scene.errors().report(failure(record, i, e));
        // A setter or a collection threw. Decoding alone finds where the next value begins.
        reader.over(record.values(), 0, record.values().length).bytes.setRemaining(before);
        fields[i].rehearse(null, reader);
      }
    }
  }

  private void linkOwner(Revival revival) {
    Entity entity = revival.entity;
    ActorRecord record = revival.record;
    if (!revival.isNew) {
      entity.exposure.force();
    }
    if (entity == controller) {
      return;
    }
    Target target = record.owner();
    // What an actor owned that was not saved is still its player's, wherever that actor is now.
    Part found =
        target == null || (controller != null && !resolver.isRestored(target))
            ? null
            : resolver.resolve(target);
    Entity owner = found == null || found.isEnding() ? controller : found.entity();
    boolean isPossessed = record.is(ActorRecord.POSSESSED) && owner != null && owner == controller;
    newlyOwned.addAll(Ownership.restore(entity, owner, isPossessed));
    if (owner == null && found != null && target instanceof Target.Placed placed) {
      shelf.awaitOwner(entity, placed);
    }
    if (record.is(ActorRecord.AUTONOMOUS)) {
      Ownership.setAutonomous(entity, true);
    }
    if (record.is(ActorRecord.ENDS_WITH_OWNER)) {
      Ownership.endWithOwner(entity);
    }
  }

  /** Runs the hooks, in the order in which the actors were spawned. */
  public void begin() {
    newlyOwned.removeIf(entity -> !entity.root.hasBegun());
    Ownership.runHooks(newlyOwned);
    forEachLiving(revival -> scene.lifecycle().begin(revival.entity));
    forEachLiving(
        revival -> {
          Origin save = originOf(revival.record);
          if (save != null) {
            revival
                .entity
                .parts()
                .forEach(part -> scene.guarded(() -> shelf.onRestored.accept(part, save)));
          }
        });
    revivals.stream()
        .map(revival -> revival.entity)
        .filter(entity -> !entity.root.isEnding() && KeptSettings.isStillHidden(entity.exposure))
        .findFirst()
        .ifPresent(
            entity ->
                scene
                    .errors()
                    .report(
                        new IllegalStateException(
                            entity
                                + " had a relevancy rule, or a group that is no String, and neither"
                                + " can be kept. Only its owner sees it until it gets one again, as"
                                + " in its beginPlay")));
  }
}
