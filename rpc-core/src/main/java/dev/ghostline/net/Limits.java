package dev.ghostline.net;

import java.time.Duration;

/**
 * The limits of a server or client. Immutable. The two ends exchange their sizes at the handshake,
 * and the smaller one holds, so it is always the sender that gets the error.
 */
public final class Limits {
  /** What a datagram needs beside the arguments of one unreliable call. */
  public static final int DATAGRAM_OVERHEAD = 160;

  /** The least that {@link Builder#datagramBytes} may be. */
  public static final int MIN_DATAGRAM = 508;

  /** The limits that hold unless others are given. */
  public static final Limits DEFAULT = builder().build();

  private static final int KIB = 1024;
  private static final int MIB = 1024 * KIB;

  private final Builder values;

  private Limits(Builder values) {
    this.values = values;
  }

  /** Starts from the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  /** The largest UDP payload; 1,200 by default. */
  public int datagramBytes() {
    return values.datagramBytes;
  }

  /**
   * The most bytes of an unreliable call's arguments, as far as a datagram has room; 1,000 by
   * default.
   */
  public int unreliableCallBytes() {
    return values.unreliableCallBytes;
  }

  /** The largest reliable call or actor's state from server to client; 1 MiB by default. */
  public int serverMessageBytes() {
    return values.serverMessageBytes;
  }

  /** The largest reliable call from client to server; 128 KiB by default. */
  public int clientMessageBytes() {
    return values.clientMessageBytes;
  }

  /**
   * The most unacknowledged reliable data of one connection, past which it is closed; 8 MiB by
   * default.
   */
  public long backlogBytes() {
    return values.backlogBytes;
  }

  /** The same over all connections, past which the largest is closed; 64 MiB by default. */
  public long serverBacklogBytes() {
    return values.serverBacklogBytes;
  }

  /**
   * The most that a server holds of what one client sent and has not yet run, at least twice the
   * largest call; 256 KiB by default.
   */
  public int receiveWindowBytes() {
    return values.receiveWindowBytes;
  }

  /**
   * The most elements of a collection from a client that has no {@code @MaxLength}; 4,096 by
   * default.
   */
  public int collectionElements() {
    return values.collectionElements;
  }

  /**
   * How many bytes a second one client's propagating calls may make each other client receive; 16
   * KiB by default.
   */
  public int propagateBytesPerSecond() {
    return values.propagateBytesPerSecond;
  }

  /** The most players, those who are away included; 128 by default. */
  public int players() {
    return values.players;
  }

  /** The most bytes a second sent on one connection, with IP and UDP headers; 1 MB by default. */
  public long bytesPerSecond() {
    return values.bytesPerSecond;
  }

  /**
   * How many calls of one client run in a tick, past which reliable ones wait and unreliable ones
   * are dropped; 1,024 by default.
   */
  public int callsPerTick() {
    return values.callsPerTick;
  }

  /** How deep records and collections may nest; 32 by default. */
  public int nesting() {
    return values.nesting;
  }

  /**
   * How often an unreliable multicast goes out per method, actor and update period; 2 by default.
   */
  public int multicastsPerPeriod() {
    return values.multicastsPerPeriod;
  }

  /**
   * How many handshakes a server computes in a second, and fewer if they take over 0.8 ms each; 250
   * by default.
   */
  public int keyAgreementsPerSecond() {
    return values.keyAgreementsPerSecond;
  }

  /**
   * The silence after which a peer is gone, and the time that each step of a join may take; 10 s by
   * default.
   */
  public Duration timeout() {
    return values.timeout;
  }

  /** How long connections are kept alive while the game thread does not tick; 60 s by default. */
  public Duration stallTimeout() {
    return values.stallTimeout;
  }

  /** How long a call that returns a future waits for its result; 30 s by default. */
  public Duration callTimeout() {
    return values.callTimeout;
  }

  /** Changes some limits. Each setter throws {@link IllegalArgumentException} outside its range. */
  public static final class Builder implements Cloneable {
    private int datagramBytes = 1200;
    private int unreliableCallBytes = 1000;
    private int serverMessageBytes = MIB;
    private int clientMessageBytes = 128 * KIB;
    private long backlogBytes = 8 * MIB;
    private long serverBacklogBytes = 64 * MIB;
    private int receiveWindowBytes = 256 * KIB;
    private int collectionElements = 4096;
    private int propagateBytesPerSecond = 16 * KIB;
    private int players = 128;
    private long bytesPerSecond = 1_000_000;
    private int callsPerTick = 1024;
    private int nesting = 32;
    private int multicastsPerPeriod = 2;
    private int keyAgreementsPerSecond = 250;
    private Duration timeout = Duration.ofSeconds(10);
    private Duration stallTimeout = Duration.ofSeconds(60);
    private Duration callTimeout = Duration.ofSeconds(30);

    private Builder() {}

    /** Sets {@link Limits#datagramBytes()}. */
    public Builder datagramBytes(int value) {
      check("datagramBytes", value, MIN_DATAGRAM, Transport.MAX_DATAGRAM);
      datagramBytes = value;
      return this;
    }

    /** Sets {@link Limits#unreliableCallBytes()}. */
    public Builder unreliableCallBytes(int value) {
      check("unreliableCallBytes", value, 16, Transport.MAX_DATAGRAM);
      unreliableCallBytes = value;
      return this;
    }

    /** Sets {@link Limits#serverMessageBytes()}. */
    public Builder serverMessageBytes(int value) {
      check("serverMessageBytes", value, KIB, 64 * MIB);
      serverMessageBytes = value;
      return this;
    }

    /** Sets {@link Limits#clientMessageBytes()}. */
    public Builder clientMessageBytes(int value) {
      check("clientMessageBytes", value, KIB, 64 * MIB);
      clientMessageBytes = value;
      return this;
    }

    /** Sets {@link Limits#backlogBytes()}. */
    public Builder backlogBytes(long value) {
      check("backlogBytes", value, KIB, 1024 * MIB);
      backlogBytes = value;
      return this;
    }

    /** Sets {@link Limits#serverBacklogBytes()}. */
    public Builder serverBacklogBytes(long value) {
      check("serverBacklogBytes", value, KIB, Long.MAX_VALUE);
      serverBacklogBytes = value;
      return this;
    }

    /** Sets {@link Limits#receiveWindowBytes()}. */
    public Builder receiveWindowBytes(int value) {
      check("receiveWindowBytes", value, 16 * KIB, 256 * MIB);
      receiveWindowBytes = value;
      return this;
    }

    /** Sets {@link Limits#collectionElements()}. */
    public Builder collectionElements(int value) {
      check("collectionElements", value, 1, Integer.MAX_VALUE);
      collectionElements = value;
      return this;
    }

    /** Sets {@link Limits#propagateBytesPerSecond()}. */
    public Builder propagateBytesPerSecond(int value) {
      check("propagateBytesPerSecond", value, 64, Integer.MAX_VALUE);
      propagateBytesPerSecond = value;
      return this;
    }

    /** Sets {@link Limits#players()}. */
    public Builder players(int value) {
      check("players", value, 1, Integer.MAX_VALUE);
      players = value;
      return this;
    }

    /** Sets {@link Limits#bytesPerSecond()}. */
    public Builder bytesPerSecond(long value) {
      check("bytesPerSecond", value, KIB, 1L << 40);
      bytesPerSecond = value;
      return this;
    }

    /** Sets {@link Limits#callsPerTick()}. */
    public Builder callsPerTick(int value) {
      check("callsPerTick", value, 1, Integer.MAX_VALUE);
      callsPerTick = value;
      return this;
    }

    /** Sets {@link Limits#nesting()}. */
    public Builder nesting(int value) {
      check("nesting", value, 2, 256);
      nesting = value;
      return this;
    }

    /** Sets {@link Limits#multicastsPerPeriod()}. */
    public Builder multicastsPerPeriod(int value) {
      check("multicastsPerPeriod", value, 1, Integer.MAX_VALUE);
      multicastsPerPeriod = value;
      return this;
    }

    /** Sets {@link Limits#keyAgreementsPerSecond()}. */
    public Builder keyAgreementsPerSecond(int value) {
      check("keyAgreementsPerSecond", value, 1, Integer.MAX_VALUE);
      keyAgreementsPerSecond = value;
      return this;
    }

    /** Sets {@link Limits#timeout()}. */
    public Builder timeout(Duration value) {
      check("timeout in milliseconds", value.toMillis(), 1, Integer.MAX_VALUE);
      timeout = value;
      return this;
    }

    /** Sets {@link Limits#stallTimeout()}. */
    public Builder stallTimeout(Duration value) {
      check("stallTimeout in milliseconds", value.toMillis(), 1, Integer.MAX_VALUE);
      stallTimeout = value;
      return this;
    }

    /** Sets {@link Limits#callTimeout()}. */
    public Builder callTimeout(Duration value) {
      check("callTimeout in milliseconds", value.toMillis(), 1, Integer.MAX_VALUE);
      callTimeout = value;
      return this;
    }

    /** The limits, which later changes to this builder do not affect. */
    public Limits build() {
      if (receiveWindowBytes < 2L * clientMessageBytes) {
        throw new IllegalArgumentException(
            "receiveWindowBytes ("
                + receiveWindowBytes
                + ") must be at least twice clientMessageBytes ("
                + clientMessageBytes
                + ")");
      }
      try {
        return new Limits((Builder) clone());
      } catch (CloneNotSupportedException e) {
        throw new AssertionError(e);
      }
    }

    private static void check(String name, long value, long min, long max) {
      if (value < min || value > max) {
        throw new IllegalArgumentException(
            name + " must be from " + min + " to " + max + ", but is " + value);
      }
    }
  }
}
