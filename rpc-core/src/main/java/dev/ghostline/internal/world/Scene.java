package dev.ghostline.internal.world;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.internal.util.Prefetch;
import dev.ghostline.spi.NetType;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The entities of one server or client, and the services that every layer needs. */
public final class Scene {
  private static final Comparator<Entity> IN_SPAWN_ORDER =
      Comparator.comparingLong(entity -> entity.order);

  private final boolean client;
  private final TypeTable types;
  private final Errors errors;
  private final GameThread thread = new GameThread();
  private final Timers timers = new Timers(this);
  private final Lifecycle lifecycle = new Lifecycle(this);
  private final Placements placements = new Placements(this);
  private final Itinerary itinerary;
  private final Long2ObjectOpenHashMap<Part> byId = new Long2ObjectOpenHashMap<>();

  /** Each set is in the order of spawning, so that sorting several together only merges them. */
  private final Map<NetType<?>, Set<Entity>> byType = new HashMap<>();

  /** The living parts that have a {@link Part#savedId}. */
  public final Long2ObjectOpenHashMap<Part> bySavedId = new Long2ObjectOpenHashMap<>(0);

  public final SpawnOrder inSpawnOrder = new SpawnOrder();
  private final Prefetch prefetch = new Prefetch();
  private final List<Entity> ticking = new ArrayList<>();
  private SceneListener listener = new SceneListener() {};
  private @Nullable Hooks hooks;
  private @Nullable CallRoute calls;
  private BiConsumer<Part, Ending> removalListener = (part, ending) -> {};
  private final IntArrayList freeIndexes = new IntArrayList();
  private int indexCount;
  private long spawnCount;
  private boolean tickingUnsorted;
  private boolean halted;
  private boolean readOnly;

  /** The game's lists of actors by class, each kept until such an actor comes or goes. */
  public final Map<Class<?>, List<?>> listings = new HashMap<>();

  /** The server's time as of this tick. */
  public long serverMicros;

  /** On a client: that time as estimated, which may step back; and that of the newest packet. */
  public long estimatedMicros;

  public long heardMicros;

  /** This side's own clock at the start of this tick. */
  public long localNs;

  /** The usual time between the server's ticks. */
  public long serverTickNs;

  /** On a client, whether its server is of another build, and so may have another level. */
  public boolean followsOtherBuild;

  /** Whether it plays a replay; and if so, the followed player's lag. */
  public boolean isReplay;

  public long viewLagMicros;

  /** How often a replay has sought, or a client has moved to another server. */
  public int timeJumps;

  /** On a server, the cull distance of the actors that set none. */
  public double cullDistance = 1;

  /** On a server, the distance beyond which actors of priority 1 are sent less often. */
  public double fullRateDistance = Double.POSITIVE_INFINITY;

  /** On a server, a move of at least this length can change an actor's rate. */
  public double leapDistance = Double.POSITIVE_INFINITY;

  /** Whether a tick has received, and has yet to finish sending. */
  public boolean inTick;

  /** Whether the actors, timers and listeners of a tick are running. */
  public boolean tickingActors;

  /** Whether the game should send its inputs in this tick. */
  public BooleanSupplier isInputTick = () -> true;

  /** The executor runs a task on the game thread, whichever thread hands it over. */
  public Scene(boolean client, TypeTable types, Errors errors, Executor gameThread) {
    itinerary = new Itinerary(this, gameThread);
    this.client = client;
    this.types = types;
    this.errors = errors;
  }

  public void setHooks(Hooks hooks) {
    this.hooks = hooks;
  }

  public void setCalls(CallRoute calls) {
    this.calls = calls;
  }

  public void setListener(SceneListener listener) {
    this.listener = listener;
  }

  /** It hears of each part that gives up its id, on a client too. */
  public void setRemovalListener(BiConsumer<Part, Ending> removalListener) {
    this.removalListener = removalListener;
  }

  public boolean isClient() {
    return client;
  }

  public TypeTable types() {
    return types;
  }

  public Errors errors() {
    return errors;
  }

  public GameThread thread() {
    return thread;
  }

  public Timers timers() {
    return timers;
  }

  public Lifecycle lifecycle() {
    return lifecycle;
  }

  public Placements placements() {
    return placements;
  }

  public Itinerary itinerary() {
    return itinerary;
  }

  public Hooks hooks() {
    return requireNonNull(hooks);
  }

  CallRoute calls() {
    return requireNonNull(calls);
  }

  public SceneListener listener() {
    return listener;
  }

  /** Forgets the time, because a client has reached another server. */
  public void restartClock() {
    serverMicros = 0;
    estimatedMicros = 0;
    heardMicros = 0;
    serverTickNs = 0;
  }

  /** Stops calls, ticks and timers for good, because the endpoint is closing. */
  public void halt() {
    halted = true;
  }

  /** Throws unless this thread may change the world now. */
  public void checkMutable() {
    thread.check();
    if (readOnly) {
      throw new IllegalStateException(
          "A relevancy rule or a visibleTo method may only read, since it runs in the middle of"
              + " other work");
    }
  }

  /** Asks the game about a player, while nothing may change. If it throws, the answer is no. */
  public <T> boolean ask(BiPredicate<T, Player> question, T subject, Player player) {
    readOnly = true;
    try {
      return question.test(subject, player);
    } catch (Throwable error) {
      errors.reportLater(error);
      return false;
    } finally {
      readOnly = false;
    }
  }

  /** Has one player's client, or all, show this tick's changes to these entities at once. */
  public void together(List<Entity> entities, @Nullable Player only) {
    checkMutable();
    if (client) {
      throw new IllegalStateException("Only the server's changes can be shown together");
    }
    List<Entity> distinct = new ArrayList<>(new LinkedHashSet<>(entities));
    distinct.forEach(entity -> entity.exposure.force());
    listener.onTogether(distinct, only);
  }

  /** The latest time at which the server is known to have had nothing newer of an entity. */
  public long confirmedMicros(Entity entity) {
    return client && !entity.local ? listener.confirmedMicros(entity) : serverMicros;
  }

  public boolean isHalted() {
    return halted;
  }

  public @Nullable Part find(long id) {
    return byId.get(id);
  }

  /** The place in the order of spawning that the next entity gets. */
  public long nextOrder() {
    return spawnCount;
  }

  /** The living entities of a class and its subclasses, in the order of their spawning. */
  public List<Entity> entities(Class<?> kind) {

    List<Entity> found = new ArrayList<>();
    byType.forEach(
        (type, entities) -> {
          if (kind.isAssignableFrom(type.javaClass())) {
            found.addAll(entities);
          }
        });
    found.removeIf(entity -> entity.root.ending);
    found.sort(IN_SPAWN_ORDER);
    return found;
  }

  void dropListingsOf(Entity entity) {
    if (!listings.isEmpty()) {
      Class<?> changed = entity.root.type().javaClass();
      listings.keySet().removeIf(kind -> kind.isAssignableFrom(changed));
    }
  }

  void add(Entity entity) {
    dropListingsOf(entity);
    entity.order = spawnCount++;
    inSpawnOrder.add(entity);
    entity.index = freeIndexes.isEmpty() ? indexCount++ : freeIndexes.popInt();
    byType
        .computeIfAbsent(entity.root.type(), unused -> new ObjectLinkedOpenHashSet<>())
        .add(entity);
  }

  void remove(Entity entity) {
    dropListingsOf(entity);
    requireNonNull(byType.get(entity.root.type())).remove(entity);
    inSpawnOrder.remove(entity);
    freeIndexes.add(entity.index);
    entity.index = -1;
  }

  void identify(Part part, long id) {
    part.id = id;
    byId.put(id, part);
  }

  void forget(Part part, Ending ending) {
    byId.remove(part.id);
    if (part.savedId != 0) {
      bySavedId.remove(part.savedId);
    }
    if (part.id != 0) {
      removalListener.accept(part, ending);
    }
  }

  void startTicking(Entity entity) {
    if (!entity.ticking) {
      entity.ticking = true;
      tickingUnsorted |= !ticking.isEmpty() && ticking.get(ticking.size() - 1).order > entity.order;
      ticking.add(entity);
    }
  }

  /** Ticks the entities that were there when it began, and then runs timers and listeners. */
  public void tick(float seconds) {
    if (tickingUnsorted) {
      tickingUnsorted = false;
      ticking.sort(IN_SPAWN_ORDER);
    }
    boolean anyEnded = false;
    for (int i = 0, count = ticking.size(); i < count && !halted; i++) {
      if (i % Prefetch.GROUP == 0) {
        prefetch(i, Math.min(count, i + Prefetch.GROUP));
      }
      Entity entity = ticking.get(i);
      anyEnded |= entity.root.ending;
      for (Part part : entity.tickingParts()) {
        tick(part, seconds);
      }
    }
    if (anyEnded) {
      ticking.removeIf(entity -> entity.root.ending);
    }
    timers.advance(seconds);
    hooks().actorsTicked();
  }

  private void prefetch(int from, int to) {
    long loaded = 0;
    for (int i = from; i < to; i++) {
      loaded += ticking.get(i).tickingParts().length + ticking.get(i).root.serial();
    }
    for (int i = from; i < to; i++) {
      for (Part part : ticking.get(i).tickingParts()) {
        loaded += Prefetch.touch(part.instance);
      }
    }
    prefetch.keep(loaded);
  }

  private void tick(Part part, float seconds) {
    if (part.begun && !part.ending) {
      try {
        hooks().tick(part, seconds);
      } catch (Throwable error) {
        errors.report(error);
      }
    }
  }

  /** Runs the game's code, and reports what it throws. */
  public void guarded(Runnable hook) {
    try {
      hook.run();
    } catch (Throwable error) {
      errors.report(error);
    }
  }
}
