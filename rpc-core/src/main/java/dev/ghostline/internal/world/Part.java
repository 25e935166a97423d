package dev.ghostline.internal.world;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.util.Listeners;
import dev.ghostline.net.Registration;
import dev.ghostline.spi.CallSink;
import dev.ghostline.spi.NetObject;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.RpcMethod;
import dev.ghostline.spi.WireWriter;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An actor or one of its components: something with an id, calls and properties. */
public final class Part implements CallSink {
  public final NetObject instance;

  /** The id on the wire, never reused; 0 for what does not replicate. */
  long id;

  /** The id that it has in every save, if that does not follow from {@link #id}; or 0. */
  public long savedId;

  /** Its number among all the parts that its entity has had. The actor itself is 0. */
  int serial;

  /**
   * How many earlier components of its class its actor was constructed or placed with. Unlike the
   * serial, that holds in a build which has added a component of another class.
   */
  int ordinal;

  /** Whether the actor's constructor added it, so that a client has it already. */
  boolean isDefault;

  boolean inInit;
  boolean begun;
  boolean ending;
  boolean removed;
  @Nullable NetType<?> type;
  @Nullable Entity entity;

  /** What is removed when it ends. */
  @Nullable Listeners<Registration> registrations;

  /** Its neighbours among its entity's parts. */
  @Nullable Part previous;

  @Nullable Part next;

  /** How often each of its unreliable multicasts has gone out lately. */
  @Nullable Throttle throttle;

  public Part(NetObject instance) {
    this.instance = instance;
  }

  public static Part of(NetObject instance) {
    return (Part) CallSink.of(instance);
  }

  public static void checkSpawnable(NetType<?> type) {
    if (!type.isSpawnable()) {
      throw new IllegalArgumentException(
          type.javaClass().getName()
              + " is a base class and cannot be constructed: it has abstract methods of its own, or"
              + " no constructor without arguments");
    }
  }

  /** Constructs an actor or component, which belongs to nothing yet. */
  public static Part construct(NetType<?> type) {
    checkSpawnable(type);
    Part part = of(type.construct());
    part.type = type;
    return part;
  }

  public long id() {
    return id;
  }

  public int serial() {
    return serial;
  }

  public int ordinal() {
    return ordinal;
  }

  /** The component that was added after it, if any. */
  public @Nullable Part next() {
    return next;
  }

  public boolean isDefault() {
    return isDefault;
  }

  /** Whether its actor's constructor or level added it, and so would add it again. */
  public boolean isBuiltIn() {
    return isDefault || Placements.isPlacedId(id);
  }

  public boolean hasBegun() {
    return begun;
  }

  /** True from the start of {@code endPlay}. */
  public boolean isEnding() {
    return ending;
  }

  /** True once {@code endPlay} has returned, and calls on it are dropped. */
  public boolean isRemoved() {
    return removed;
  }

  public NetType<?> type() {
    return requireNonNull(type);
  }

  public Entity entity() {
    if (entity == null) {
      throw new IllegalStateException(
          "This component is not part of an actor yet; use beginPlay rather than the constructor");
    }
    return entity;
  }

  /** Has a registration removed when this ends, and returns what removes it sooner. */
  public Registration removeOnEnd(Registration registration) {
    if (ending) {
      registration.remove();
      return registration;
    }
    if (registrations == null) {
      registrations = new Listeners<>();
    }
    Runnable forget = registrations.add(registration);
    return () -> {
      registration.remove();
      forget.run();
    };
  }

  public boolean isIn(Scene scene) {
    return entity != null && entity.scene == scene;
  }

  @Override
  public WireWriter begin(RpcMethod method) {
    entity().scene().checkMutable();
    return entity().scene().calls().begin(this, method);
  }

  @Override
  public void send() {
    entity().scene().calls().send(null);
  }

  @Override
  public void sendTo(Object audience) {
    entity().scene().calls().send(requireNonNull(audience, "The audience is null"));
  }

  @Override
  public <T extends @Nullable Object> CompletableFuture<T> request() {
    return entity().scene().calls().request();
  }

  @Override
  public void markDirty() {
    if (entity != null) {
      entity.listener().onPushed(this);
    }
  }

  @Override
  public String toString() {
    return (type == null ? instance.getClass() : type.javaClass()).getSimpleName()
        + (id == 0 ? "" : "#" + id);
  }
}
