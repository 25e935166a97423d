package dev.ghostline.examples.blaster.rules;

import dev.ghostline.Audience;
import dev.ghostline.RpcContext;
import dev.ghostline.World;
import dev.ghostline.annotation.MaxLength;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.match.GameState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** What every player knows of the match, and the news that goes to them all. */
@NetClass
public abstract class BlasterGame extends GameState {
  /** Where the rocket or grenade of that number went off. */
  record End(
      @Quantized(min = 0, max = LAUNCHES - 1) int number,
      @Quantized(min = -128, max = 128, precision = 0.01) Vector3f point) {}

  /** Far more than can be in the air. */
  private static final int LAUNCHES = 4096;

  private static final int REPEATS = 2;
  private static final int MOST_ENDS = 16;

  @Replicated int lobbySize;

  /** On a client: the others' rockets and grenades that wait for the server's word, by number. */
  private final Map<Integer, LocalFlight> flights = new HashMap<>();

  private final List<End> recentEnds = new ArrayList<>();
  private int launches;

  BlasterGame() {}

  /** The match of a world, or null if a client has not been sent it yet. */
  public static @Nullable BlasterGame of(World world) {
    List<BlasterGame> games = world.actors(BlasterGame.class);
    return games.isEmpty() ? null : games.get(0);
  }

  /** How many players the lobby waits for. */
  public int lobbySize() {
    return lobbySize;
  }

  /** The player whose client this is. */
  public @Nullable BlasterPlayer me() {
    return (BlasterPlayer) localPlayer();
  }

  @NetMulticast(reliable = true, postAttached = false)
  abstract void multicastAnnounce(String text);

  void multicastAnnounce_Implementation(String text) {
    if (world().isClient()) {
      world().service(Effects.class).announced(text);
    }
  }

  @NetMulticast(reliable = true, postAttached = false)
  abstract void multicastElimination(
      @Nullable BlasterPlayer attacker, BlasterPlayer victim, WeaponKind weapon);

  void multicastElimination_Implementation(
      @Nullable BlasterPlayer attacker, BlasterPlayer victim, WeaponKind weapon, RpcContext call) {
    if (world().isClient()) {
      whenSeen(call, () -> world().service(Effects.class).eliminated(attacker, victim, weapon));
    }
  }

  int nextLaunch() {
    launches = (launches + 1) % LAUNCHES;
    return launches;
  }

  @NetMulticast(reliable = true, postAttached = false)
  abstract void multicastLaunch(
      Audience audience,
      @Quantized(min = 0, max = LAUNCHES - 1) int number,
      @Nullable BlasterPlayer shooter,
      Launch launch,
      float age);

  void multicastLaunch_Implementation(
      int number, @Nullable BlasterPlayer shooter, Launch launch, float age, RpcContext call) {
    if (world().isClient()) {
      LocalFlight flight = new LocalFlight(world(), launch, call.serverTime() - age);
      flights.put(number, flight);
      whenSeen(call, () -> flight.show(shooter == null ? null : shooter.fighter()));
    }
  }

  /** A resend takes a round trip, in which a rocket flies on, so the next ticks say it again. */
  void tellOfExplosion(Audience audience, int number, Vector3f point, float radius) {
    multicastExplosion(audience, number, point, radius);
    if (recentEnds.size() < MOST_ENDS) {
      End end = new End(number, point);
      recentEnds.add(end);
      after((REPEATS + 0.5) / Rules.SERVER_RATE, () -> recentEnds.remove(end));
    }
  }

  @Override
  protected void tick(float seconds) {
    super.tick(seconds);
    if (!recentEnds.isEmpty()) {
      multicastEnds(List.copyOf(recentEnds));
    }
  }

  /** One call for all, since unreliable multicasts are throttled. */
  @NetMulticast(reliable = false)
  abstract void multicastEnds(@MaxLength(MOST_ENDS) List<End> ends);

  void multicastEnds_Implementation(List<End> ends) {
    for (End end : ends) {
      LocalFlight flight = flights.get(end.number());
      if (flight != null) {
        flight.endAt(end.point());
      }
    }
  }

  @NetMulticast(reliable = true, postAttached = false)
  abstract void multicastExplosion(
      Audience audience,
      @Quantized(min = 0, max = LAUNCHES - 1) int number,
      @Quantized(min = -128, max = 128, precision = 0.01) Vector3f point,
      @Quantized(min = 0, max = 15, precision = 0.5) float radius);

  void multicastExplosion_Implementation(
      int number, Vector3f point, float radius, RpcContext call) {
    LocalFlight flight = flights.remove(number);
    if (flight != null) {
      flight.endAt(point);
    } else if (world().isClient()) {
      // It never cleared the muzzle, or was launched before this client joined.
      whenSeen(call, () -> world().service(Effects.class).exploded(point, radius));
    }
  }

  private void whenSeen(RpcContext call, Runnable effect) {
    ViewClock.of(world()).at(call.serverTime(), effect);
  }
}
