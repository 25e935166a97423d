package dev.ghostline.internal.state.receive;

import dev.ghostline.internal.state.capture.ValueEncoder;
import dev.ghostline.internal.state.codec.ByteCopy;
import dev.ghostline.internal.state.codec.ElementCopy;
import dev.ghostline.internal.state.codec.JournalCopy;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.state.model.Layouts;
import dev.ghostline.internal.store.ByteStore;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.store.Store;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.Held;
import dev.ghostline.spi.Property;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes and ends the {@link PartBinding} of each of a client's actors and components. */
@SuppressWarnings("deprecation") // The stubs' types are deprecated for games.
final class Bindings {
  private final Map<Part, PartBinding> byPart = new LinkedHashMap<>();
  private final Scene scene;
  private final Layouts layouts;
  private final ValueEncoder encoder;
  private final StateReader reader;
  private final ChangeBatch batch;

  Bindings(
      Scene scene, Layouts layouts, ValueEncoder encoder, StateReader reader, ChangeBatch batch) {
    this.scene = scene;
    this.layouts = layouts;
    this.encoder = encoder;
    this.reader = reader;
    this.batch = batch;
  }

  /** At first use, it keeps the constructor's values that may be needed again. */
  PartBinding of(Part part) {
    PartBinding binding = byPart.get(part);
    if (binding == null) {
      binding = new PartBinding(part, layouts.of(part.type()), batch);
      binding.received.binding = binding;
      byPart.put(part, binding);
      for (PartBinding.Member member : binding.members) {
        scene.guarded(() -> keepOriginal(member));
      }
    }
    return binding;
  }

  private void keepOriginal(PartBinding.Member member) {
    Property property = member.field.property();
    Part part = member.owner().part;
    if (property.kind() == Property.Kind.COLLECTION) {
      member.mirror = mirrorOf(member, encoder.storeOf(member.field, part));
    } else if (member.field.isConditional() && property.kind() == Property.Kind.IN_PLACE) {
      member.encodedOriginal = new Encoded().take(encoder, member.field, part);
    } else if (member.field.isConditional()) {
      member.original = new Held();
      property.save(part.instance, member.original);
    }
  }

  private Mirror mirrorOf(PartBinding.Member member, Store store) {
    JournalCopy copy = member.owner().received.journals[member.field.at()];
    if (store instanceof ByteStore bytes) {
      return new BytesMirror(member, bytes, (ByteCopy) copy, scene.errors());
    }
    EntryStore entries = (EntryStore) store;
    List<Element> original = new ArrayList<>(entries.size());
    for (int i = 0; i < entries.size(); i++) {
      original.add(encoder.encode(entries.get(i), entries, member.field.property()));
    }
    return new CollectionMirror(
        member, entries, (ElementCopy) copy, original, reader, scene.errors());
  }

  /** Follows the references that a level put in a placed part, which the server will never send. */
  void followReferences(Part part) {
    for (PartBinding.Member member : of(part).members) {
      Property property = member.field.property();
      if (member.mirror != null && property.mayNameActors()) {
        scene.guarded(member.mirror::followReferences);
      } else if (property.mayNameActors() && takeAsReceived(member)) {
        member.shown = true;
        scene.guarded(
            () -> property.codec().read(reader.over(member.field, member.owner().received)));
        reader.references.assign(member);
      }
    }
  }

  /** The game may have put anything in its own copy of a field, even what cannot be sent. */
  private boolean takeAsReceived(PartBinding.Member member) {
    Field field = member.field;
    ReceivedPart received = member.owner().received;
    try {
      Encoded value = new Encoded().take(encoder, field, member.owner().part);
      if (field.slots() > 0) {
        System.arraycopy(value.slots, 0, received.slots, field.at(), field.slots());
      } else {
        ((ByteCopy) received.journals[field.at()]).set(value.bytes, value.bits);
      }
      return true;
    } catch (Throwable unsendable) {
      return false;
    }
  }

  /** Binds the parts that the game has placed so far anew, because their layouts have changed. */
  void renew() {
    for (Part part : List.copyOf(byPart.keySet())) {
      unbind(part);
      followReferences(part);
    }
  }

  /** Lets go of a part that leaves, and has the references to it from elsewhere read again. */
  void release(Part part) {
    unbind(part);
    reader.references.onLeft(part.id());
  }

  private void unbind(Part part) {
    PartBinding binding = byPart.remove(part);
    if (binding != null) {
      binding.received.binding = null;
      for (PartBinding.Member member : binding.members) {
        reader.references.release(member);
        member.stale = false;
        member.postponed = false;
        if (member.mirror != null) {
          member.mirror.release();
        }
      }
    }
  }
}
