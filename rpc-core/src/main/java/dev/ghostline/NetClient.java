package dev.ghostline;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.client.ClientLoop;
import dev.ghostline.internal.client.ClientSettings;
import dev.ghostline.internal.client.Route;
import dev.ghostline.internal.endpoint.Loop;
import dev.ghostline.internal.handshake.Credentials;
import dev.ghostline.internal.util.Listeners;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.net.ConnectionStats;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import dev.ghostline.net.Registration;
import dev.ghostline.net.SchemaMismatch;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One connection to a server, and the part of its world that is relevant here. When the connection
 * ends, the client closes, unless the server has {@linkplain #onTransfer moved its player}. See
 * {@link NetEndpoint} for the thread rule.
 */
public final class NetClient extends NetEndpoint {
  private final Listeners<Consumer<PlayerController>> onConnect = new Listeners<>();
  private final Listeners<Consumer<DisconnectReason>> onDisconnect = new Listeners<>();
  private final Listeners<Consumer<SocketAddress>> onTransfer = new Listeners<>();
  private final ClientLoop loop;
  private final World world;

  private NetClient(Builder builder, Transport transport, SocketAddress address) {
    if (builder.plaintext && builder.pin != null) {
      throw new IllegalArgumentException("A client cannot both pin a key and use plaintext");
    }
    loop =
        new ClientLoop(
            transport,
            new Route(transport.resolveAll(address), builder.pin, null),
            new ClientSettings(
                builder.schema.types,
                builder.limits,
                builder.plaintext,
                builder.login,
                builder.rejoinToken,
                builder.inputsEveryTick),
            new Events());
    world = new World(loop.scene(), builder.services);
    world.subsystems.give(loop);
  }

  /** Starts to build a client. */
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

  /** Whether the server has admitted this client, and the connection has not ended. */
  public boolean isConnected() {
    return checkedLoop().controller() != null;
  }

  /**
   * This client's player.
   *
   * @throws IllegalStateException unless it {@link #isConnected()}
   */
  public PlayerController controller() {
    Entity controller = checkedLoop().controller();
    if (controller == null) {
      throw new IllegalStateException(
          isClosed()
              ? "This client has disconnected: " + disconnectReason()
              : "This client is not connected yet; tick it, and use onConnect");
    }
    return (PlayerController) Actor.of(controller);
  }

  /** Why the connection ended, or null if it has not. */
  public @Nullable DisconnectReason disconnectReason() {
    return checkedLoop().disconnectReason();
  }

  /**
   * The key that the server proved it has, for example to pin it next time. Null before the
   * handshake, and in plaintext.
   */
  public @Nullable ServerIdentity serverIdentity() {
    return checkedLoop().serverIdentity();
  }

  /**
   * The secret with which a new client can {@linkplain Builder#rejoin take this player over}. It is
   * empty before the join, and if the server has no rejoin grace period. It stays readable after a
   * disconnect.
   */
  public byte[] rejoinToken() {
    return checkedLoop().rejoinToken();
  }

  /**
   * What the server said as it turned this build away, or null if it has not. It stays readable
   * after the disconnect.
   */
  public @Nullable SchemaMismatch schemaMismatch() {
    return checkedLoop().schemaMismatch();
  }

  /**
   * The names of the {@linkplain Schema#withMod mods} that both ends have; empty before the join.
   */
  public Set<String> mods() {
    return checkedLoop().mods();
  }

  /** The round trip, jitter, loss and backlog of the connection. */
  public ConnectionStats connectionStats() {
    return checkedLoop().connectionStats();
  }

  /** Listens for the join, after the controller's {@code beginPlay}. */
  public Registration onConnect(Consumer<PlayerController> listener) {
    return world.register(onConnect, listener);
  }

  /**
   * Listens for the end of the connection, or its failure to begin. It runs once, while the actors
   * are still there.
   */
  public Registration onDisconnect(Consumer<DisconnectReason> listener) {
    return world.register(onDisconnect, listener);
  }

  /**
   * Listens for the server to move this player to another, at the given address. The client follows
   * by itself, and accepts only the key that the first server named. By now that one's actors have
   * ended, as in a travel, and the world is as before any travel. {@link #onConnect} runs again
   * when the player is in: at the target, or back at the first server if that fails.
   *
   * <p>The world and its listeners stay. Its {@linkplain World#serverTime time} and its {@linkplain
   * World#subsystem subsystems} have started over, but for those that {@linkplain SurvivesTransfer
   * survive}.
   */
  public Registration onTransfer(Consumer<SocketAddress> listener) {
    return world.register(onTransfer, listener);
  }

  private ClientLoop checkedLoop() {
    if (!isClosed()) {
      loop.scene().thread().check();
    }
    return loop;
  }

  private final class Events implements ClientLoop.Events {
    @Override
    public void onConnect() {
      PlayerController controller = controller();
      onConnect.fire(listener -> listener.accept(controller), loop.scene().errors()::report);
    }

    @Override
    public void onTransfer(SocketAddress target) {
      world.subsystems.onTransfer(loop.scene().errors()::report);
      onTransfer.fire(listener -> listener.accept(target), loop.scene().errors()::report);
    }

    @Override
    public void onDisconnect(DisconnectReason reason) {
      onDisconnect.fire(listener -> listener.accept(reason), loop.scene().errors()::report);
    }
  }

  /** A client's settings. One thread at a time. */
  public static final class Builder {
    final Map<Class<?>, Object> services = new HashMap<>();
    private final Schema schema;
    private Limits limits = Limits.DEFAULT;
    private byte[] login = {};
    private byte[] rejoinToken = {};
    private @Nullable ServerIdentity pin;
    private boolean plaintext;
    private boolean inputsEveryTick;

    private Builder(Schema schema) {
      this.schema = requireNonNull(schema);
    }

    /** A builder with the same settings, whose changes leave this one alone. */
    public Builder copy() {
      Builder copy = new Builder(schema);
      copy.services.putAll(services);
      copy.limits = limits;
      copy.login = login;
      copy.rejoinToken = rejoinToken;
      copy.pin = pin;
      copy.plaintext = plaintext;
      copy.inputsEveryTick = inputsEveryTick;
      return copy;
    }

    /**
     * Makes something of the game's, such as its audio, available through {@link World#service}.
     */
    public <S> Builder service(Class<S> type, S service) {
      services.put(type, requireNonNull(service));
      return this;
    }

    /** Replaces the default limits. */
    public Builder limits(Limits limits) {
      this.limits = requireNonNull(limits);
      return this;
    }

    /**
     * Accepts only the server with this key. Without a pin, someone on the path could pose as the
     * server.
     */
    public Builder pin(ServerIdentity server) {
      pin = requireNonNull(server);
      return this;
    }

    /** Turns encryption and authentication of packets off. The server must have chosen the same. */
    public Builder plaintext() {
      plaintext = true;
      return this;
    }

    /**
     * Makes every tick an {@linkplain World#isInputTick input tick}, however slowly the server
     * ticks. Inputs then arrive up to one of its ticks sooner, in more packets.
     */
    public Builder inputsEveryTick() {
      inputsEveryTick = true;
      return this;
    }

    /**
     * Sets what the server's {@code preLogin} sees, up to 4,096 bytes. It travels only after the
     * keys are agreed and the pin is checked.
     */
    public Builder login(byte[] payload) {
      if (payload.length > Credentials.MOST_PAYLOAD_BYTES) {
        throw new IllegalArgumentException(
            "A login has at most "
                + Credentials.MOST_PAYLOAD_BYTES
                + " bytes, but this one has "
                + payload.length);
      }
      login = payload.clone();
      return this;
    }

    /** Sets the login to the UTF-8 of a text. */
    public Builder login(String text) {
      return login(text.getBytes(StandardCharsets.UTF_8));
    }

    /**
     * Takes over the player of an earlier client, given its {@link NetClient#rejoinToken()}. The
     * token stands in for the login.
     */
    public Builder rejoin(byte[] token) {
      if (token.length != Credentials.TOKEN_BYTES) {
        throw new IllegalArgumentException(
            "A rejoin token has "
                + Credentials.TOKEN_BYTES
                + " bytes, but this one has "
                + token.length
                + "; a server gives one only if it has a rejoin grace period");
      }
      rejoinToken = token.clone();
      return this;
    }

    /** Whether it has been given a token to {@link #rejoin} with. */
    public boolean hasRejoinToken() {
      return rejoinToken.length > 0;
    }

    /**
     * Builds the client, which owns the transport from now on. It returns at once, apart from
     * looking up a host name; the handshake runs as the client is ticked.
     *
     * @throws java.io.UncheckedIOException if the name does not resolve; the transport is then
     *     closed
     */
    public NetClient connect(Transport transport, SocketAddress server) {
      return build(transport, () -> new NetClient(this, transport, server));
    }
  }
}
