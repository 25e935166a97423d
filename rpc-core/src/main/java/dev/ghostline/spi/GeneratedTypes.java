package dev.ghostline.spi;

import dev.ghostline.internal.description.TypeFacts;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The generated types that have registered themselves, by the class that each describes. Any
 * thread.
 *
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public final class GeneratedTypes {
  static final GeneratedTypes ALL = new GeneratedTypes();

  /** Weak on both sides, so that a game's classes can be unloaded. Its stubs hold each type. */
  private final Map<Class<?>, WeakReference<NetType<?>>> types = new WeakHashMap<>();

  private GeneratedTypes() {}

  /**
   * Called once by each generated class, as the last step of its initialization. That class must
   * keep the type in a static field.
   *
   * @param constructed the class of what {@link NetType#construct()} returns
   */
  public static void register(NetType<?> type, Class<?> constructed) {
    type.claimMembers();
    ALL.put(constructed, type);
    ALL.put(type.javaClass(), type);
  }

  /** Takes the {@code @Saved} of a class, before it registers. */
  public static void declareSaved(NetType<?> type, boolean saved, boolean staysInWorld) {
    type.declaresSaved = true;
    type.isSaved = saved;
    type.staysInWorld = staysInWorld;
  }

  /** Lets {@link NetType#of} return a type without any reflection, and returns the user's class. */
  public static <T extends NetObject> Class<T> accept(NetType<T> type) {
    type.accepted = true;
    return type.javaClass();
  }

  /** What the engine asks of a type. */
  @SuppressWarnings("exports") // Only the engine calls it.
  public static TypeFacts<NetType<?>, Property, Codec<?>> factsOf(NetType<?> type) {
    return type.facts;
  }

  private synchronized void put(Class<?> javaClass, NetType<?> type) {
    types.put(javaClass, new WeakReference<>(type));
  }

  synchronized @Nullable NetType<?> get(Class<?> javaClass) {
    WeakReference<NetType<?>> type = types.get(javaClass);
    return type == null ? null : type.get();
  }

  @Nullable NetType<?> nearestAbove(Class<?> javaClass) {
    for (Class<?> above = javaClass.getSuperclass(); above != null; above = above.getSuperclass()) {
      NetType<?> type = get(above);
      if (type != null) {
        return type;
      }
    }
    return null;
  }

  /** The type of a class, or of the class that this is the generated subclass of. */
  NetType<?> require(Class<?> javaClass) {
    NetType<?> type = get(javaClass);
    return type != null && type.accepted ? type : StubLoader.load(javaClass);
  }
}
