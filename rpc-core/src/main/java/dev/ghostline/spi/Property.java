package dev.ghostline.spi;

import static java.util.Objects.requireNonNull;

import dev.ghostline.annotation.Condition;
import dev.ghostline.internal.description.PropertyDescription;
import dev.ghostline.internal.description.ValueType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Describes one {@code @Replicated} property or {@code @Saved} member, and reaches it in any
 * instance of its class. Any thread.
 *
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public final class Property {
  /** How a property holds its value, and so how a change is noticed. */
  public enum Kind {
    /** A field that is polled, and assigned on clients. */
    FIELD,
    /** A final field that is polled, and whose value is overwritten in place on clients. */
    IN_PLACE,
    /** An abstract getter and setter. */
    PUSHED,
    /** A final {@code NetList}, {@code NetSet}, {@code NetMap} or {@code NetBytes}. */
    COLLECTION
  }

  private final Builder spec;
  private @Nullable NetType<?> declarer;
  private String qualifiedName = "";
  private int index;
  private int @Nullable [] slotWidths;
  private boolean mayNameActors;

  private Property(Builder spec) {
    this.spec = spec;
  }

  /**
   * Starts to describe a property.
   *
   * @param declarationOrder its place among the properties in its class's source
   * @param codec the codec of its value; of a collection, that of the elements or a map's values
   */
  public static Builder builder(String name, int declarationOrder, Kind kind, Codec<?> codec) {
    return new Builder(name, declarationOrder, kind, codec);
  }

  void declare(NetType<?> declarer, int index) {
    this.declarer = declarer;
    this.index = index;
    qualifiedName = declarer.simpleName() + "." + spec.name;
    PropertyDescription description = describe();
    Set<String> referenced = new HashSet<>();
    description.parts().forEach(type -> type.addReferenced(referenced));
    mayNameActors = !referenced.isEmpty();
    slotWidths = description.slotWidths();
  }

  /** The class that declares it. */
  public NetType<?> declarer() {
    return requireNonNull(declarer);
  }

  /** Its name, without that of its class. */
  public String name() {
    return spec.name;
  }

  /** How a change is noticed. */
  public Kind kind() {
    return spec.kind;
  }

  /** Who receives it. */
  public Condition condition() {
    return spec.condition;
  }

  /** Its place in the source of its class, by which {@code onRep} methods run. */
  public int declarationOrder() {
    return spec.declarationOrder;
  }

  /** For its value or, in a collection, its elements. */
  public Codec<?> codec() {
    return spec.codec;
  }

  /** The codec of a {@code NetMap}'s keys. */
  public @Nullable Codec<?> keyCodec() {
    return spec.keyCodec;
  }

  /** The most elements of a collection. */
  public int maxLength() {
    return spec.maxLength;
  }

  /** The method that decides a custom condition; properties that share one are decided together. */
  public String visibleTo() {
    return spec.visibleTo;
  }

  /** Whether its value can hold a reference, at any depth. */
  public boolean mayNameActors() {
    return mayNameActors;
  }

  /** Whether it is a {@code NetBytes}. */
  public boolean isBytes() {
    return spec.collection.equals("NetBytes");
  }

  /** Whether it has an {@code onRep} method. */
  public boolean hasOnRep() {
    return spec.onRep;
  }

  /**
   * The width in bits of each integer that the value consists of, with {@link Shape#VARYING} for
   * one of any size; or null if the number of them varies.
   */
  public int @Nullable [] slotWidths() {
    return slotWidths == null ? null : slotWidths.clone();
  }

  /** Writes its present value. */
  public void write(NetObject object, WireWriter out) {
    declarer().writeFrom(object, index, out);
  }

  /** Sets its value on an object from the wire. */
  public void read(NetObject object, WireReader in) {
    declarer().readInto(object, index, in);
  }

  /** Keeps its present value. */
  public void save(NetObject object, Held into) {
    declarer().saveFrom(object, index, into);
  }

  /** Sets it to a value that {@link #save} kept. */
  public void restore(NetObject object, Held from) {
    declarer().restoreInto(object, index, from);
  }

  /** Runs its {@code onRep} method with the previous value. */
  public void runOnRep(NetObject object, Held previous) {
    declarer().onRepOf(object, index, previous);
  }

  /** Asks its {@code visibleTo} method about a player's controller. */
  public boolean isVisibleTo(NetObject object, NetObject player) {
    return declarer().isVisibleOn(object, index, player);
  }

  boolean isReplicated() {
    return spec.replicated;
  }

  boolean isSaved() {
    return spec.saved;
  }

  int typeArgument() {
    return spec.typeArgument;
  }

  PropertyDescription describe() {
    return describe(spec.codec);
  }

  PropertyDescription describe(Codec<?> codec) {
    ValueType value = Shape.of(codec);
    return new PropertyDescription(
        spec.wireName,
        spec.condition,
        spec.visibleTo,
        spec.collection,
        spec.maxLength,
        spec.keyCodec == null ? List.of(value) : List.of(Shape.of(spec.keyCodec), value));
  }

  /** As in {@code Weapon.ammo}. */
  @Override
  public String toString() {
    return qualifiedName;
  }

  /** Collects the elements of the annotations. */
  public static final class Builder {
    private final String name;
    private final int declarationOrder;
    private final Kind kind;
    private final Codec<?> codec;
    private String wireName;
    private Condition condition = Condition.NONE;
    private String visibleTo = "";
    private String collection = "";
    private @Nullable Codec<?> keyCodec;
    private int maxLength = Integer.MAX_VALUE;
    private boolean onRep;
    private boolean replicated = true;
    private boolean saved = true;
    private int typeArgument = -1;

    private Builder(String name, int declarationOrder, Kind kind, Codec<?> codec) {
      this.name = name;
      wireName = name;
      this.declarationOrder = declarationOrder;
      this.kind = kind;
      this.codec = codec;
    }

    /** Sets its {@code @WireName}. */
    public Builder wireName(String wireName) {
      this.wireName = wireName;
      return this;
    }

    /** Sets who receives it. */
    public Builder condition(Condition condition) {
      this.condition = condition;
      return this;
    }

    /** Names the method of a custom condition. */
    public Builder visibleTo(String method) {
      visibleTo = method;
      return this;
    }

    /** Names the collection's class, such as {@code NetList}. */
    public Builder collection(String simpleName) {
      collection = simpleName;
      return this;
    }

    /** The codec of a {@code NetMap}'s keys. */
    public Builder keys(Codec<?> codec) {
      keyCodec = codec;
      return this;
    }

    /** A collection's {@code @MaxLength}. */
    public Builder maxLength(int elements) {
      maxLength = elements;
      return this;
    }

    /** Says that it has an {@code onRep} method. */
    public Builder onRep() {
      onRep = true;
      return this;
    }

    /** Says that it is {@code @Saved(false)}. */
    public Builder unsaved() {
      saved = false;
      return this;
    }

    /**
     * Says that it is {@code @Saved}, and does not replicate.
     *
     * @param typeArgument which type variable of a {@code @PacksTypeArguments} class its type is,
     *     or -1
     */
    public Builder onlySaved(int typeArgument) {
      replicated = false;
      this.typeArgument = typeArgument;
      return this;
    }

    /** The property, which one {@link NetType} must then declare. */
    public Property build() {
      return new Property(this);
    }
  }
}
