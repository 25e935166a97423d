package dev.ghostline.fleet;

import dev.ghostline.AcceptedBuilds;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionQuery;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The store of a single lobby service. Past its bounds, what is new fails as BUSY. */
final class MemoryMeetings implements MeetingStore {
  /** With their overhead, about 40,000 usual games. */
  private static final long MOST_CHARS = 48 << 20;

  private static final long SPARE_CHARS = MOST_CHARS / 4;
  private static final int CHARS_PER_ENTRY = 160;
  private static final int MOST_DEBTS = 200_000;
  private static final int MOST_BOXES = 4096;
  private static final long SWEEP_NS = Duration.ofSeconds(1).toNanos();

  private record Claim(String owner, String value) {
    int chars() {
      return CHARS_PER_ENTRY + value.length();
    }
  }

  private record Expiring<T>(T value, long endNs) {}

  private final Map<String, Expiring<Claim>> claims = new HashMap<>();
  private final Map<String, Expiring<Map<String, String>>> boxes = new HashMap<>();
  private final NavigableMap<String, Expiring<Session>> listed = new TreeMap<>();

  /** When each will be paid off. */
  private final Map<String, Long> debts = new HashMap<>();

  private final LongSupplier clock;
  private long chars;
  private long nowNs;
  private long sweptAtNs;

  MemoryMeetings() {
    this(System::nanoTime);
  }

  MemoryMeetings(LongSupplier clock) {
    this.clock = clock;
    sweptAtNs = clock.getAsLong();
  }

  @Override
  public synchronized boolean claim(String key, String owner, String value, Duration life) {
    Claim held = live(claims, key);
    if (held != null && !held.owner().equals(owner)) {
      return false;
    }
    Claim claim = new Claim(owner, value);
    checkRoom(held == null ? 0 : held.chars(), claim.chars());
    delete(key);
    claims.put(key, new Expiring<>(claim, nowNs + life.toNanos()));
    chars += claim.chars();
    return true;
  }

  @Override
  public synchronized @Nullable String read(String key) {
    Claim held = live(claims, key);
    return held == null ? null : held.value();
  }

  @Override
  public synchronized void delete(String key) {
    Expiring<Claim> gone = claims.remove(key);
    chars -= gone == null ? 0 : gone.value().chars();
  }

  @Override
  public synchronized boolean spend(String key, Duration cost, Duration mostDebt) {
    advance();
    long debtNs = Math.max(0, debts.getOrDefault(key, nowNs) - nowNs) + cost.toNanos();
    if (debtNs > mostDebt.toNanos()) {
      return false;
    }
    checkRoom(debts.containsKey(key) || debts.size() < MOST_DEBTS);
    debts.put(key, nowNs + debtNs);
    return true;
  }

  @Override
  public synchronized Posted post(String box, String sender, String letter, Duration life) {
    Map<String, String> letters = live(boxes, box);
    if (letters == null) {
      checkRoom(boxes.size() < MOST_BOXES);
      letters = new LinkedHashMap<>();
      boxes.put(box, new Expiring<>(letters, nowNs + life.toNanos()));
    }
    if (letters.size() >= MOST_LETTERS && !letters.containsKey(sender)) {
      return Posted.FULL;
    }
    return letters.put(sender, letter) == null ? Posted.NEW : Posted.REPLACED;
  }

  @Override
  public synchronized boolean hasMail(String box) {
    return live(boxes, box) != null;
  }

  @Override
  public synchronized List<String> collect(String box) {
    Map<String, String> letters = live(boxes, box);
    boxes.remove(box);
    return letters == null ? List.of() : List.copyOf(letters.values());
  }

  @Override
  public List<String> postedElsewhere() {
    return List.of();
  }

  @Override
  public synchronized void list(Session session, Duration life) {
    Session held = live(listed, session.id());
    checkRoom(held == null ? 0 : charsOf(held), charsOf(session));
    unlist(session.id());
    listed.put(session.id(), new Expiring<>(session, nowNs + life.toNanos()));
    chars += charsOf(session);
  }

  @Override
  public synchronized void unlist(String id) {
    Expiring<Session> gone = listed.remove(id);
    chars -= gone == null ? 0 : charsOf(gone.value());
  }

  /** Each hash is an object, and each mod a set of them. */
  private static int charsOf(Session session) {
    AcceptedBuilds accepted = session.accepted();
    int hashes =
        accepted.olderHashes().size() + accepted.requiredMods().stream().mapToInt(Set::size).sum();
    return CHARS_PER_ENTRY * (1 + session.settings().attributes().size() + hashes);
  }

  @Override
  public synchronized SessionPage find(long schemaHash, SessionQuery query) {
    advance();
    return SessionPage.of(
        query,
        listed.tailMap(query.cursor(), false).values().stream()
            .filter(entry -> !isOver(entry))
            .map(Expiring::value)
            .filter(session -> session.accepts(schemaHash) && query.matches(session))
            .limit(query.limit() + 1L)
            .toList());
  }

  @Override
  public void close() {}

  private <T> @Nullable T live(Map<String, Expiring<T>> table, String key) {
    advance();
    Expiring<T> entry = table.get(key);
    return entry == null || isOver(entry) ? null : entry.value();
  }

  private boolean isOver(Expiring<?> entry) {
    return nowNs - entry.endNs() >= 0;
  }

  private void advance() {
    nowNs = clock.getAsLong();
    if (nowNs - sweptAtNs >= SWEEP_NS) {
      sweptAtNs = nowNs;
      claims.values().removeIf(this::isOver);
      boxes.values().removeIf(this::isOver);
      listed.values().removeIf(this::isOver);
      chars =
          claims.values().stream().mapToLong(entry -> entry.value().chars()).sum()
              + listed.values().stream().mapToLong(entry -> charsOf(entry.value())).sum();
      debts.values().removeIf(paidAtNs -> nowNs - paidAtNs >= 0);
    }
  }

  /** What is here already has some room to grow, even when nothing new is taken. */
  private void checkRoom(int charsBefore, int charsAfter) {
    checkRoom(
        charsAfter <= charsBefore || chars < MOST_CHARS + (charsBefore > 0 ? SPARE_CHARS : 0));
  }

  private static void checkRoom(boolean hasRoom) {
    if (!hasRoom) {
      throw new SessionException(
          SessionException.Kind.BUSY, "The lobby service is full; try again later");
    }
  }
}
