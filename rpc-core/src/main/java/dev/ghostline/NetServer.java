package dev.ghostline;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.Description;
import dev.ghostline.internal.description.DescriptionReader;
import dev.ghostline.internal.endpoint.Loop;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.schema.BuildCatalog;
import dev.ghostline.internal.schema.Manifest;
import dev.ghostline.internal.server.ServerLoop;
import dev.ghostline.internal.server.ServerSettings;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Exposure;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.ClientBuild;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import dev.ghostline.net.Registration;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.net.ServerKey;
import dev.ghostline.net.Transport;
import dev.ghostline.spi.NetType;
import java.net.SocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The authority over a world, and the connections of its players. See {@link NetEndpoint} for the
 * thread rule.
 */
public final class NetServer extends NetEndpoint {
  private final PlayerEvents events;
  private final Schema schema;
  private final Limits limits;
  private final Map<Class<?>, Object> services;

  private final ServerLoop loop;
  private final AcceptedBuilds acceptedBuilds;
  private final World world;

  private NetServer(Builder builder, Transport transport) {
    events = new PlayerEvents(this, builder.preLogin);
    schema = builder.schema;
    limits = builder.limits;
    services = Map.copyOf(builder.services);
    if (builder.plaintext && builder.key != null) {
      throw new IllegalArgumentException("A server cannot have both a key and plaintext");
    }
    BuildCatalog builds =
        new BuildCatalog(
            schema.types,
            builder.olderBuilds,
            builder.requiredMods,
            builder.controller,
            builder.mismatchMessage);
    acceptedBuilds = new AcceptedBuilds(builds.olderHashes(), builds.requiredHashes());
    ServerKey key = builder.plaintext || builder.key != null ? builder.key : ServerKey.generate();

    loop =
        new ServerLoop(
            transport,
            new ServerSettings(
                schema.types,
                builds,
                builder.controller,
                limits,
                key,
                Nanos.of(builder.rejoinGrace),
                builder.cullDistance,
                builder.fullRateDistance,
                builder.relevantWithoutPosition,
                builder.checksDormancy,
                builder.offloadsSending),
            events);
    world = new World(loop.scene(), services);
    world.subsystems.give(loop);
  }

  /** Starts to build a server. */
  public static Builder builder(Schema schema) {
    return new Builder(schema);
  }

  @Override
  Loop loop() {
    return loop;
  }

  @Override
  public World world() {
    return world;
  }

  /** The address that its first transport listens on. Any thread. */
  public SocketAddress localAddress() {
    return loop.localAddress();
  }

  /**
   * Takes players on one more transport, which it owns from now on. They share the world, the key
   * and the limits with the others. If that transport fails for good, {@code onError} hears of it
   * and the server goes on without it.
   *
   * @throws IllegalStateException if the server has closed, in which case it closes the transport
   *     too, or if another endpoint has the transport
   */
  public void alsoListen(Transport transport) {
    if (isClosed()) {
      transport.close();
    }
    openLoop().alsoListen(transport);
  }

  /**
   * Puts another transport in front of the first one, as a provider of sessions does to punch holes
   * from the server's own socket. The server starts the result, again with each later wrapper, and
   * closes it in the end.
   *
   * @param wrapper gets the first transport as it is wrapped so far. It returns that, or a {@link
   *     dev.ghostline.net.ForwardingTransport} to it with the same clock.
   * @throws IllegalStateException if the server has closed
   */
  public <T extends Transport> T wrapTransport(Function<Transport, T> wrapper) {
    return openLoop().wrapTransport(wrapper);
  }

  private ServerLoop openLoop() {
    if (isClosed()) {
      throw new IllegalStateException("The server is closed");
    }
    loop.scene().thread().check();
    return loop;
  }

  /**
   * Its public key, for clients to {@linkplain NetClient.Builder#pin pin}. Any thread.
   *
   * @throws IllegalStateException if it speaks plaintext
   */
  public ServerIdentity serverIdentity() {
    ServerIdentity identity = loop.identity;
    if (identity == null) {
      throw new IllegalStateException("A plaintext server has no key");
    }
    return identity;
  }

  /** The players, those who are away included, in the order of joining. The list is a copy. */
  public List<PlayerController> players() {
    loop.scene().thread().check();
    return loop.players().stream().map(PlayerController::of).collect(Backports.toList());
  }

  /**
   * Whether an actor is relevant to a player. Movement and new actors count from the next {@link
   * #send}.
   *
   * @throws IllegalArgumentException if either belongs to another world
   */
  public boolean isRelevant(Actor actor, PlayerController player) {
    return loop.isRelevant(own(actor).entity, playerOf(player));
  }

  /**
   * Why an actor {@linkplain #isRelevant is or is not relevant} to a player, in words for a
   * developer. It runs no relevancy rule.
   *
   * @throws IllegalArgumentException if either belongs to another world
   */
  public String explainRelevancy(Actor actor, PlayerController player) {
    return loop.explainRelevancy(own(actor).entity, playerOf(player));
  }

  /**
   * The build and the mods that a player has, or had on their last connection.
   *
   * @throws IllegalArgumentException if the player belongs to another world
   */
  public ClientBuild buildOf(PlayerController player) {
    return playerOf(player).build().toPublic();
  }

  /** The builds that it takes beside its own, for a list of sessions. Any thread. */
  public AcceptedBuilds acceptedBuilds() {
    return acceptedBuilds;
  }

  private Player playerOf(PlayerController controller) {
    return requireNonNull(own(controller).entity.owningPlayer(), "This controller has no player");
  }

  private <T extends Actor> T own(T actor) {
    loop.scene().thread().check();
    if (actor.world() != world) {
      throw new IllegalArgumentException(actor + " is not in this server's world");
    }
    return actor;
  }

  /**
   * Adds a check on each new player, after {@link Builder#preLogin} and just before their
   * controller is made. It returns the admission that it is given, or a refusal, and cannot change
   * the identity. Nobody joins between the check and the join, so it can count places. One that
   * throws refuses. A player who rejoins within the grace is not new. Without a grace, a second
   * login of one identity is: {@link #players} then leaves out the first, who plays on if the
   * second is refused.
   */
  public Registration checkAdmission(UnaryOperator<Admission> check) {
    return world.register(events.onAdmit, check);
  }

  /** Listens for players who join, after their controller's {@code beginPlay}. */
  public Registration onJoin(Consumer<PlayerController> listener) {
    return world.register(events.onJoin, listener);
  }

  /**
   * Listens for players whose connection died, and who may still {@linkplain Builder#rejoinGrace
   * rejoin}.
   */
  public Registration onAway(BiConsumer<PlayerController, DisconnectReason> listener) {
    return world.register(events.onAway, listener);
  }

  /** Listens for players who were away and have rejoined. */
  public Registration onBack(Consumer<PlayerController> listener) {
    return world.register(events.onBack, listener);
  }

  /**
   * Listens for players who leave, once each. Afterwards the controller and all that it still owns
   * are destroyed, so this is the place to hand things on.
   */
  public Registration onLeave(BiConsumer<PlayerController, DisconnectReason> listener) {
    return world.register(events.onLeave, listener);
  }

  /**
   * Connects the host of a listen server: an ordinary client, over memory, with this server's
   * limits and services. Tick it like any other, on this thread or one of its own.
   */
  public NetClient connectLocal() {
    return connectLocal(builder -> {});
  }

  /** Connects a local client with settings of its own, such as a login. */
  public NetClient connectLocal(Consumer<NetClient.Builder> settings) {
    NetClient.Builder builder = NetClient.builder(schema).limits(limits);
    builder.services.putAll(services);
    ServerIdentity identity = loop.identity;
    settings.accept(identity == null ? builder.plaintext() : builder.pin(identity));
    return builder.connect(loop.openLocal(), localAddress());
  }

  /** A server's settings. One thread at a time. */
  public static final class Builder {
    private final Schema schema;
    private final Map<Class<?>, Object> services = new HashMap<>();
    private final List<Description> olderBuilds = new ArrayList<>();
    private final Set<String> requiredMods = new TreeSet<>();
    private String mismatchMessage = "";
    private NetType<?> controller = NetType.of(PlayerController.class);
    private Limits limits = Limits.DEFAULT;
    private Function<Login, ? extends CompletionStage<Admission>> preLogin =
        login -> CompletableFuture.completedFuture(Admission.admit());
    private Duration rejoinGrace = Duration.ZERO;
    private @Nullable ServerKey key;
    private double cullDistance = 150;
    private double fullRateDistance = Double.POSITIVE_INFINITY;
    private boolean relevantWithoutPosition = true;
    private boolean checksDormancy;
    private boolean offloadsSending;
    private boolean plaintext;

    private Builder(Schema schema) {
      this.schema = requireNonNull(schema);
    }

    /** Sets the class of the players' controllers. It must be in the schema. */
    public Builder controller(Class<? extends PlayerController> type) {
      NetType<?> netType = NetType.of(type);
      schema.types.require(netType);
      Part.checkSpawnable(netType);
      controller = netType;
      return this;
    }

    /**
     * Makes something of the game's, such as a database, available through {@link World#service}.
     */
    public <S> Builder service(Class<S> type, S service) {
      services.put(type, requireNonNull(service));
      return this;
    }

    /**
     * Lets clients of an older build play too, and of the versions of its mods. Call it once for
     * each build, up to 64 times. {@link #listen} throws {@link IllegalArgumentException} if there
     * are {@linkplain Schema#problemsWith problems}.
     *
     * @param description what that build's {@link Schema#describe()} returned
     * @throws IllegalArgumentException if the text is damaged, with the number of the line
     */
    public Builder alsoAccept(String description) {
      if (olderBuilds.size() == BuildCatalog.MOST_DESCRIPTIONS) {
        throw new IllegalArgumentException(
            "A server accepts at most " + BuildCatalog.MOST_DESCRIPTIONS + " other builds");
      }
      olderBuilds.add(DescriptionReader.read(description));
      return this;
    }

    /** Turns away the clients that lack one of the schema's {@linkplain Schema#withMod mods}. */
    public Builder requireMod(String name) {
      if (schema.types.description().setOf(Description.checkMod(name)) == null) {
        throw new IllegalArgumentException(
            "The schema has no mod " + name + ": add it with withMod");
      }
      requiredMods.add(name);
      return this;
    }

    /**
     * Sets the game's own words, of up to 300 bytes, for a client whose build is turned away. It
     * may be older, newer, or lack a mod.
     */
    public Builder mismatchMessage(String message) {
      int bytes = message.getBytes(StandardCharsets.UTF_8).length;
      if (bytes > Manifest.MOST_MESSAGE_BYTES) {
        throw new IllegalArgumentException(
            "The message has at most "
                + Manifest.MOST_MESSAGE_BYTES
                + " bytes, but this one has "
                + bytes);
      }
      mismatchMessage = message;
      return this;
    }

    /** Replaces the default limits. */
    public Builder limits(Limits limits) {
      this.limits = requireNonNull(limits);
      return this;
    }

    /** Uses a lasting key, which clients can pin. Without one, a new key is made at each start. */
    public Builder key(ServerKey key) {
      this.key = requireNonNull(key);
      return this;
    }

    /**
     * Turns encryption and authentication of packets off. Clients must choose the same, or are
     * turned away.
     */
    public Builder plaintext() {
      plaintext = true;
      return this;
    }

    /**
     * Decides who may join. The hook runs on the game thread and must not block; its answer may
     * come later, from any thread, within the timeout. If it fails, the client is refused.
     */
    public Builder preLogin(Function<Login, ? extends CompletionStage<Admission>> hook) {
      preLogin = requireNonNull(hook);
      return this;
    }

    /**
     * Keeps a player whose connection died, and all that they own, for this long. Zero by default.
     */
    public Builder rejoinGrace(Duration grace) {
      if (grace.isNegative()) {
        throw new IllegalArgumentException(
            "The rejoin grace period cannot be negative, but is " + grace);
      }
      rejoinGrace = grace;
      return this;
    }

    /** Sets the cull distance of actors that set none. 150 by default. */
    public Builder cullDistance(double distance) {
      cullDistance = Exposure.requirePositive("cull distance", distance);
      return this;
    }

    /**
     * Sets whether an actor with neither position nor group is relevant to all, as by default, or
     * to its owner alone.
     */
    public Builder relevantWithoutPosition(boolean relevant) {
      relevantWithoutPosition = relevant;
      return this;
    }

    /**
     * Sends far actors less often. Those within this distance of a player's view point are sent in
     * every tick, those within twice that in every second, and the rest in every fourth. An actor's
     * priority multiplies its distances. What the player owns, what has no position, and the state
     * that a reliable call brings along are never held back. Off by default.
     */
    public Builder fullRateDistance(double distance) {
      fullRateDistance = Exposure.requirePositive("full-rate distance", distance);
      return this;
    }

    /**
     * Reports to {@code onError} each dormant actor that changes. It looks at all of them, so it is
     * for development.
     */
    public Builder checkDormancy() {
      checksDormancy = true;
      return this;
    }

    /**
     * Seals and sends packets on {@linkplain Transport#offload a thread of the transport's}, which
     * shortens the tick of a server with many players and a core to spare. What fails there goes to
     * {@code onError}. Off by default.
     */
    public Builder offloadSending() {
      offloadsSending = true;
      return this;
    }

    /**
     * Builds the server, which owns the transport from now on. Nothing happens until it is ticked.
     */
    public NetServer listen(Transport transport) {
      return build(transport, () -> new NetServer(this, transport));
    }
  }
}
