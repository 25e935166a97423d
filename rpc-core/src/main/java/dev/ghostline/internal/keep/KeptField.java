package dev.ghostline.internal.keep;

import static java.util.Objects.requireNonNull;

import dev.ghostline.collection.NetBytes;
import dev.ghostline.internal.description.PropertyDescription;
import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.store.ByteStore;
import dev.ghostline.internal.store.Stored;
import dev.ghostline.spi.Codec;
import dev.ghostline.spi.Held;
import dev.ghostline.spi.NetObject;
import dev.ghostline.spi.Property;
import java.util.Collection;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One member of a class that is kept, with the ways to take its value and to give it back. */
final class KeptField {
  final Property property;
  private final Codec<?> codec;
  private final @Nullable Codec<?> keyCodec;
  private final boolean isCollection;
  private final boolean leavesOutNull;

  /** Whether a record in it holds a reference, and so may refuse a null in its place. */
  final boolean hasReferenceInRecord;

  KeptField(Property property, Codec<?> codec, PropertyDescription description) {
    this.property = property;
    this.codec = codec;
    keyCodec = property.keyCodec();
    isCollection = property.kind() == Property.Kind.COLLECTION;
    leavesOutNull =
        !description.collection().equals("NetList")
            && description.parts().get(0) instanceof ValueType.Reference reference
            && !reference.nullable();
    hasReferenceInRecord =
        property.mayNameActors() && description.parts().stream().anyMatch(KeptField::hasRecord);
  }

  private static boolean hasRecord(ValueType type) {
    return type instanceof ValueType.Struct || type.parts().stream().anyMatch(KeptField::hasRecord);
  }

  /** Whether its type is a type argument, which only its holder's stubs have a codec for. */
  private boolean isTypeArgument() {
    return codec != property.codec();
  }

  private @Nullable Object valueIn(NetObject holder) {
    Held held = new Held();
    property.save(holder, held);
    return held.object;
  }

  void write(NetObject holder, ExactWriter out) {
    if (isCollection) {
      writeCollection(requireNonNull(valueIn(holder), "it is null"), out);
    } else if (isTypeArgument()) {
      codec.writeObject(valueIn(holder), out);
    } else {
      property.write(holder, out);
    }
  }

  private void writeCollection(Object collection, ExactWriter out) {
    if (collection instanceof NetBytes bytes) {
      out.writeInt(bytes.length());
      out.putBytes(((ByteStore) Stored.storeOf(bytes)).bytes);
    } else if (keyCodec != null && collection instanceof Map<?, ?> map) {
      out.writeInt(checked(map.size()));
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        keyCodec.writeObject(entry.getKey(), out);
        codec.writeObject(entry.getValue(), out);
      }
    } else {
      Collection<?> elements = (Collection<?>) collection;
      out.writeInt(checked(elements.size()));
      for (Object element : elements) {
        codec.writeObject(element, out);
      }
    }
  }

  private int checked(int size) {
    if (size < 0 || size > property.maxLength()) {
      throw new IllegalArgumentException(
          "its " + size + " elements are over its @MaxLength of " + property.maxLength());
    }
    return size;
  }

  /** Reads a value and changes nothing. It throws if {@link #assign} would. */
  void rehearse(@Nullable NetObject holder, ExactReader in) {
    if (property.isBytes()) {
      int length = in.readInt();
      in.bytes.skip(length * Byte.SIZE);
      int own = holder == null ? length : ((NetBytes) requireNonNull(valueIn(holder))).length();
      if (own != length) {
        throw new IllegalArgumentException("it has " + own + " bytes, and the save " + length);
      }
    } else if (isCollection) {
      readElements(in, (key, value) -> {});
    } else {
      codec.read(in);
    }
  }

  @SuppressWarnings("unchecked") // The codecs make what the collection holds.
  void assign(NetObject holder, ExactReader in) {
    Object collection = isCollection ? valueIn(holder) : null;
    if (collection instanceof NetBytes bytes) {
      byte[] saved = in.takeBytes(in.readInt());
      bytes.set(0, saved, 0, saved.length);
    } else if (collection instanceof Map<?, ?> map) {
      map.clear();
      readElements(in, ((Map<@Nullable Object, @Nullable Object>) map)::put);
    } else if (collection instanceof Collection<?> elements) {
      elements.clear();
      readElements(in, (key, value) -> ((Collection<@Nullable Object>) elements).add(value));
    } else if (isTypeArgument()) {
      Held held = new Held();
      held.object = codec.read(in);
      property.restore(holder, held);
    } else {
      property.read(holder, in);
    }
  }

  /** Leaves out a key or a set's element that names an actor which is not there. */
  private void readElements(ExactReader in, BiConsumer<@Nullable Object, @Nullable Object> taker) {
    for (int left = checked(in.readInt()); left > 0; left--) {
      Object first = (keyCodec == null ? codec : keyCodec).read(in);
      Object value = keyCodec == null ? first : codec.read(in);
      if (first != null || !leavesOutNull) {
        taker.accept(first, value);
      }
    }
  }
}
