package dev.ghostline.spi;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.CallDescription;
import dev.ghostline.internal.platform.Backports;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Describes one {@code @Server}, {@code @Client} or {@code @NetMulticast} method. Any thread.
 *
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public final class RpcMethod {
  /** How many ordered lanes there are. */
  public static final int LANES = 8;

  /** Which annotation a method has. */
  public enum Direction {
    /** To the server. */
    SERVER,
    /** To the owner's client. */
    CLIENT,
    /** To the server and every client that has the actor. */
    MULTICAST
  }

  private final Builder spec;
  private @Nullable NetType<?> declarer;
  private String qualifiedName = "";
  private int index;
  private int id;

  private RpcMethod(Builder spec) {
    this.spec = spec;
  }

  /** Starts to describe a method. */
  public static Builder builder(String name, Direction direction, boolean reliable) {
    return new Builder(name, direction, reliable);
  }

  void declare(NetType<?> declarer, int index, int id) {
    this.declarer = declarer;
    this.index = index;
    this.id = id;
    qualifiedName = declarer.simpleName() + "." + spec.name;
  }

  /** Runs this method's hooks on an actor or component. */
  public void invoke(NetObject target, IncomingCall call) {
    declarer().invokeOn(target, index, call);
  }

  /** The class that declares it. */
  public NetType<?> declarer() {
    return requireNonNull(declarer);
  }

  /** Its number on the wire, the same in every subclass. */
  public int id() {
    return id;
  }

  /** Its name, without that of its class. */
  public String name() {
    return spec.name;
  }

  /** Which of the three annotations it has. */
  public Direction direction() {
    return spec.direction;
  }

  /** Whether it runs exactly once and in order. */
  public boolean isReliable() {
    return spec.reliable;
  }

  /** Its ordered lane. */
  public int lane() {
    return spec.lane;
  }

  /** Whether it has a {@code _Validate} hook. */
  public boolean isValidated() {
    return spec.validated;
  }

  /** Whether only the owner's client may call it. */
  public boolean requiresOwnership() {
    return spec.requiresOwnership;
  }

  /** Whether the server may pass it on to the clients. */
  public boolean propagates() {
    return spec.propagates;
  }

  /** Whether a multicast leaves out the owner's client. */
  public boolean skipsOwner() {
    return spec.skipsOwner;
  }

  /** Whether its actor's state must arrive first. */
  public boolean isPostAttached() {
    return spec.postAttached;
  }

  /** Whether a hook takes an {@code RpcContext}, so that the time of the call is sent. */
  public boolean hasContext() {
    return spec.context;
  }

  /** How often one player may call it, or 0 for no limit. */
  public double maxPerSecond() {
    return spec.maxPerSecond;
  }

  /** The codec of the future's value, or null if the method returns void. */
  public @Nullable Codec<?> result() {
    return spec.result;
  }

  CallDescription describe() {
    String direction =
        switch (spec.direction) {
          case SERVER -> CallDescription.SERVER;
          case CLIENT -> CallDescription.CLIENT;
          case MULTICAST -> CallDescription.MULTICAST;
        };
    return new CallDescription(
        spec.wireName,
        direction,
        spec.reliable,
        spec.lane,
        spec.propagates,
        spec.requiresOwnership,
        spec.context,
        new Shape().membersOf(spec.parameterNames, spec.parameters),
        spec.result == null ? null : Shape.of(spec.result));
  }

  /** As in {@code Weapon.serverFire}. */
  @Override
  public String toString() {
    return qualifiedName;
  }

  /** Collects the elements of the annotation and what the hooks need. */
  public static final class Builder {
    private final String name;
    private final Direction direction;
    private final boolean reliable;
    private String wireName;
    private List<String> parameterNames = List.of();
    private List<Codec<?>> parameters = List.of();
    private @Nullable Codec<?> result;
    private int lane;
    private double maxPerSecond;
    private boolean validated;
    private boolean requiresOwnership = true;
    private boolean propagates;
    private boolean skipsOwner;
    private boolean postAttached = true;
    private boolean context;

    private Builder(String name, Direction direction, boolean reliable) {
      this.name = name;
      wireName = name;
      this.direction = direction;
      this.reliable = reliable;
    }

    /** The codecs of the parameters that are sent. A primitive is described by that of its box. */
    public Builder parameters(Codec<?>... codecs) {
      parameters = List.of(codecs);
      parameterNames =
          IntStream.range(0, codecs.length).mapToObj(i -> "arg" + i).collect(Backports.toList());
      return this;
    }

    /** Sets its {@code @WireName}. */
    public Builder wireName(String wireName) {
      this.wireName = wireName;
      return this;
    }

    /** The names of those parameters on the wire. The first release's stubs give none. */
    public Builder parameterNames(String... names) {
      parameterNames = List.of(names);
      return this;
    }

    /** The method returns a future of this. */
    public Builder result(Codec<?> codec) {
      result = codec;
      return this;
    }

    /** Sets its ordered lane. */
    public Builder lane(int lane) {
      this.lane = lane;
      return this;
    }

    /** Sets how often one player may call it. */
    public Builder maxPerSecond(double calls) {
      maxPerSecond = calls;
      return this;
    }

    /** The method has a {@code _Validate} hook. */
    public Builder validated() {
      validated = true;
      return this;
    }

    /** For {@code requiresOwnership = false}. */
    public Builder withoutOwnership() {
      requiresOwnership = false;
      return this;
    }

    /** For {@code propagate = true}. */
    public Builder propagate() {
      propagates = true;
      return this;
    }

    /** For {@code skipOwner = true}. */
    public Builder skipOwner() {
      skipsOwner = true;
      return this;
    }

    /** For {@code postAttached = false}. */
    public Builder withoutPostAttached() {
      postAttached = false;
      return this;
    }

    /** A hook takes an {@code RpcContext}, so the call carries its time. */
    public Builder withContext() {
      context = true;
      return this;
    }

    /** The method, which one {@link NetType} must then declare. */
    public RpcMethod build() {
      return new RpcMethod(this);
    }
  }
}
