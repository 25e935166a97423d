package dev.ghostline;

import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Exposure;
import dev.ghostline.internal.world.Lifecycle;
import dev.ghostline.internal.world.Ownership;
import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.NetType;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Something in a world, with calls and replicated properties. Annotate a subclass with
 * {@code @NetClass} and make it with {@link World#spawn}. Both sides construct it, so it needs a
 * constructor without arguments, in which it may add components and change its settings. Game
 * thread.
 *
 * <p>The settings for relevancy and updates matter on the server; on a client they do nothing.
 */
public abstract non-sealed class Actor extends Networked {
  @SuppressWarnings("this-escape") // The entity only keeps the reference.
  final Entity entity = new Entity(this);

  /** For subclasses, which {@link World#spawn} constructs. */
  @SuppressWarnings("this-escape")
  protected Actor() {}

  static Actor of(Entity entity) {
    return (Actor) entity.root.instance;
  }

  @Override
  final Part part() {
    return entity.root;
  }

  /** True from the start of its {@link #beginPlay}, which runs before those of its components. */
  public final boolean hasBegunPlay() {
    return entity.root.hasBegun();
  }

  /** The actor that owns this one. Null if there is none, or if this client does not have it. */
  public final @Nullable Actor owner() {
    Entity owner = entity.owner();
    return owner == null ? null : of(owner);
  }

  /**
   * Gives this actor, and all that it owns, to another owner or to none. A pawn is unpossessed by
   * it.
   *
   * @throws IllegalArgumentException if the owners would form a cycle
   * @throws IllegalStateException without authority
   */
  public final void setOwner(@Nullable Actor owner) {
    Ownership.setOwner(entity, owner == null ? null : owner.entity);
  }

  /** Asks to be an autonomous proxy on the owner's client, as a possessed pawn is anyway. */
  public final void setAutonomous(boolean autonomous) {
    Ownership.setAutonomous(entity, autonomous);
  }

  /**
   * Adds a component. In the constructor that makes a default component, which both sides have;
   * later it needs authority, and clients get the component in order with calls.
   */
  public final <T extends ActorComponent> T addComponent(Class<T> type) {
    return addComponent(type, component -> {});
  }

  /** Adds a component, and sets it up before its {@code beginPlay}. */
  public final <T extends ActorComponent> T addComponent(Class<T> type, Consumer<T> init) {
    return type.cast(
        Lifecycle.addComponent(
                entity, NetType.of(type), part -> init.accept(type.cast(part.instance)))
            .instance);
  }

  /** The first component of a class or its subclasses, or null. */
  public final <T extends ActorComponent> @Nullable T component(Class<T> type) {
    for (Part part = entity.root.next(); part != null; part = part.next()) {
      if (type.isInstance(part.instance)) {
        return type.cast(part.instance);
      }
    }
    return null;
  }

  /** The components of a class and its subclasses, in the order in which they were added. */
  public final <T extends ActorComponent> List<T> components(Class<T> type) {
    return entity.parts().stream()
        .map(part -> part.instance)
        .filter(type::isInstance)
        .map(type::cast)
        .collect(Backports.toList());
  }

  /** Sets which players this is relevant to. */
  public final void setRelevancy(Relevancy relevancy) {
    entity.exposure.setMode(Exposure.Mode.valueOf(relevancy.name()));
  }

  /**
   * Says where this is, for relevancy and priority. It does not replicate: send a property for
   * that.
   */
  public final void setNetPosition(double x, double y, double z) {
    entity.exposure.setPosition(x, y, z);
  }

  /**
   * Sets how near a view point must come. The actor then stays relevant out to a tenth beyond that.
   */
  public final void setCullDistance(double distance) {
    entity.exposure.setCullDistance(distance);
  }

  /**
   * Confines this to the {@linkplain PlayerController#joinGroup members of a group}, at once and in
   * order with calls; null lifts that. Groups are compared by {@code equals}.
   */
  public final void setGroup(@Nullable Object group) {
    entity.exposure.setGroup(group);
  }

  /**
   * Confines this to the players for whom a rule holds; null lifts that. The rule must only read.
   * It is asked at the update frequency, even while the actor is dormant, and at calls.
   */
  public final void setRelevancyRule(@Nullable Predicate<PlayerController> rule) {
    entity.exposure.setRule(rule == null ? null : player -> rule.test(PlayerController.of(player)));
  }

  /**
   * Sets how often a second this is looked at for changes. The default, infinity, is every tick.
   */
  public final void setUpdateFrequency(double hertz) {
    entity.exposure.setFrequency(hertz);
  }

  /**
   * Sets its share when a connection cannot carry everything. The default is 1; 2 is sent twice as
   * often.
   */
  public final void setPriority(double priority) {
    entity.exposure.setPriority(priority);
  }

  /** Has this looked at in the current tick, whatever its update frequency. */
  public final void forceNetUpdate() {
    entity.exposure.force();
  }

  /**
   * Stops or resumes looking for changes. Clients keep a dormant actor, and still get what it holds
   * at the end of the current tick.
   */
  public final void setDormant(boolean dormant) {
    entity.exposure.setDormant(dormant);
  }

  /** Whether the server has stopped looking for changes. */
  public final boolean isDormant() {
    return entity.exposure.isDormant();
  }

  /** Sends what a dormant actor holds at the end of the current tick, and leaves it dormant. */
  public final void flushDormancy() {
    entity.exposure.force();
  }

  /**
   * Sends its present state and stops replicating it. From then on the server, and each client that
   * had it, has a local actor of its own to finish with and destroy.
   *
   * @throws IllegalStateException without authority
   */
  public final void tearOff() {
    Lifecycle.tearOff(entity);
  }

  /**
   * Has this outlive a {@linkplain World#travel travel}, and reach clients that are still loading.
   * It holds for this actor alone, not for what it owns, and never for a placed one.
   */
  public final void setSurvivesTravel(boolean survives) {
    entity.exposure.setSurvives(survives);
  }

  /** Runs on a client when the server has torn this off, and the client has authority over it. */
  protected void onTornOff() {}

  /**
   * On a client, the server time of the tick that its properties are from. With authority, the
   * present.
   */
  public final double updateTime() {
    return hasAuthority() ? world().serverTime() : (double) entity.updateMicros / 1e6;
  }
}
