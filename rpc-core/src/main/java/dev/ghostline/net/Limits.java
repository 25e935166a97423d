package dev.ghostline.net;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The limits of a server or client. Immutable. The handshake settles the {@link ConnectionLimits}:
 * the smaller of the two ends' sizes, and the server's limits on elements, nesting and propagation.
 */
public final class Limits {
  /** What a datagram needs beside the arguments of one unreliable call. */
  public static final int DATAGRAM_OVERHEAD = 160;

  /** The least that {@link Builder#datagramBytes} may be. */
  public static final int MIN_DATAGRAM = 508;

  /** The limits that hold unless others are given. */
  public static final Limits DEFAULT = builder().build();

  private final LimitValues values;

  private Limits(LimitValues values) {
    this.values = values;
  }

  /** Starts from the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  /** Starts from the limits that were set here. The others are derived anew. */
  public Builder toBuilder() {
    Builder builder = new Builder();
    builder.explicit.putAll(values.explicit);
    return builder;
  }

  /** The largest UDP payload; 1,200 by default. */
  public int datagramBytes() {
    return (int) values.get(Setting.DATAGRAM_BYTES);
  }

  /**
   * The most bytes of an unreliable call's arguments, as far as a datagram has room; 1,000 by
   * default.
   */
  public int unreliableCallBytes() {
    return (int) values.get(Setting.UNRELIABLE_CALL_BYTES);
  }

  /** The largest reliable call or actor's state from server to client; 1 MiB by default. */
  public int serverMessageBytes() {
    return (int) values.get(Setting.SERVER_MESSAGE_BYTES);
  }

  /** The largest reliable call from client to server; 128 KiB by default. */
  public int clientMessageBytes() {
    return (int) values.get(Setting.CLIENT_MESSAGE_BYTES);
  }

  /**
   * The most unacknowledged reliable data of one connection, past which it is closed; 8 MiB by
   * default.
   */
  public long backlogBytes() {
    return values.get(Setting.BACKLOG_BYTES);
  }

  /**
   * The same over all connections, with a multicast's body counted once, past which the largest is
   * closed; 64 MiB by default.
   */
  public long serverBacklogBytes() {
    return values.get(Setting.SERVER_BACKLOG_BYTES);
  }

  /**
   * The most that a server holds of what one client sent and has not yet run, at least twice the
   * largest call; 256 KiB by default.
   */
  public int receiveWindowBytes() {
    return (int) values.get(Setting.RECEIVE_WINDOW_BYTES);
  }

  /**
   * The most elements of a collection from a client that has no {@code @MaxLength}; 4,096 by
   * default.
   */
  public int collectionElements() {
    return (int) values.get(Setting.COLLECTION_ELEMENTS);
  }

  /**
   * How many bytes a second one client's propagating calls may make each other client receive; 16
   * KiB by default.
   */
  public int propagateBytesPerSecond() {
    return (int) values.get(Setting.PROPAGATE_BYTES_PER_SECOND);
  }

  /** The most players, those who are away included; 128 by default. */
  public int players() {
    return (int) values.get(Setting.PLAYERS);
  }

  /** The most bytes a second sent on one connection, with IP and UDP headers; 1 MB by default. */
  public long bytesPerSecond() {
    return values.get(Setting.BYTES_PER_SECOND);
  }

  /**
   * How many calls of one client run in a tick, past which reliable ones wait and unreliable ones
   * are dropped; 1,024 by default.
   */
  public int callsPerTick() {
    return (int) values.get(Setting.CALLS_PER_TICK);
  }

  /** How deep records and collections may nest; 32 by default. */
  public int nesting() {
    return (int) values.get(Setting.NESTING);
  }

  /**
   * How often an unreliable multicast goes out per method, actor and update period; 2 by default.
   */
  public int multicastsPerPeriod() {
    return (int) values.get(Setting.MULTICASTS_PER_PERIOD);
  }

  /**
   * How many handshakes a server computes in a second, and fewer if they take over 0.8 ms each; 250
   * by default.
   */
  public int keyAgreementsPerSecond() {
    return (int) values.get(Setting.KEY_AGREEMENTS_PER_SECOND);
  }

  /**
   * The silence after which a peer is gone, and the time that each step of a join may take; 10 s by
   * default.
   */
  public Duration timeout() {
    return Duration.ofNanos(values.get(Setting.TIMEOUT));
  }

  /** How long connections are kept alive while the game thread does not tick; 60 s by default. */
  public Duration stallTimeout() {
    return Duration.ofNanos(values.get(Setting.STALL_TIMEOUT));
  }

  /** How long a call that returns a future waits for its result; 30 s by default. */
  public Duration callTimeout() {
    return Duration.ofNanos(values.get(Setting.CALL_TIMEOUT));
  }

  /**
   * How long a whole process may stand still, as at a breakpoint, before its peer gives up on it.
   * Set it on both ends. It extends the silence of {@link #timeout}, but not the steps of a join,
   * and raises {@link #stallTimeout} and {@link #callTimeout} unless they are set. Zero by default.
   */
  public Duration pauseTolerance() {
    return Duration.ofNanos(values.get(Setting.PAUSE_TOLERANCE));
  }

  /**
   * The most time that {@code tick()} passes to actors and timers, however long the gap since the
   * last tick was. The server's time still follows the clock. None by default.
   */
  public Optional<Duration> longestTick() {
    return unlessOff(Setting.LONGEST_TICK);
  }

  /**
   * How long a server lets a client load a level, before it drops it with {@code LOAD_FAILED}. None
   * by default.
   */
  public Optional<Duration> loadTimeout() {
    return unlessOff(Setting.LOAD_TIMEOUT);
  }

  private Optional<Duration> unlessOff(Setting setting) {
    long nanos = values.get(setting);
    return nanos == 0 ? Optional.empty() : Optional.of(Duration.ofNanos(nanos));
  }

  /** Whether every limit is the same, be it set or derived. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Limits limits && values.effective.equals(limits.values.effective);
  }

  @Override
  public int hashCode() {
    return values.effective.hashCode();
  }

  /** Every limit by name, for a log. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "Limits[", "]");
    values.effective.forEach((setting, value) -> text.add(setting.describe(value)));
    return text.toString();
  }

  /** Changes some limits. Each setter throws {@link IllegalArgumentException} outside its range. */
  public static final class Builder implements Cloneable {
    private final Map<Setting, Long> explicit = new EnumMap<>(Setting.class);

    private Builder() {}

    /** Sets {@link Limits#datagramBytes()}. */
    public Builder datagramBytes(int value) {
      return set(Setting.DATAGRAM_BYTES, value);
    }

    /** Sets {@link Limits#unreliableCallBytes()}. */
    public Builder unreliableCallBytes(int value) {
      return set(Setting.UNRELIABLE_CALL_BYTES, value);
    }

    /** Sets {@link Limits#serverMessageBytes()}. */
    public Builder serverMessageBytes(int value) {
      return set(Setting.SERVER_MESSAGE_BYTES, value);
    }

    /** Sets {@link Limits#clientMessageBytes()}. */
    public Builder clientMessageBytes(int value) {
      return set(Setting.CLIENT_MESSAGE_BYTES, value);
    }

    /** Sets {@link Limits#backlogBytes()}. */
    public Builder backlogBytes(long value) {
      return set(Setting.BACKLOG_BYTES, value);
    }

    /** Sets {@link Limits#serverBacklogBytes()}. */
    public Builder serverBacklogBytes(long value) {
      return set(Setting.SERVER_BACKLOG_BYTES, value);
    }

    /** Sets {@link Limits#receiveWindowBytes()}. */
    public Builder receiveWindowBytes(int value) {
      return set(Setting.RECEIVE_WINDOW_BYTES, value);
    }

    /** Sets {@link Limits#collectionElements()}. */
    public Builder collectionElements(int value) {
      return set(Setting.COLLECTION_ELEMENTS, value);
    }

    /** Sets {@link Limits#propagateBytesPerSecond()}. */
    public Builder propagateBytesPerSecond(int value) {
      return set(Setting.PROPAGATE_BYTES_PER_SECOND, value);
    }

    /** Sets {@link Limits#players()}. */
    public Builder players(int value) {
      return set(Setting.PLAYERS, value);
    }

    /** Sets {@link Limits#bytesPerSecond()}. */
    public Builder bytesPerSecond(long value) {
      return set(Setting.BYTES_PER_SECOND, value);
    }

    /** Sets {@link Limits#callsPerTick()}. */
    public Builder callsPerTick(int value) {
      return set(Setting.CALLS_PER_TICK, value);
    }

    /** Sets {@link Limits#nesting()}. */
    public Builder nesting(int value) {
      return set(Setting.NESTING, value);
    }

    /** Sets {@link Limits#multicastsPerPeriod()}. */
    public Builder multicastsPerPeriod(int value) {
      return set(Setting.MULTICASTS_PER_PERIOD, value);
    }

    /** Sets {@link Limits#keyAgreementsPerSecond()}. */
    public Builder keyAgreementsPerSecond(int value) {
      return set(Setting.KEY_AGREEMENTS_PER_SECOND, value);
    }

    /** Sets {@link Limits#timeout()}. */
    public Builder timeout(Duration value) {
      return set(Setting.TIMEOUT, value);
    }

    /** Sets {@link Limits#stallTimeout()}. */
    public Builder stallTimeout(Duration value) {
      return set(Setting.STALL_TIMEOUT, value);
    }

    /** Sets {@link Limits#callTimeout()}. */
    public Builder callTimeout(Duration value) {
      return set(Setting.CALL_TIMEOUT, value);
    }

    /** Sets {@link Limits#pauseTolerance()}. */
    public Builder pauseTolerance(Duration value) {
      return set(Setting.PAUSE_TOLERANCE, value);
    }

    /** Sets {@link Limits#longestTick()}. */
    public Builder longestTick(Duration value) {
      return set(Setting.LONGEST_TICK, value);
    }

    /** Sets {@link Limits#loadTimeout()}. */
    public Builder loadTimeout(Duration value) {
      return set(Setting.LOAD_TIMEOUT, value);
    }

    /**
     * The limits, which later changes to this builder do not affect. A limit that was not set gives
     * way to one that was. Where two that were set conflict, a warning is logged and the stricter
     * one holds.
     *
     * @throws IllegalArgumentException if both were set, and {@code receiveWindowBytes} is less
     *     than twice {@code clientMessageBytes}
     */
    public Limits build() {
      return new Limits(new LimitValues(explicit));
    }

    private Builder set(Setting setting, long value) {
      explicit.put(setting, setting.check(value));
      return this;
    }

    private Builder set(Setting setting, Duration value) {
      explicit.put(setting, setting.check(value));
      return this;
    }
  }
}
