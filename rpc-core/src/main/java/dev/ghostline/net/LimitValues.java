package dev.ghostline.net;

import static dev.ghostline.net.Setting.BACKLOG_BYTES;
import static dev.ghostline.net.Setting.CALL_TIMEOUT;
import static dev.ghostline.net.Setting.CLIENT_MESSAGE_BYTES;
import static dev.ghostline.net.Setting.DATAGRAM_BYTES;
import static dev.ghostline.net.Setting.LOAD_TIMEOUT;
import static dev.ghostline.net.Setting.PAUSE_TOLERANCE;
import static dev.ghostline.net.Setting.RECEIVE_WINDOW_BYTES;
import static dev.ghostline.net.Setting.SERVER_BACKLOG_BYTES;
import static dev.ghostline.net.Setting.SERVER_MESSAGE_BYTES;
import static dev.ghostline.net.Setting.STALL_TIMEOUT;
import static dev.ghostline.net.Setting.UNRELIABLE_CALL_BYTES;
import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.platform.Log;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Makes a whole set of limits from those that a game set: a default gives way, and a conflict of
 * two that were set is warned of.
 *
 * <p>The largest message must also fit its sender's backlog. Which message that is depends on the
 * end, so each endpoint lowers that one itself.
 */
final class LimitValues {
  final Map<Setting, Long> explicit = new EnumMap<>(Setting.class);
  final Map<Setting, Long> effective = new EnumMap<>(Setting.class);

  LimitValues(Map<Setting, Long> set) {
    explicit.putAll(set);
    for (Setting setting : Setting.values()) {
      effective.put(setting, explicit.getOrDefault(setting, setting.byDefault));
    }
    fitUnreliableCalls();
    fitReceiveWindow();
    fitBacklogs();
    for (Setting timeout : List.of(STALL_TIMEOUT, CALL_TIMEOUT)) {
      raise(timeout, get(PAUSE_TOLERANCE));
      warnIfOver(PAUSE_TOLERANCE, timeout, "a longer pause runs into the latter");
    }
    warnIfOver(PAUSE_TOLERANCE, LOAD_TIMEOUT, "a client that pauses while it loads is dropped");
  }

  long get(Setting setting) {
    return requireNonNull(effective.get(setting));
  }

  private void fitUnreliableCalls() {
    if (explicit.containsKey(UNRELIABLE_CALL_BYTES)) {
      raise(
          DATAGRAM_BYTES,
          Math.min(Transport.MAX_DATAGRAM, get(UNRELIABLE_CALL_BYTES) + Limits.DATAGRAM_OVERHEAD));
    }
    long room = get(DATAGRAM_BYTES) - Limits.DATAGRAM_OVERHEAD;
    lower(UNRELIABLE_CALL_BYTES, room);
    if (get(UNRELIABLE_CALL_BYTES) > room) {
      warn(
          UNRELIABLE_CALL_BYTES,
          DATAGRAM_BYTES,
          "an unreliable call of over " + room + " bytes throws");
    }
  }

  /** A sender starts only whole messages, so a window holds one while the next is under way. */
  private void fitReceiveWindow() {
    raise(RECEIVE_WINDOW_BYTES, 2 * get(CLIENT_MESSAGE_BYTES));
    lower(CLIENT_MESSAGE_BYTES, get(RECEIVE_WINDOW_BYTES) / 2);
    if (get(RECEIVE_WINDOW_BYTES) < 2 * get(CLIENT_MESSAGE_BYTES)) {
      throw new IllegalArgumentException(
          "receiveWindowBytes ("
              + get(RECEIVE_WINDOW_BYTES)
              + ") must be at least twice clientMessageBytes ("
              + get(CLIENT_MESSAGE_BYTES)
              + ")");
    }
  }

  private void fitBacklogs() {
    raise(BACKLOG_BYTES, 2 * Math.max(get(SERVER_MESSAGE_BYTES), get(CLIENT_MESSAGE_BYTES)));
    raise(SERVER_BACKLOG_BYTES, get(BACKLOG_BYTES));
    String onServer = "a server's call that its backlog cannot hold throws";
    warnIfOver(SERVER_MESSAGE_BYTES, BACKLOG_BYTES, onServer);
    warnIfOver(SERVER_MESSAGE_BYTES, SERVER_BACKLOG_BYTES, onServer);
    warnIfOver(
        CLIENT_MESSAGE_BYTES, BACKLOG_BYTES, "a client's call that its backlog cannot hold throws");
    warnIfOver(BACKLOG_BYTES, SERVER_BACKLOG_BYTES, "a server closes a connection at the latter");
  }

  private void raise(Setting setting, long least) {
    if (!explicit.containsKey(setting)) {
      effective.put(setting, Math.max(get(setting), least));
    }
  }

  private void lower(Setting setting, long most) {
    if (!explicit.containsKey(setting)) {
      effective.put(setting, Math.min(get(setting), most));
    }
  }

  private void warnIfOver(Setting inner, Setting outer, String outcome) {
    if (explicit.containsKey(inner) && explicit.containsKey(outer) && get(inner) > get(outer)) {
      warn(inner, outer, outcome);
    }
  }

  private void warn(Setting inner, Setting outer, String outcome) {
    Log.CORE.warn(
        "The limit {} does not fit {}: {}",
        inner.describe(get(inner)),
        outer.describe(get(outer)),
        outcome);
  }
}
