package dev.ghostline.internal.state.receive;

import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.state.codec.ByteCopy;
import dev.ghostline.internal.state.codec.ElementCopy;
import dev.ghostline.internal.state.codec.ElementEdit;
import dev.ghostline.internal.state.model.Audiences;
import dev.ghostline.internal.state.model.Dialect;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.NetType;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a client's actors from values that came by no wire, as those of a replay. The game's hooks
 * run as they do for a packet.
 */
@SuppressWarnings("deprecation") // NetType is deprecated for games.
public final class DirectReceiver {
  /** An actor or component, as its source describes it. */
  public record NewPart(long id, NetType<?> type, boolean isDefault, int ordinal) {}

  /** Takes the values of one part, each by the number of its property. */
  public static final class Target {
    private final ReceivedPart part;
    private final int serial;

    /** The collections that have been set, and not hidden since. */
    private final BitSet shown = new BitSet(0);

    private Target(ReceivedPart part, int serial) {
      this.part = part;
      this.serial = serial;
    }

    public void setSlots(int property, long[] slots, int from) {
      Field field = part.layout.fields[property];
      boolean changed = false;
      for (int i = 0; i < field.slots(); i++) {
        changed |= part.slots[field.at() + i] != slots[from + i];
        part.slots[field.at() + i] = slots[from + i];
      }
      part.take(field, changed);
    }

    /** Keeps the array, and never writes to it. */
    public void setBytes(int property, byte[] bytes, int bits) {
      Field field = part.layout.fields[property];
      ByteCopy copy = (ByteCopy) part.journals[field.at()];
      boolean changed = copy.bits() != bits || !Arrays.equals(copy.bytes(), bytes);
      copy.set(bytes, bits);
      part.take(field, changed);
    }

    public void setElements(int property, List<Element> elements) {
      Field field = part.layout.fields[property];
      ElementCopy copy = (ElementCopy) part.journals[field.at()];
      copy.become(elements);
      shown.set(property);
      part.take(field, !copy.unseen.isEmpty());
    }

    /**
     * The collection must be as it was last set or edited, which it is while it {@link #isShown}.
     */
    public void editElements(int property, List<ElementEdit> edits) {
      Field field = part.layout.fields[property];
      ElementCopy copy = (ElementCopy) part.journals[field.at()];
      for (int i = 0; i < edits.size(); i++) {
        ElementEdit edit = edits.get(i);
        Element element = edit.element();
        copy.make(
            new ElementEdit(
                edit.kind(), edit.index(), element == null ? null : element.unlisted()));
      }
      part.take(field, !edits.isEmpty());
    }

    public boolean isShown(int property) {
      return shown.get(property);
    }

    public void hide(int property) {
      shown.clear(property);
      part.hide(part.layout.fields[property]);
    }
  }

  private final Scene scene;
  private final ActorBuilder actors;
  private final Long2ObjectOpenHashMap<Replica> replicas = new Long2ObjectOpenHashMap<>();

  /** The receiver must get nothing from any other source. */
  public DirectReceiver(Scene scene, Receiver receiver) {
    this.scene = scene;
    actors = receiver.actors;
    // Nothing says that the source had this build, or this level.
    receiver.adopt(new Dialect(/* isAdapted= */ true, List.of(), Set.of(), Map.of()));
  }

  /** Spawns an actor, which is the first of the parts; or adds components to one. */
  public List<Target> add(long id, Standing standing, long micros, List<NewPart> parts) {
    boolean first = !replicas.containsKey(id);
    Replica replica = replicas.computeIfAbsent(id, unused -> new Replica());
    List<Anchor.Listed> listed = new ArrayList<>(parts.size());
    for (NewPart part : parts) {
      listed.add(
          new Anchor.Listed(
              replica.highestSerial + 1 + listed.size(),
              part.type,
              /* packed= */ false,
              part.isDefault,
              part.ordinal,
              part.id,
              Audiences.EVERYONE));
    }
    if (first && scene.hooks().isController(parts.get(0).type)) {
      actors.expectController(id);
    }
    restructure(id, replica, anchor(standing, first, List.of(), listed));
    if (first && replica.entity != null) {
      arrive(replica.entity, micros);
    }
    List<Target> targets = new ArrayList<>(parts.size());
    listed.forEach(
        each -> targets.add(new Target(replica.bySerial.get(each.serial()), each.serial())));
    return targets;
  }

  /** A placed actor outlives a seek. Each of its parts must hear of an update, changed or not. */
  private void arrive(Entity entity, long micros) {
    entity.updateMicros = micros;
    if (entity.arrivals++ > 0) {
      actors.refresh(entity);
    }
  }

  public void removeComponent(long actorId, Target component) {
    Replica replica = replicas.get(actorId);
    Standing standing = replica.standing == null ? Standing.NONE : replica.standing;
    restructure(actorId, replica, anchor(standing, false, List.of(component.serial), List.of()));
  }

  private static Anchor anchor(
      Standing standing, boolean first, List<Integer> removed, List<Anchor.Listed> parts) {
    return new Anchor(standing, 0, 0, first, Anchor.NO_ROW, 0, removed, parts);
  }

  private void restructure(long id, Replica replica, Anchor anchor) {
    actors.restructure(replica, anchor, id, actors.unlessSuperseded(find(id), anchor));
  }

  private @Nullable Entity find(long id) {
    Part part = scene.find(id);
    MalformedException.check(
        part == null || part.serial() == 0, "a component is named as an actor");
    return part == null ? null : part.entity();
  }

  /** Takes an actor's standing, and the time that its values are from. */
  public void update(long id, Standing standing, long micros) {
    Replica replica = replicas.get(id);
    if (!standing.equals(replica.standing)) {
      actors.adopt(replica, standing);
    }
    replica.onShown(0, micros);
  }

  /** Ends an actor, as of a server time. It may be a placed one that was never added. */
  public void despawn(long id, Ending ending, long micros) {
    Entity entity = find(id);
    forget(id);
    if (entity != null) {
      entity.confirmedMicros = micros;
    }
    actors.releaseController(id);
    actors.despawn(id, entity, ending);
  }

  public boolean isSent(Entity entity) {
    return replicas.containsKey(entity.id());
  }

  /** Leaves a placed actor as it is, so that it can be added again. */
  public void forget(long id) {
    replicas.remove(id);
  }
}
