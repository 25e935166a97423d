package dev.ghostline.net;

import java.time.Duration;

/**
 * Each of the {@link Limits}: its name, default and range. A duration is held in nanoseconds, and
 * is off at zero.
 */
enum Setting {
  DATAGRAM_BYTES("datagramBytes", 1200, Limits.MIN_DATAGRAM, Transport.MAX_DATAGRAM),
  UNRELIABLE_CALL_BYTES("unreliableCallBytes", 1000, 16, Transport.MAX_DATAGRAM),
  SERVER_MESSAGE_BYTES("serverMessageBytes", 1 << 20, 1 << 10, 64 << 20),
  CLIENT_MESSAGE_BYTES("clientMessageBytes", 128 << 10, 1 << 10, 64 << 20),
  BACKLOG_BYTES("backlogBytes", 8 << 20, 1 << 10, 1 << 30),
  SERVER_BACKLOG_BYTES("serverBacklogBytes", 64 << 20, 1 << 10, Long.MAX_VALUE),
  RECEIVE_WINDOW_BYTES("receiveWindowBytes", 256 << 10, 16 << 10, 256 << 20),
  COLLECTION_ELEMENTS("collectionElements", 4096, 1, Integer.MAX_VALUE),
  PROPAGATE_BYTES_PER_SECOND("propagateBytesPerSecond", 16 << 10, 64, Integer.MAX_VALUE),
  PLAYERS("players", 128, 1, Integer.MAX_VALUE),
  BYTES_PER_SECOND("bytesPerSecond", 1_000_000, 1 << 10, 1L << 40),
  CALLS_PER_TICK("callsPerTick", 1024, 1, Integer.MAX_VALUE),
  NESTING("nesting", 32, 2, 256),
  MULTICASTS_PER_PERIOD("multicastsPerPeriod", 2, 1, Integer.MAX_VALUE),
  KEY_AGREEMENTS_PER_SECOND("keyAgreementsPerSecond", 250, 1, Integer.MAX_VALUE),
  TIMEOUT("timeout", Duration.ofSeconds(10), 1),
  STALL_TIMEOUT("stallTimeout", Duration.ofSeconds(60), 1),
  CALL_TIMEOUT("callTimeout", Duration.ofSeconds(30), 1),
  PAUSE_TOLERANCE("pauseTolerance", Duration.ZERO, 0),
  LONGEST_TICK("longestTick", Duration.ZERO, 1),
  LOAD_TIMEOUT("loadTimeout", Duration.ZERO, 1);

  final String label;
  final long byDefault;
  private final boolean isDuration;

  /** For a duration, in whole milliseconds. */
  private final long least;

  private final long most;

  Setting(String label, long byDefault, long least, long most) {
    this(label, byDefault, false, least, most);
  }

  Setting(String label, Duration byDefault, long leastMillis) {
    this(label, byDefault.toNanos(), true, leastMillis, Integer.MAX_VALUE);
  }

  Setting(String label, long byDefault, boolean isDuration, long least, long most) {
    this.label = label;
    this.byDefault = byDefault;
    this.isDuration = isDuration;
    this.least = least;
    this.most = most;
  }

  long check(long value) {
    if (value < least || value > most) {
      throw outOfRange(label, value);
    }
    return value;
  }

  long check(Duration value) {
    if (value.compareTo(Duration.ofMillis(least)) < 0
        || value.compareTo(Duration.ofMillis(most + 1)) >= 0) {
      throw outOfRange(label + " in milliseconds", value);
    }
    return value.toNanos();
  }

  private IllegalArgumentException outOfRange(String what, Object value) {
    return new IllegalArgumentException(
        what + " must be from " + least + " to " + most + ", but is " + value);
  }

  String describe(long value) {
    return label + "=" + (!isDuration ? value : value == 0 ? "off" : Duration.ofNanos(value));
  }
}
