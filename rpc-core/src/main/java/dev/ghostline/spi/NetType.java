package dev.ghostline.spi;

import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.description.SavedClass;
import dev.ghostline.internal.description.TypeFacts;
import dev.ghostline.internal.platform.Backports;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The base of the one class that is generated for each {@code @NetClass}. That class is named as
 * the user's binary name plus {@link #SUFFIX}, and registers an instance as it is initialized, so
 * that no package has to be open or exported.
 *
 * <p>It knows only the members that its class declares, by their index in the order of their names.
 * Inherited members belong to the parent's type, and come first in the numbering. Any thread.
 *
 * @param <T> the user's class
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public abstract class NetType<T extends NetObject> {
  /** What the name of a generated class ends with. */
  public static final String SUFFIX = "$$Net";

  private final Class<T> javaClass;
  final String name;
  private final String wireName;

  private final List<String> bases;
  private final Supplier<List<Class<?>>> brought;
  private final String stubs;
  private final @Nullable NetType<?> parent;
  private final List<RpcMethod> methods;
  private final List<Property> properties;

  /** Its own properties and those that are only saved, in the order of their indexes. */
  final List<Property> declared;

  /** What a save holds of it, inherited members first. */
  private final List<Property> savedProperties;

  /** The {@code @Saved} of this class or the nearest above; null if none has one. */
  @Nullable Boolean isSaved;

  boolean staysInWorld;
  boolean declaresSaved;

  /** Whether it has passed the check for stale stubs, or was loaded without reflection. */
  volatile boolean accepted;

  final Facts facts = new Facts();

  /** For the stubs of the first release. */
  protected NetType(
      Class<T> javaClass,
      String stubs,
      String parentStubs,
      List<RpcMethod> declaredMethods,
      List<Property> declaredProperties) {
    this(
        javaClass,
        LegacyStubs.nameOf(javaClass),
        LegacyStubs.nameOf(javaClass),
        LegacyStubs.basesBelowParent(javaClass),
        List::of,
        stubs,
        parentStubs,
        declaredMethods,
        declaredProperties);
  }

  /**
   * Describes a class whose parent has registered.
   *
   * @param name the binary name that the class had in its source
   * @param wireName that name, or its {@code @WireName}
   * @param basesBelowParent the wire names of the classes above it, nearest first, that come before
   *     any {@code @NetClass}
   * @param brought the classes that its own {@code @NetClass} brings. They are loaded later, since
   *     they may bring it in turn
   * @param stubs any text that changes when a subclass would need other stubs for the abstract
   *     members of this class, its inherited ones included
   * @param parentStubs that text for the nearest {@code @NetClass} above, as this class was
   *     compiled against it; empty if there is none
   */
  protected NetType(
      Class<T> javaClass,
      String name,
      String wireName,
      List<String> basesBelowParent,
      Supplier<List<Class<?>>> brought,
      String stubs,
      String parentStubs,
      List<RpcMethod> declaredMethods,
      List<Property> declaredProperties) {
    this.javaClass = javaClass;
    this.name = name;
    this.wireName = wireName;
    this.brought = brought;
    this.stubs = stubs;
    parent = GeneratedTypes.ALL.nearestAbove(javaClass);
    if (!parentStubs.equals(parent == null ? "" : parent.stubs)) {
      throw new IllegalStateException(
          name
              + " was compiled against another version of its base class "
              + (parent == null ? javaClass.getSuperclass() : parent.javaClass).getName()
              + ", whose calls or properties have changed since. Recompile "
              + simpleName()
              + ".");
    }
    bases =
        parent == null
            ? basesBelowParent
            : concat(basesBelowParent, concat(List.of(parent.wireName), parent.bases));
    methods = concat(parent == null ? List.of() : parent.methods, declaredMethods);
    declared = declaredProperties;
    properties =
        concat(
            parent == null ? List.of() : parent.properties, declaredThat(Property::isReplicated));
    savedProperties =
        concat(
            parent == null ? List.of() : parent.savedProperties, declaredThat(Property::isSaved));
    isSaved = parent == null ? null : parent.isSaved;
    staysInWorld = parent != null && parent.staysInWorld;
  }

  private List<Property> declaredThat(Predicate<Property> test) {
    return declared.stream().filter(test).collect(Backports.toList());
  }

  private static <E> List<E> concat(List<E> inherited, List<E> declared) {
    List<E> all = new ArrayList<>(inherited);
    all.addAll(declared);
    return List.copyOf(all);
  }

  /**
   * The generated type of a class.
   *
   * @throws IllegalArgumentException if the class has none, with what to add to the build
   */
  public static NetType<?> of(Class<?> javaClass) {
    return GeneratedTypes.ALL.require(javaClass);
  }

  /** For the stubs of the first release. */
  protected static void register(NetType<?> type) {
    LegacyStubs.register(type);
  }

  /** Tells the members that this class declares whose they are. */
  final void claimMembers() {
    int firstMethod = parent == null ? 0 : parent.methods.size();
    for (int id = firstMethod; id < methods.size(); id++) {
      methods.get(id).declare(this, id - firstMethod, id);
    }
    for (int index = 0; index < declared.size(); index++) {
      declared.get(index).declare(this, index);
    }
  }

  final String simpleName() {
    return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
  }

  /** The user's class. */
  public final Class<T> javaClass() {
    return javaClass;
  }

  /** All its calls, inherited ones first, in the order of their ids. */
  public final List<RpcMethod> methods() {
    return methods;
  }

  /** All its properties, inherited ones first, in their order on the wire. */
  public final List<Property> properties() {
    return properties;
  }

  /** Everything about this class that the two ends must agree on, one member a line. */
  public final String signature() {
    return facts.describe().signature();
  }

  private Codec<?> codecOf(Property property) {
    return property.typeArgument() < 0
        ? property.codec()
        : typeArguments().get(property.typeArgument());
  }

  /** The codecs of the type arguments that it gives to a {@code @PacksTypeArguments} base. */
  protected List<Codec<?>> typeArguments() {
    return List.of();
  }

  /** False for a base: a class with abstract methods of its own, or no usable constructor. */
  public abstract boolean isSpawnable();

  /** A new instance of the generated subclass. Only if {@link #isSpawnable()}. */
  public abstract T construct();

  /** Whether the class, or a class of the game above it, overrides {@code tick(float)}. */
  public abstract boolean overridesTick();

  /** Decodes a declared call and runs its hooks, as {@link IncomingCall} describes. */
  protected abstract void invoke(T self, int method, IncomingCall call);

  /** Writes a declared property that is not a collection. */
  protected abstract void write(T self, int property, WireWriter out);

  /** Sets a declared property that is not a collection. */
  protected abstract void read(T self, int property, WireReader in);

  /** Puts a declared property's value into a holder; for a final field, the object itself. */
  protected abstract void save(T self, int property, Held into);

  /** Sets a declared property that is not final to what {@link #save} kept. */
  protected abstract void restore(T self, int property, Held from);

  /** Runs a declared property's {@code onRep} method, with what {@link #save} kept. */
  protected abstract void onRep(T self, int property, Held previous);

  /** Asks a declared property's {@code visibleTo} method about a {@code PlayerController}. */
  protected abstract boolean isVisible(T self, int property, NetObject player);

  final void invokeOn(NetObject self, int method, IncomingCall call) {
    invoke(javaClass.cast(self), method, call);
  }

  final void writeFrom(NetObject self, int property, WireWriter out) {
    write(javaClass.cast(self), property, out);
  }

  final void readInto(NetObject self, int property, WireReader in) {
    read(javaClass.cast(self), property, in);
  }

  final void saveFrom(NetObject self, int property, Held into) {
    save(javaClass.cast(self), property, into);
  }

  final void restoreInto(NetObject self, int property, Held from) {
    restore(javaClass.cast(self), property, from);
  }

  final void onRepOf(NetObject self, int property, Held previous) {
    onRep(javaClass.cast(self), property, previous);
  }

  final boolean isVisibleOn(NetObject self, int property, NetObject player) {
    return isVisible(javaClass.cast(self), property, player);
  }

  final class Facts implements TypeFacts<NetType<?>, Property, Codec<?>> {
    @Override
    public String name() {
      return name;
    }

    @Override
    public String wireName() {
      return wireName;
    }

    @Override
    public @Nullable Boolean isSaved() {
      return isSaved;
    }

    @Override
    public boolean staysInWorld() {
      return staysInWorld;
    }

    @Override
    public ClassDescription describe() {
      return new ClassDescription(
          wireName,
          isSpawnable(),
          bases,
          methods.stream().map(RpcMethod::describe).collect(Backports.toList()),
          properties.stream().map(Property::describe).collect(Backports.toList()),
          typeArguments().stream().map(Shape::of).collect(Backports.toList()));
    }

    @Override
    public SavedClass<Property, Codec<?>> saved() {
      return new SavedClass<>(
          new ClassDescription(
              wireName,
              isSpawnable(),
              bases,
              List.of(),
              savedProperties.stream()
                  .map(property -> property.describe(codecOf(property)))
                  .collect(Backports.toList()),
              List.of()),
          savedProperties,
          savedProperties.stream()
              .<Codec<?>>map(NetType.this::codecOf)
              .collect(Backports.toList()));
    }

    @Override
    public void addTo(Set<NetType<?>> members) {
      if (members.add(NetType.this)) {
        for (NetType<?> type = NetType.this; type != null; type = type.parent) {
          for (Class<?> each : type.brought.get()) {
            of(each).facts.addTo(members);
          }
        }
      }
    }
  }
}
