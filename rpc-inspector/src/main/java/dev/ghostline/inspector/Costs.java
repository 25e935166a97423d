package dev.ghostline.inspector;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The page's tables of traffic by name, with whose they are and what time they cover.
 *
 * @param playerId empty for all players together, as is {@code playerName}
 * @param from the server time at which the period starts; never before the player joined
 * @param tables null if the period is still too short for a rate
 */
record Costs(
    String playerId,
    String playerName,
    Period period,
    double from,
    double to,
    @Nullable Tables tables) {
  /** Over less than this, one call more or less would swamp a rate. */
  static final double LEAST_RATE_SECONDS = 0.5;

  private static final Breakdown NOTHING = new Breakdown(Map.of(), Map.of(), Map.of());
  private static final Traffic NO_TRAFFIC = new Tally().toTraffic();

  enum Period {
    /** Per second, over the timeline's window. */
    RATE,
    /** In total, since counting began. */
    TOTAL
  }

  /** {@code wireBytesSent} is all of the UDP payload, of which the rows explain a part. */
  record Tables(
      List<Row> methods, List<Row> properties, List<Row> classes, @Nullable Double wireBytesSent) {}

  record Row(
      String name,
      double callsSent,
      double callsReceived,
      double callBytesSent,
      double callBytesReceived,
      double stateBytesSent,
      double handlerMs,
      double dropped) {}

  static List<Costs> ofAll(Reading before, Reading now, double startTime) {
    Breakdown traffic = now.snapshot().traffic();
    Tables rates =
        rates(
            before.snapshot().traffic(),
            traffic,
            now.stats.bytesSent() - before.stats.bytesSent(),
            now.time - before.time);
    return List.of(
        new Costs("", "", Period.RATE, before.time, now.time, rates),
        new Costs("", "", Period.TOTAL, startTime, now.time, totals(traffic)));
  }

  static List<Costs> ofPlayer(Reading before, Reading now, Reading.Peer peer) {
    Account.Copy account = peer.account();
    Account.Copy past = before.accountOf(account);
    Breakdown traffic = Lines.breakDown(now.lines, List.of(account));
    double from = Math.max(before.time, account.openedAt());
    Tables rates =
        rates(
            Lines.breakDown(before.lines, List.of(past)),
            traffic,
            account.wireBytesSent() - past.wireBytesSent(),
            now.time - from);
    String id = Names.ofId(account.playerId());
    return List.of(
        new Costs(id, account.name(), Period.RATE, from, now.time, rates),
        new Costs(id, account.name(), Period.TOTAL, account.openedAt(), now.time, totals(traffic)));
  }

  static long allDrops(Traffic traffic) {
    return traffic.drops().values().stream().mapToLong(Long::longValue).sum();
  }

  private static @Nullable Tables rates(
      Breakdown before, Breakdown now, long wireBytesSent, double seconds) {
    return seconds < LEAST_RATE_SECONDS
        ? null
        : tables(before, now, seconds, (double) wireBytesSent / seconds);
  }

  /** With no bytes on the wire, since those are counted from before the inspector was attached. */
  private static Tables totals(Breakdown now) {
    return tables(NOTHING, now, 1, null);
  }

  private static Tables tables(
      Breakdown before, Breakdown now, double divisor, @Nullable Double wireBytesSent) {
    return new Tables(
        rows(before.methods(), now.methods(), divisor),
        rows(before.properties(), now.properties(), divisor),
        rows(before.classes(), now.classes(), divisor),
        wireBytesSent);
  }

  private static List<Row> rows(
      Map<String, Traffic> before, Map<String, Traffic> now, double divisor) {
    return now.entrySet().stream()
        .filter(named -> !named.getValue().equals(before.getOrDefault(named.getKey(), NO_TRAFFIC)))
        .map(
            named ->
                row(
                    named.getKey(),
                    before.getOrDefault(named.getKey(), NO_TRAFFIC),
                    named.getValue(),
                    divisor))
        .toList();
  }

  private static Row row(String name, Traffic before, Traffic now, double divisor) {
    return new Row(
        name,
        (double) (now.callsSent() - before.callsSent()) / divisor,
        (double) (now.callsReceived() - before.callsReceived()) / divisor,
        (double) (now.callBytesSent() - before.callBytesSent()) / divisor,
        (double) (now.callBytesReceived() - before.callBytesReceived()) / divisor,
        (double) (now.stateBytesSent() - before.stateBytesSent()) / divisor,
        Timeline.millis(now.handlerTime().minus(before.handlerTime())) / divisor,
        (double) (allDrops(now) - allDrops(before)) / divisor);
  }
}
