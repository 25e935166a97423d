package dev.ghostline;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.keep.Shelf;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.util.Listeners;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Ownership;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.net.ConnectionLimits;
import dev.ghostline.net.Registration;
import dev.ghostline.spi.NetType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The actors of one server or client. Game thread. */
public final class World {
  final Listeners<Consumer<Actor>> onConstruct = new Listeners<>();
  final Listeners<Consumer<Actor>> onSpawn = new Listeners<>();
  final Listeners<Consumer<Actor>> onDespawn = new Listeners<>();
  final Listeners<Consumer<Travel>> onTravel = new Listeners<>();
  final Listeners<Consumer<PlayerController>> onPlayerLoaded = new Listeners<>();
  final Listeners<Consumer<PlayerController>> onPlayerLeaving = new Listeners<>();
  final Listeners<Runnable> afterTick = new Listeners<>();

  private final Scene scene;
  private final Timing timing;
  private final Map<Class<?>, Object> services;
  final Subsystems subsystems = new Subsystems();

  World(Scene scene, Map<Class<?>, Object> services) {
    this.scene = scene;
    timing = new Timing(this, scene);
    this.services = Map.copyOf(services);
    scene.setHooks(new GameHooks(this, scene));
    subsystems.give(new Shelf(scene));
  }

  /** Spawns an actor that nobody owns. Server only. */
  public <T extends Actor> T spawn(Class<T> type) {
    return spawn(type, null);
  }

  /** Spawns an actor with an owner, usually a player's controller. Server only. */
  public <T extends Actor> T spawn(Class<T> type, @Nullable Actor owner) {
    return spawn(type, owner, actor -> {});
  }

  /**
   * Spawns an actor, and sets it up before its {@code beginPlay}. Server only.
   *
   * @throws IllegalArgumentException if the class is a base, or it or a default component is not in
   *     the schema
   */
  public <T extends Actor> T spawn(Class<T> type, @Nullable Actor owner, Consumer<T> init) {
    return spawn(type, owner, init, false);
  }

  /** Spawns an actor that does not replicate, on either side. Every call on it runs here. */
  public <T extends Actor> T spawnLocal(Class<T> type) {
    return spawnLocal(type, null);
  }

  /** Spawns a local actor with an owner. */
  public <T extends Actor> T spawnLocal(Class<T> type, @Nullable Actor owner) {
    return spawnLocal(type, owner, actor -> {});
  }

  /**
   * Spawns a local actor, and sets it up before its {@code beginPlay}. Its class need not be in the
   * schema.
   */
  public <T extends Actor> T spawnLocal(Class<T> type, @Nullable Actor owner, Consumer<T> init) {
    return spawn(type, owner, init, true);
  }

  private <T extends Actor> T spawn(
      Class<T> type, @Nullable Actor owner, Consumer<T> init, boolean local) {
    return as(
        type,
        scene
            .lifecycle()
            .spawn(
                NetType.of(type),
                owner == null ? null : owner.entity,
                local,
                entity -> init.accept(as(type, entity))));
  }

  /** Places an actor of the level. */
  public <T extends Actor> T place(String name, Class<T> type) {
    return place(name, type, actor -> {});
  }

  /**
   * Places an actor of the level. Server and client each do so under the same name and with the
   * same {@code init}, and nothing is sent for it until it changes or is destroyed. A client keeps
   * it even while it is not relevant. If the server's version has already arrived, that one is
   * returned as it is.
   *
   * @throws IllegalArgumentException if the name has been used since the last travel, and not
   *     {@linkplain #unload unloaded}
   */
  public <T extends Actor> T place(String name, Class<T> type, Consumer<T> init) {
    return as(
        type,
        scene
            .placements()
            .place(
                NetType.of(type), requireNonNull(name), entity -> init.accept(as(type, entity))));
  }

  /**
   * Takes placed actors out of this world with their region. They end with {@link
   * EndReason#NO_LONGER_RELEVANT}. Placing their names again gives new objects, which get back what
   * had changed before their {@code beginPlay}. One that was destroyed stays so, and is placed as a
   * destroyed object. Each side unloads when it likes; a client keeps what the server is sending
   * for as long as it does.
   *
   * @throws IllegalArgumentException if one was not placed in this world, or has a value that
   *     cannot be kept. None is unloaded then.
   */
  public void unload(Collection<? extends Actor> actors) {
    scene.placements().unload(entitiesOf(actors.stream()));
  }

  private static <T> T as(Class<T> type, Entity entity) {
    return type.cast(entity.root.instance);
  }

  /**
   * The actors of a class and its subclasses, in the order of their spawning. The list never
   * changes. It is made anew only after an actor of that class has come or gone, so asking in every
   * tick is cheap.
   */
  @SuppressWarnings("unchecked") // Each list is filed under the class of its elements.
  public <T> List<T> actors(Class<T> type) {
    scene.thread().check();
    List<?> listed = scene.listings.get(type);
    return listed != null ? (List<T>) listed : list(type);
  }

  private <T> List<T> list(Class<T> type) {
    List<T> actors =
        scene.entities(type).stream().map(entity -> as(type, entity)).collect(Backports.toList());
    scene.listings.put(type, actors);
    return actors;
  }

  /**
   * The living actor with this {@linkplain Networked#netId() id}. Null if this side has none, and
   * for the id of a component.
   */
  public @Nullable Actor findActor(long netId) {
    scene.thread().check();
    Part part = scene.find(netId);
    return part != null && !part.isEnding() && part.instance instanceof Actor actor ? actor : null;
  }

  /**
   * A copy of the list of actors that one owns directly. It needs authority over the owner.
   *
   * @throws IllegalArgumentException if the owner is in another world
   */
  public List<Actor> ownedBy(Actor owner) {
    return Ownership.ownedBy(own(owner).entity()).stream()
        .map(entity -> as(Actor.class, entity))
        .collect(Backports.toList());
  }

  /** Listens for every actor before any of its hooks, for example to inject it. */
  public Registration onConstruct(Consumer<Actor> listener) {
    return listen(onConstruct, Actor.class, listener);
  }

  /** Listens for the actors of a class that enter from now on, after their {@code beginPlay}. */
  public <T> Registration onSpawn(Class<T> type, Consumer<T> listener) {
    return listen(onSpawn, type, listener);
  }

  /** Listens for the actors of a class that leave, after their {@code endPlay}. */
  public <T> Registration onDespawn(Class<T> type, Consumer<T> listener) {
    return listen(onDespawn, type, listener);
  }

  private <T> Registration listen(
      Listeners<Consumer<Actor>> listeners, Class<T> type, Consumer<T> listener) {
    requireNonNull(listener);
    return register(
        listeners,
        actor -> {
          if (type.isInstance(actor)) {
            listener.accept(type.cast(actor));
          }
        });
  }

  /**
   * Moves the server and every client to another level, or afresh to the same one. Every actor ends
   * with {@link EndReason#TRAVEL}, but for controllers and those that {@linkplain
   * Actor#setSurvivesTravel survive}; then the {@link #onTravel} listeners run. Server only. It
   * does nothing once the server has been closed.
   *
   * @throws IllegalArgumentException if the name is longer than 256 bytes
   * @throws IllegalStateException from a hook of another travel
   */
  public void travel(String level) {
    scene.itinerary().travel(requireNonNull(level));
  }

  /** The name of the level. It is empty until the first travel. */
  public String level() {
    scene.thread().check();
    return scene.itinerary().level().name;
  }

  /**
   * Listens for the moment to load a level, when the old one's actors have ended. A client that
   * joins a server which has travelled hears of that just after it has connected.
   */
  public Registration onTravel(Consumer<Travel> listener) {
    return register(onTravel, listener);
  }

  /**
   * Listens, on a server, for players who begin to get the level's actors: once for each player and
   * level. Before the first travel that is just after {@code onJoin}.
   */
  public Registration onPlayerLoaded(Consumer<PlayerController> listener) {
    return register(onPlayerLoaded, listener);
  }

  /**
   * Listens, on a server, for players who leave: just after {@code onLeave}, while all that they
   * own is still there. It is for actors, which have no server to ask.
   */
  public Registration onPlayerLeaving(Consumer<PlayerController> listener) {
    return register(onPlayerLeaving, listener);
  }

  /**
   * Listens for the moment in each tick when all actors and timers have run, and nothing has been
   * sent yet.
   */
  public Registration afterTick(Runnable listener) {
    return register(afterTick, listener);
  }

  /**
   * Has a listener removed when an actor or component leaves this world, just before its {@code
   * endPlay}, as in {@code world().removeWith(this, world().afterTick(this::aim))}.
   *
   * @return what removes it sooner
   * @throws IllegalArgumentException if the owner is in another world
   */
  public Registration removeWith(Networked owner, Registration registration) {
    return own(owner).removeOnEnd(requireNonNull(registration));
  }

  /**
   * Has every client that has these actors show this tick's changes to all of them at once, as when
   * an item moves from one to another. They are looked at in this tick whatever their update rates
   * and dormancy, and their changes travel reliably. Call it at any moment of the tick. Server
   * only.
   *
   * @throws IllegalArgumentException if one is in another world
   */
  public void together(Actor... actors) {
    scene.together(entitiesOf(Stream.of(actors)), null);
  }

  /**
   * As {@link #together}, but only for the player who owns the first actor, if any. That suits a
   * pawn, whose motion a lost packet would otherwise hold up on everyone's screen.
   */
  public void togetherForOwner(Actor owned, Actor... others) {
    Player player = own(owned).entity().owningPlayer();
    List<Entity> entities = entitiesOf(Stream.concat(Stream.of(owned), Stream.of(others)));
    scene.together(player == null ? List.of() : entities, player);
  }

  private List<Entity> entitiesOf(Stream<? extends Actor> actors) {
    return actors.map(actor -> own(actor).entity()).collect(Backports.toList());
  }

  /**
   * The latest server time until which a client knows that the server had nothing newer of an actor
   * to send; at least its {@linkplain Actor#updateTime update time}. It stands still while packets
   * are missing, so it tells rest from silence. A change that waits for the actor's update
   * frequency, or for the end of its dormancy, is not news yet. From {@code endPlay} on it is when
   * the actor ended for this client. With authority it is the present.
   *
   * @throws IllegalArgumentException if the actor is in another world
   */
  public double unchangedUntil(Actor actor) {
    return (double) scene.confirmedMicros(own(actor).entity()) / 1e6;
  }

  /**
   * The limits that a player's connection agreed on, or null while they have none. A client asks
   * with its own controller. It allocates nothing.
   *
   * @throws IllegalArgumentException if the player is in another world
   */
  public @Nullable ConnectionLimits limitsOf(PlayerController player) {
    Player connected = own(player).entity().owningPlayer();
    return connected == null || connected.presence == null ? null : connected.presence.limits();
  }

  /**
   * On a server, whether an actor is relevant to a player, who then has it or is about to get it.
   * False on a client.
   *
   * @throws IllegalArgumentException if either is in another world
   */
  public boolean isRelevant(Actor actor, PlayerController player) {
    Player connected = own(player).entity().owningPlayer();
    Entity entity = own(actor).entity();
    return connected != null && connected.presence != null && connected.presence.follows(entity);
  }

  /**
   * Has an actor destroyed when whichever actor then owns it ends, for any reason. That comes after
   * the {@code endPlay} of the actor whose end began it, and in a chain the lowest ends first.
   * Otherwise it lives on with no owner. It needs authority over the actor.
   *
   * @throws IllegalArgumentException if the actor is in another world
   */
  public void destroyWithOwner(Actor actor) {
    Ownership.endWithOwner(own(actor).entity());
  }

  /**
   * Has an actor count as near to the {@linkplain PlayerController#joinGroup members of a group} at
   * any distance, as a party's heroes are to each other; null ends that. Everyone else still sees
   * it by distance, and its own group and rule hold for all.
   *
   * @throws IllegalArgumentException if the actor is in another world
   */
  public void setAlwaysNear(Actor actor, @Nullable Object group) {
    own(actor).entity().exposure.setParty(group);
  }

  /**
   * Gives a player a distance of their own in place of the server's {@linkplain
   * NetServer.Builder#cullDistance cull distance}. Those that actors have set grow or shrink in
   * proportion. Server only.
   *
   * @throws IllegalArgumentException unless it is positive and at most eight times the server's
   */
  public void setViewDistance(PlayerController player, double distance) {
    requireNonNull(own(player).entity().owningPlayer()).setViewDistance(distance);
  }

  Part own(Networked member) {
    scene.thread().check();
    if (!member.part().isIn(scene)) {
      throw new IllegalArgumentException(member + " is not in this world");
    }
    return member.part();
  }

  <L> Registration register(Listeners<L> listeners, L listener) {
    scene.thread().check();
    Runnable removal = listeners.add(listener);
    return subsystems.note(
        () -> {
          scene.thread().check();
          removal.run();
        });
  }

  /**
   * What the builder was given for a class.
   *
   * @throws IllegalArgumentException if it was given nothing
   */
  public <S> S service(Class<S> type) {
    Object service = services.get(type);
    if (service == null) {
      throw new IllegalArgumentException(
          "This "
              + (isClient() ? "client" : "server")
              + " has no service "
              + type.getName()
              + ": pass one to its builder's service(...)");
    }
    return type.cast(service);
  }

  /**
   * This world's one object of a class, which the first to ask for it makes. It lets a library
   * share state among a world's actors without any set-up by the game. A client that {@linkplain
   * NetClient#onTransfer moves to another server} drops all but the {@linkplain SurvivesTransfer
   * survivors}, with the listeners that their factories registered.
   */
  public <S> S subsystem(Class<S> type, Function<World, S> factory) {
    scene.thread().check();
    return subsystems.get(type, this, factory);
  }

  /**
   * Seconds since the server started, as of the start of this tick. A client follows it from the
   * timing of packets. There it is 0 until a server is heard, also after a transfer, and otherwise
   * never runs backward.
   */
  public double serverTime() {
    return (double) scene.serverMicros / 1e6;
  }

  /** When state is sent and heard. */
  public Timing timing() {
    return timing;
  }

  /**
   * Whether a tick is under way, from its {@code receive} to the end of its {@code send}. What
   * changes at any other moment is sent as of the next tick.
   */
  public boolean isInTick() {
    return scene.inTick;
  }

  /**
   * Whether a client should send its inputs in this tick. One that ticks faster than its server
   * gets true once for each of the server's ticks, and at least about ten times a second. While it
   * is asked in every tick, acknowledgements wait for those ticks, so that one packet carries both.
   * Calls never wait. Always true on a server.
   */
  public boolean isInputTick() {
    scene.thread().check();
    return scene.isInputTick.getAsBoolean();
  }

  /** Whether this is a client's world. Sounds and effects belong behind this. */
  public boolean isClient() {
    return scene.isClient();
  }
}
