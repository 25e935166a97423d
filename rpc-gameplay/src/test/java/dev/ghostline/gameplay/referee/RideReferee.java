package dev.ghostline.gameplay.referee;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.World;
import dev.ghostline.gameplay.ride.Barge;
import dev.ghostline.gameplay.ride.Chest;
import dev.ghostline.gameplay.ride.Crate;
import dev.ghostline.gameplay.ride.Harbour;
import dev.ghostline.gameplay.ride.Prop;
import dev.ghostline.gameplay.ride.Sailor;
import dev.ghostline.gameplay.ride.Yard;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * One seed of a game on a barge that changes hands, on the referee's lines. Sailors walk, sit, push
 * crates, move tokens and throw pebbles, and a {@link Crewman} checks each frame of each.
 */
final class RideReferee {
  static final Vector3fc SEAT = new Vector3f(1, 0.5f, 1);

  private static final long PLAY_NS = 10 * Venue.SECOND_NS;

  /** For the longest mishap, and then for all to come to rest. */
  private static final long SETTLING_NS = 7 * Venue.SECOND_NS;

  final Venue venue;
  final Barge barge;
  final Prop mast;
  final Prop flag;

  private final World world;
  private final SplittableRandom random;
  private final Chest chest;
  private final List<Crewman> crew = new ArrayList<>();

  RideReferee(long seed) {
    random = new SplittableRandom(seed).split();
    venue =
        new Venue(
            seed,
            random,
            Harbour.SCHEMA,
            Venue.pick(random, 20, 30, 60),
            PLAY_NS,
            server -> server.cullDistance(500));
    world = venue.server.world();
    barge = world.spawn(Barge.class);
    mast = attachedTo(barge);
    flag = attachedTo(mast);
    chest = Chest.spawn(world);
    world.spawn(Yard.class);
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      Crate.spawn(world, random.nextFloat(-3, 3), random.nextFloat(-3, 3));
    }
    for (int i = 0; i < 2; i++) {
      crew.add(new Crewman(this, venue.connect(), random.split()));
    }
  }

  private Prop attachedTo(Prop parent) {
    return world.spawn(
        Prop.class, null, prop -> prop.transform.attach(parent.transform, SEAT, new Quaternionf()));
  }

  boolean isPlaying() {
    return venue.nowNs() < PLAY_NS;
  }

  /** Returns how many frames were checked. */
  int run() {
    venue.playUntil(PLAY_NS, this::act);
    venue.playUntil(PLAY_NS + SETTLING_NS, () -> barge.helm.course = new Barge.Course(0, 0));
    List<Integer> tokens = new ArrayList<>(chest.tokens);
    for (Crewman crewman : crew) {
      crewman.checkEnd(world);
      tokens.addAll(crewman.sailor.bag);
    }
    assertThat(tokens).as("%s", venue).hasSize(Chest.TOKENS).doesNotHaveDuplicates();
    venue.close();
    return crew.stream().mapToInt(crewman -> crewman.framesChecked).sum();
  }

  private void act() {
    for (Crewman crewman : crew) {
      if (crewman.sailor == null && crewman.seat.player != null) {
        crewman.sailor =
            world.spawn(Sailor.class, null, sailor -> sailor.legs.teleport(anywhereAboard()));
        crewman.seat.player.possess(crewman.sailor);
      }
    }
    Crewman chosen = crew.get(random.nextInt(crew.size()));
    if (chosen.sailor == null || random.nextDouble() > 2 * venue.tickSeconds) {
      return;
    }
    switch (random.nextInt(5)) {
      case 0 -> barge.setOwner(random.nextBoolean() ? chosen.seat.player : null);
      case 1 -> barge.helm.course = Crewman.anyCourse(random);
      case 2 -> chosen.sailor.refusal = random.nextBoolean() ? null : "no";
      case 3 -> {
        // The flag stays relevant, and its parent comes and goes.
        boolean hidden = random.nextBoolean();
        mast.setRelevancyRule(player -> !hidden || player != chosen.seat.player);
        crew.forEach(Crewman::onMastChanged);
      }
      default -> toggleSeat(chosen.sailor);
    }
  }

  private Sailor.State anywhereAboard() {
    return new Sailor.State(barge.netId(), random.nextFloat(-3, 3), random.nextFloat(-3, 3));
  }

  private void toggleSeat(Sailor sailor) {
    if (sailor.transform.parent() == null) {
      sailor.transform.attach(barge.transform, SEAT, new Quaternionf());
    } else {
      sailor.transform.detach();
      sailor.legs.teleport(anywhereAboard());
    }
  }
}
