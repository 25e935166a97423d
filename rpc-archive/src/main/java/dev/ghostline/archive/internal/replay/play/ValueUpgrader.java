package dev.ghostline.archive.internal.replay.play;

import dev.ghostline.archive.internal.replay.model.ClassLayout;
import dev.ghostline.archive.internal.replay.model.Happening;
import dev.ghostline.archive.internal.replay.model.PartRecord;
import dev.ghostline.internal.bridge.Conversion;
import dev.ghostline.internal.bridge.ValueSink;
import dev.ghostline.internal.bridge.ValueSource;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.state.receive.DirectReceiver;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.world.Errors;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands recorded values to a world, converted where their types have changed since. */
final class ValueUpgrader {
  /** Defaults can make a short value long. */
  private static final int MOST_BYTES = 16 << 20;

  private final Errors errors;
  private final ValueSource source = new ValueSource();
  private final ValueSink sink = new ValueSink();
  private final BitWriter bits = new BitWriter();

  /** Each member is reported once, since it may not fit in any frame. */
  private final Set<String> reported = new HashSet<>();

  ValueUpgrader(Errors errors) {
    this.errors = errors;
  }

  /** With {@code afresh}, the target may have anything; else it has the last frame's value. */
  void set(
      PartRecord part,
      int property,
      ClassBridge bridge,
      DirectReceiver.Target target,
      boolean afresh) {
    ClassBridge.Member member = bridge.properties[property];
    if (member == null) {
      return;
    }
    Conversion conversion = member.conversion();
    if (!part.known.get(property)) {
      target.hide(member.number());
    } else if (conversion == null) {
      copy(part, property, target, member.number(), afresh);
    } else {
      convert(part, property, conversion, bridge.present, target, member.number());
    }
  }

  private static void copy(
      PartRecord part, int property, DirectReceiver.Target target, int number, boolean afresh) {
    switch (part.layout.storageOf(property)) {
      case SLOTS -> target.setSlots(number, part.slots, part.layout.firstSlot(property));
      case BYTES ->
          target.setBytes(number, part.bytesOf(property).bytes, part.bytesOf(property).bits);
      case LIST, KEYED -> {
        if (afresh || !target.isShown(number)) {
          target.setElements(number, part.elementsOf(property));
        } else {
          target.editElements(number, part.collectionOf(property).unseen);
        }
      }
    }
  }

  private void convert(
      PartRecord part,
      int property,
      Conversion conversion,
      ClassLayout present,
      DirectReceiver.Target target,
      int number) {
    ClassLayout layout = part.layout;
    String path = layout.name() + "." + layout.description.properties().get(property).name();
    switch (present.storageOf(number)) {
      case SLOTS -> {
        long[] slots = new long[present.slotCount(number)];
        if (apply(conversion, sourceOf(part, property), sink.intoSlots(slots), path)) {
          target.setSlots(number, slots, 0);
        }
      }
      case BYTES -> {
        Element value = toBits(conversion, sourceOf(part, property), path);
        if (value != null) {
          target.setBytes(number, value.bytes, value.bits);
        }
      }
      case LIST, KEYED ->
          target.setElements(
              number,
              part.elementsOf(property).stream()
                  .map(
                      element ->
                          toBits(conversion, source.overBits(element.bytes, 0, element.bits), path))
                  .filter(Objects::nonNull)
                  .toList());
    }
  }

  private ValueSource sourceOf(PartRecord part, int property) {
    ClassLayout layout = part.layout;
    return layout.storageOf(property) == ClassLayout.Storage.SLOTS
        ? source.overSlots(
            Arrays.copyOfRange(
                part.slots, layout.firstSlot(property), layout.firstSlot(property + 1)))
        : source.overBits(part.bytesOf(property).bytes, 0, part.bytesOf(property).bits);
  }

  /** A call's arguments as today's build has them; null if it cannot take them. */
  byte @Nullable [] argumentsOf(Happening.Call call, @Nullable Conversion conversion) {
    byte[] recorded = call.arguments();
    if (conversion == null) {
      return recorded;
    }
    Element converted =
        toBits(
            conversion,
            source.overBits(recorded, 0, recorded.length * Byte.SIZE),
            call.type().name() + "." + call.description().name());
    return converted == null ? null : converted.bytes;
  }

  private @Nullable Element toBits(Conversion conversion, ValueSource in, String path) {
    bits.clearAndShrink();
    return apply(conversion, in, sink.intoBits(bits, MOST_BYTES), path)
        ? new Element(bits.toByteArray(), bits.bitLength())
        : null;
  }

  private boolean apply(Conversion conversion, ValueSource in, ValueSink out, String path) {
    try {
      conversion.apply(in.stored(Terms.MOST_NESTING), out);
      return true;
    } catch (MalformedException damaged) {
      throw damaged;
    } catch (RuntimeException misfit) {
      if (reported.add(path)) {
        errors.reportLater(
            new IllegalStateException(
                "A replay has a value of "
                    + path
                    + " that today's class cannot take, and leaves it out: "
                    + misfit.getMessage(),
                misfit));
      }
      return false;
    }
  }
}
