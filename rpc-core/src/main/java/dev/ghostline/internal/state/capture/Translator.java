package dev.ghostline.internal.state.capture;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.bridge.ClassMapping;
import dev.ghostline.internal.bridge.Conversion;
import dev.ghostline.internal.bridge.ValueSink;
import dev.ghostline.internal.bridge.ValueSource;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.state.codec.ByteJournal;
import dev.ghostline.internal.state.codec.ElementJournal;
import dev.ghostline.internal.state.codec.Journal;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.state.model.Layouts;
import dev.ghostline.internal.state.model.OlderLayout;
import dev.ghostline.internal.state.model.Stamps;
import dev.ghostline.internal.store.Element;
import dev.ghostline.spi.Property;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a part's captured values as each older build has them. The game's objects are polled once:
 * a translation is made from the captured bits when a viewer first needs it, and from then on
 * follows only the fields that change. A journal whose encoding is the same is shared, not copied.
 */
@SuppressWarnings("deprecation") // Property is deprecated for games.
final class Translator {
  private final Layouts layouts;
  private final BiConsumer<Property, Throwable> onFailure;
  private final ValueSource source = new ValueSource();
  private final ValueSink sink = new ValueSink();
  private final BitWriter bits = new BitWriter();
  private long[] slotsIn = {};
  private long[] slotsOut = {};

  Translator(Layouts layouts, BiConsumer<Property, Throwable> onFailure) {
    this.layouts = layouts;
    this.onFailure = onFailure;
  }

  /** A part as a build has it; null if that lacks its class. */
  @Nullable PartState viewOf(PartState part, PeerBuild build) {
    if (build.isOwn()) {
      return part;
    }
    ClassMapping mapping = build.mappingOf(part.layout.type);
    if (mapping == null || mapping.hasSameState) {
      return mapping == null ? null : part;
    }
    for (PartState view = part.nextTranslation; view != null; view = view.nextTranslation) {
      if (requireNonNull(view.translation).mapping == mapping) {
        return view;
      }
    }
    PartState view = part.addTranslation(layouts.of(part.layout, mapping));
    for (Field field : part.layout.fields) {
      translate(part, field, view, part.changedStampOf(field));
    }
    return view;
  }

  /** Brings every translation of a field that has just changed up to date. */
  void onChanged(PartState part, Field field, long stamp) {
    for (PartState view = part.nextTranslation; view != null; view = view.nextTranslation) {
      translate(part, field, view, stamp);
    }
  }

  private void translate(PartState part, Field field, PartState view, long stamp) {
    OlderLayout older = requireNonNull(view.translation);
    Field target = older.fieldOf(field);
    Conversion conversion = older.conversionOf(field);
    if (target == null || (field.slots() == 0 && stamp == Stamps.NEVER)) {
      return;
    }
    try {
      if (conversion == null) {
        for (int i = 0; i < field.slots(); i++) {
          view.set(target.at() + i, part.valueOf(field.at() + i), stamp);
        }
      } else if (field.storage() == Field.Storage.ELEMENTS) {
        convertElements(conversion, part.journals[field.at()], view.journals[target.at()]);
      } else {
        convertValue(conversion, sourceOf(part, field), view, target, stamp);
      }
    } catch (Throwable marshalerThrew) {
      onFailure.accept(field.property(), marshalerThrew);
    }
  }

  private ValueSource sourceOf(PartState part, Field field) {
    if (field.slots() == 0) {
      ByteJournal journal = (ByteJournal) part.journals[field.at()];
      return source.overBits(journal.bytes(), 0, journal.bitCount());
    }
    slotsIn = slotsIn.length < field.slots() ? new long[field.slots()] : slotsIn;
    for (int i = 0; i < field.slots(); i++) {
      slotsIn[i] = part.valueOf(field.at() + i);
    }
    return source.overSlots(slotsIn);
  }

  /** A record that gained or lost a string has slots in one build, and a journal in the other. */
  private void convertValue(
      Conversion conversion, ValueSource in, PartState view, Field target, long stamp) {
    if (target.slots() > 0) {
      slotsOut = slotsOut.length < target.slots() ? new long[target.slots()] : slotsOut;
      conversion.apply(in, sink.intoSlots(slotsOut));
      for (int i = 0; i < target.slots(); i++) {
        view.set(target.at() + i, slotsOut[i], stamp);
      }
      return;
    }
    conversion.apply(in, intoBits());
    ByteJournal journal = (ByteJournal) view.journals[target.at()];
    if (!journal.holds(bits.array(), bits.bitLength())) {
      // Slots that were always 0 have no stamp, but a journal without one would have no value.
      journal.set(bits.array(), bits.bitLength(), Math.max(stamp, Stamps.NEVER + 1));
    }
  }

  private void convertElements(Conversion conversion, Journal<?> from, Journal<?> to) {
    ((ElementJournal) to)
        .follow(
            (ElementJournal) from,
            element -> {
              conversion.apply(source.overBits(element.bytes, 0, element.bits), intoBits());
              return new Element(bits.toByteArray(), bits.bitLength());
            });
  }

  private ValueSink intoBits() {
    bits.clearAndShrink();
    return sink.intoBits(bits, Integer.MAX_VALUE);
  }
}
