package dev.ghostline.spi;

import dev.ghostline.internal.description.NumberKind;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Quantizer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The codecs that generated code puts together. Any thread.
 *
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public final class Codecs {
  /** For a {@code maxLength} parameter, where there is no {@code @MaxLength}. */
  public static final int NO_MAX_LENGTH = -1;

  /** One bit. */
  public static final Codec<Boolean> BOOLEAN =
      new ScalarCodec<>(
          NumberKind.BOOLEAN, null, WireWriter::writeBoolean, WireReader::readBoolean);

  /** Eight bits. */
  public static final Codec<Byte> BYTE =
      new ScalarCodec<>(NumberKind.BYTE, null, WireWriter::writeByte, WireReader::readByte);

  /** Sixteen bits. */
  public static final Codec<Short> SHORT =
      new ScalarCodec<>(NumberKind.SHORT, null, WireWriter::writeShort, WireReader::readShort);

  /** Sixteen bits. */
  public static final Codec<Character> CHAR =
      new ScalarCodec<>(NumberKind.CHAR, null, WireWriter::writeChar, WireReader::readChar);

  /** As many bytes as the value needs. */
  public static final Codec<Integer> INT =
      new ScalarCodec<>(NumberKind.INT, null, WireWriter::writeInt, WireReader::readInt);

  /** As many bytes as the value needs. */
  public static final Codec<Long> LONG =
      new ScalarCodec<>(NumberKind.LONG, null, WireWriter::writeLong, WireReader::readLong);

  /** All 32 bits. */
  public static final Codec<Float> FLOAT =
      new ScalarCodec<>(NumberKind.FLOAT, null, WireWriter::writeFloat, WireReader::readFloat);

  /** All 64 bits. */
  public static final Codec<Double> DOUBLE =
      new ScalarCodec<>(NumberKind.DOUBLE, null, WireWriter::writeDouble, WireReader::readDouble);

  /** All 128 bits. */
  public static final Codec<java.util.UUID> UUID = new UuidCodec();

  /** The result of a {@code CompletableFuture<Void>}. */
  public static final Codec<@Nullable Void> VOID = new VoidCodec();

  private Codecs() {}

  /**
   * A {@code @Quantized} number; {@code box} is {@code Float.class}, {@code Integer.class} and so
   * on.
   */
  public static <T> Codec<T> quantized(Class<T> box, Quantizer quantizer) {
    return ScalarCodec.quantized(box, quantizer);
  }

  /** Writes a {@code @Quantized} byte, short, char, int or long, without boxing. */
  public static void writeInteger(long value, Quantizer quantizer, WireWriter out) {
    out.writeQuantizedInteger(value, quantizer);
  }

  /** Text, with a limit in UTF-8 bytes. */
  public static Codec<String> string(int maxLength) {
    return new StringCodec(maxLength);
  }

  /** For the stubs of the first release: an enum, given its {@code values()}. */
  public static <E extends Enum<E>> Codec<E> enumeration(E[] constants) {
    return LegacyStubs.enumeration(constants);
  }

  /**
   * An enum.
   *
   * @param values its {@code values()}
   * @param constants those that it had at build time, in the order of their names
   * @param names their names on the wire
   * @param fallbacks the {@code @WireFallback} of each, or null
   */
  public static <E extends Enum<E>> Codec<E> enumeration(
      E[] values, E[] constants, String[] names, @Nullable String[] fallbacks) {
    if (values.length != constants.length) {
      throw new IllegalStateException(
          values[0].getDeclaringClass().getName()
              + " has gained a constant: recompile the classes that send it");
    }
    return new EnumCodec<>(constants, names, fallbacks);
  }

  /**
   * An array of primitives; {@code arrayType} is {@code float[].class}, {@code int[].class} and so
   * on.
   */
  public static <A> Codec<A> primitiveArray(
      Class<A> arrayType, @Nullable Quantizer quantizer, int maxLength) {
    return new PrimitiveArrayCodec<>(arrayType, quantizer, maxLength);
  }

  /** An array of objects. */
  public static <E> Codec<E[]> array(Codec<E> element, IntFunction<E[]> newArray, int maxLength) {
    return new ArrayCodec<>(element, newArray, maxLength);
  }

  /** A list, which arrives as a new {@code ArrayList}. */
  public static <E> Codec<List<E>> list(Codec<E> element, int maxLength) {
    return new ListCodec<>(element, maxLength);
  }

  /** A set, which arrives as a new {@code LinkedHashSet} in the sender's order. */
  public static <E> Codec<Set<E>> set(Codec<E> element, int maxLength) {
    return new SetCodec<>(element, maxLength);
  }

  /** A map, which arrives as a new {@code LinkedHashMap} in the sender's order. */
  public static <K, V> Codec<Map<K, V>> map(Codec<K> key, Codec<V> value, int maxLength) {
    return new MapCodec<>(key, value, maxLength);
  }

  /** For the stubs of the first release: a reference to an actor or component. */
  public static <T extends NetObject> Codec<T> reference(Class<T> type) {
    return reference(type, LegacyStubs.nameOf(type));
  }

  /** A reference to an actor or component, given its class's name on the wire. */
  public static <T extends NetObject> Codec<T> reference(Class<T> type, String name) {
    return new ReferenceCodec<>(type, name, false);
  }

  /** For the stubs of the first release: a sealed interface. */
  public static <T> Codec<T> sealed(List<Class<?>> records, List<Codec<?>> codecs) {
    return sealed(records, LegacyStubs.simpleNamesOf(records), codecs);
  }

  /**
   * A sealed interface, given its records, their simple names and their codecs, in the order of the
   * names.
   */
  public static <T> Codec<T> sealed(
      List<Class<?>> records, List<String> names, List<Codec<?>> codecs) {
    return new SealedCodec<>(records, names, codecs);
  }

  /** A type that a marshaler sends, with the {@code @Quantized} of the place where it is used. */
  public static <T> Codec<T> marshaled(Marshaler<T> marshaler, @Nullable Quantizer quantizer) {
    return new MarshaledCodec<>(marshaler, quantizer);
  }

  /** A parameter or result that is {@code @AllowNonFinite}. */
  public static <T> Codec<T> allowNonFinite(Codec<T> codec) {
    return new NonFiniteCodec<>(codec);
  }

  /** A parameter that is {@code @Borrowed}. Those of one call need an instance each. */
  public static <T> Codec<T> borrowed(Codec<T> codec) {
    return new BorrowedCodec<>(codec);
  }

  /** A parameter or a record's component that has a {@code @WireDefault}. */
  public static <T> Codec<T> withDefault(Codec<T> codec, String text) {
    return new DefaultedCodec<>(codec, text);
  }

  /** The same type, or null. */
  public static <T> Codec<T> nullable(Codec<T> codec) {
    if (codec instanceof ReferenceCodec<T> reference) {
      return reference.orNull();
    }
    return codec instanceof NullableCodec ? codec : new NullableCodec<>(codec);
  }

  /**
   * For the stubs of the first release: the same type, or null if a record's class file says so.
   *
   * @param path leads from the component's type to this one: each step is the index of a type
   *     argument, or 0 for the elements of an array
   */
  public static <T> Codec<T> nullableIfDeclared(
      Codec<T> codec, Class<?> record, String component, int... path) {
    return LegacyStubs.isNullable(record, component, path) ? nullable(codec) : codec;
  }
}
