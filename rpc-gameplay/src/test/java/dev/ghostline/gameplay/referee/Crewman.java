package dev.ghostline.gameplay.referee;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.ride.Barge;
import dev.ghostline.gameplay.ride.Chest;
import dev.ghostline.gameplay.ride.Crate;
import dev.ghostline.gameplay.ride.Pebble;
import dev.ghostline.gameplay.ride.Prop;
import dev.ghostline.gameplay.ride.Sailor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.joml.Vector3f;

/**
 * One player of a {@link RideReferee}'s game: what they do, and what each of their frames must
 * show.
 */
final class Crewman {
  private static final float GRAIN = 0.005f;

  /** What extrapolation and a glide can add to a place on the deck. */
  private static final float OVERBOARD = 1;

  final Venue.Seat seat;

  /** The server's. */
  Sailor sailor;

  int framesChecked;

  private final RideReferee referee;
  private final SplittableRandom random;
  private final World world;
  private final List<Sailor.Move> issued = new ArrayList<>();

  private Map<Object, Vector3f> lastPlaces = new HashMap<>();
  private double lastFrameAt;
  private long mastChangedAtNs;

  Crewman(RideReferee referee, Venue.Seat seat, SplittableRandom random) {
    this.referee = referee;
    this.seat = seat;
    this.random = random;
    world = seat.client.world();
    seat.afterFrame = this::afterFrame;
  }

  static Barge.Course anyCourse(SplittableRandom random) {
    return new Barge.Course(random.nextFloat(4), random.nextFloat(-0.7f, 0.7f));
  }

  void onMastChanged() {
    mastChangedAtNs = referee.venue.nowNs();
  }

  @SuppressWarnings("unchecked") // A copy has its original's class.
  private <T extends Actor> T copyOf(T actor) {
    return actor == null ? null : (T) world.findActor(actor.netId());
  }

  private void afterFrame() {
    Sailor own = copyOf(sailor);
    Barge barge = copyOf(referee.barge);
    double seconds = world.timing().localTime() - lastFrameAt;
    lastFrameAt += seconds;
    if (own == null
        || barge == null
        || !own.isLocallyOwned()
        || world.actors(Chest.class).isEmpty()) {
      return;
    }
    framesChecked++;
    checkTokens(own);
    checkAttachments(barge);
    checkDeckAndPebbles(barge, seconds);
    play(own, barge, seconds);
  }

  private void play(Sailor own, Barge barge, double seconds) {
    if (!referee.isPlaying()) {
      own.legs.input = new Sailor.Input(0, 0, false);
      barge.helm.course = new Barge.Course(0, 0);
    } else if (random.nextDouble() < 4 * seconds) {
      own.legs.input =
          new Sailor.Input(random.nextInt(-1, 2), random.nextInt(-1, 2), random.nextInt(3) == 0);
      barge.helm.course = anyCourse(random);
      Sailor.Move move = new Sailor.Move(random.nextInt(Chest.TOKENS), random.nextBoolean());
      if (own.hands.issue(move)) {
        issued.add(move);
      }
    }
  }

  /** On any line. A token that is in neither place is in the other player's bag. */
  private void checkTokens(Sailor own) {
    Sailor.Stock stock = own.stock();
    require(Collections.disjoint(stock.bag(), stock.chest()), "a token is shown twice: " + stock);
    require(
        issued.size() >= sailor.hands.ran.size()
            && issued.subList(0, sailor.hands.ran.size()).equals(sailor.hands.ran),
        "commands ran out of order");
  }

  private void checkAttachments(Barge barge) {
    Prop mast = copyOf(referee.mast);
    Prop flag = copyOf(referee.flag);
    if (!referee.venue.isCalm() || referee.venue.nowNs() - mastChangedAtNs < 2 * Venue.SECOND_NS) {
      return;
    }
    Vector3f top = barge.toWorld(new Vector3f(RideReferee.SEAT).mul(2));
    if (mast != null) {
      require(
          mast.place().distance(barge.toWorld(RideReferee.SEAT)) < GRAIN,
          "the mast is off the barge");
      require(flag.place().distance(top) < GRAIN, "the flag is off the mast");
    } else {
      // It is interpolated in the world, where the barge is too unless this client steers that.
      require(flag.place().distance(top) < 5, "the flag is lost without its mast");
    }
  }

  private void checkDeckAndPebbles(Barge barge, double seconds) {
    Map<Object, Vector3f> places = new HashMap<>();
    for (NetTransform transform : ViewClock.of(world).shown()) {
      Prop prop = (Prop) transform.actor();
      require(transform.position().isFinite(), prop + " is nowhere");
      if (prop instanceof Pebble pebble && pebble.isLocallyOwned()) {
        require(places.put(pebble.key, pebble.place()) == null, "a pebble has a twin");
        checkSpeed(pebble.key, pebble.place(), Pebble.SPEED, seconds);
      } else if ((prop instanceof Crate || prop instanceof Sailor) && referee.venue.isCalm()) {
        Vector3f aboard = barge.toLocal(prop.place());
        require(
            Math.max(Math.abs(aboard.x), Math.abs(aboard.z)) < Barge.HALF_SIDE + OVERBOARD,
            prop + " is overboard at " + aboard);
        if (prop instanceof Crate) {
          places.put(prop, aboard);
          // Two sailors push, and a correction or a change to prediction may come on top.
          checkSpeed(prop, aboard, 3 * Sailor.SPEED, seconds);
        }
      }
    }
    lastPlaces = places;
  }

  private void checkSpeed(Object key, Vector3f place, float realSpeed, double seconds) {
    Vector3f last = lastPlaces.get(key);
    if (last != null && referee.venue.isCalm()) {
      require(
          last.distance(place) <= GRAIN + 1.5 * realSpeed * seconds,
          key + " jumped from " + last + " to " + place);
    }
  }

  /** All has come to rest. */
  void checkEnd(World server) {
    Sailor own = copyOf(sailor);
    require(sailor.hands.ran.equals(issued), "a command was lost");
    require(own.hands.answers.size() == issued.size(), "a command had no answer");
    require(Set.copyOf(own.stock().bag()).equals(Set.copyOf(sailor.bag)), "the bag is wrong");
    require(world.actors(Pebble.class).isEmpty(), "a pebble is left over");
    for (Prop prop : server.actors(Prop.class)) {
      Prop copy = copyOf(prop);
      // A rotation travels to a sixth of a degree, which is 2 cm at the corner of the deck.
      require(
          copy == null ? prop == referee.mast : copy.place().distance(prop.place()) < 0.025,
          prop + " rests elsewhere");
    }
  }

  private void require(boolean holds, String problem) {
    if (!holds) {
      throw new AssertionError(problem + ", " + referee.venue);
    }
  }
}
