package dev.ghostline.spi;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes one {@code @Server}, {@code @Client} or {@code @NetMulticast} method. */
public final class RpcMethod {
  /** How many ordered lanes there are. */
  public static final int LANES = 8;

  /** Which annotation a method has. */
  public enum Direction {
    SERVER,
    CLIENT,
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
    qualifiedName = declarer.javaClass().getSimpleName() + "." + spec.name;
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

  public String name() {
    return spec.name;
  }

  public Direction direction() {
    return spec.direction;
  }

  public boolean isReliable() {
    return spec.reliable;
  }

  public int lane() {
    return spec.lane;
  }

  public boolean isValidated() {
    return spec.validated;
  }

  public boolean requiresOwnership() {
    return spec.requiresOwnership;
  }

  public boolean propagates() {
    return spec.propagates;
  }

  public boolean skipsOwner() {
    return spec.skipsOwner;
  }

  public boolean isPostAttached() {
    return spec.postAttached;
  }

  public boolean hasContext() {
    return spec.context;
  }

  public double maxPerSecond() {
    return spec.maxPerSecond;
  }

  /** The codec of the future's value, or null if the method returns void. */
  public @Nullable Codec<?> result() {
    return spec.result;
  }

  /** Everything that the two ends must agree on. */
  String signature() {
    Shape shape = new Shape();
    shape.text(
        spec.direction + " " + spec.name + (spec.reliable ? " reliable lane " + spec.lane : ""));
    shape.text(
        (spec.propagates ? " propagate" : "")
            + (spec.requiresOwnership ? "" : " anyone")
            + (spec.context ? " context(" : "("));
    for (Codec<?> parameter : spec.parameters) {
      shape.add(parameter).text(",");
    }
    shape.text(")");
    if (spec.result != null) {
      shape.add(spec.result);
    }
    return shape.toString();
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
      this.direction = direction;
      this.reliable = reliable;
    }

    /** The codecs of the parameters that are sent. A primitive is described by that of its box. */
    public Builder parameters(Codec<?>... codecs) {
      parameters = List.of(codecs);
      return this;
    }

    /** The method returns a future of this. */
    public Builder result(Codec<?> codec) {
      result = codec;
      return this;
    }

    public Builder lane(int lane) {
      this.lane = lane;
      return this;
    }

    public Builder maxPerSecond(double calls) {
      maxPerSecond = calls;
      return this;
    }

    /** The method has a {@code _Validate} hook. */
    public Builder validated() {
      validated = true;
      return this;
    }

    public Builder withoutOwnership() {
      requiresOwnership = false;
      return this;
    }

    public Builder propagate() {
      propagates = true;
      return this;
    }

    public Builder skipOwner() {
      skipsOwner = true;
      return this;
    }

    public Builder withoutPostAttached() {
      postAttached = false;
      return this;
    }

    /** A hook takes an {@code RpcContext}, so the call carries its time. */
    public Builder withContext() {
      context = true;
      return this;
    }

    public RpcMethod build() {
      return new RpcMethod(this);
    }
  }
}
