package dev.ghostline.examples.raft.rules;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.gameplay.interpolation.NetTransform;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * A thrown item. One that lands on the deck goes into the chest, and any other waits for a sailor
 * to come by. The thrower's stand-in runs this code too, but only to fly.
 */
@NetClass
@Saved(staysInWorld = true)
public class LooseItem extends Actor {
  private static final float FLIGHT_SECONDS = 0.7f;

  /** Long enough for every view to show it landing before it is gone. */
  private static final float LEAST_REST_SECONDS = 0.6f;

  private static final float PICKUP_DISTANCE = 0.9f;

  final NetTransform transform = addComponent(NetTransform.class);

  @Replicated @Nullable Item item;

  @Saved final Vector3f velocity = new Vector3f();
  @Saved float ageSeconds;

  /** Null once it is in a bag or the chest, though the view may not have reached its end yet. */
  public @Nullable Item item() {
    return item;
  }

  void launch(Item thrown, Motion flight) {
    item = thrown;
    velocity.set(flight.velocityX(), flight.velocityY(), 0);
    transform.set(flight.position(), flight.rotation());
  }

  @Override
  protected void tick(float seconds) {
    if (!hasAuthority()) {
      return;
    }
    float flightLeft = FLIGHT_SECONDS - ageSeconds;
    ageSeconds += seconds;
    if (flightLeft > 0) {
      Vector3f at = new Vector3f(transform.position()).fma(Math.min(seconds, flightLeft), velocity);
      transform.setPosition(at.length() > Sea.RADIUS ? at.normalize(Sea.RADIUS) : at);
    }
    if (world().isClient()) {
      return;
    }
    if (flightLeft > 0 && ageSeconds >= FLIGHT_SECONDS) {
      land();
    } else if (ageSeconds > FLIGHT_SECONDS + LEAST_REST_SECONDS) {
      getCollected();
    }
  }

  private void land() {
    NetTransform raft = requireNonNull(Raft.of(world())).transform;
    Quaternionf toDeck = raft.rotation().conjugate(new Quaternionf());
    Vector3f onDeck = new Vector3f(transform.position()).sub(raft.position()).rotate(toDeck);
    if (Deck.contains(onDeck, 0)) {
      transform.attach(raft, onDeck, toDeck.mul(transform.rotation()));
    }
  }

  private void getCollected() {
    if (transform.parent() != null) {
      requireNonNull(Chest.of(world())).receive(Items.NONE.plus(item, 1), this);
      vanish();
      return;
    }
    for (Sailor sailor : world().actors(Sailor.class)) {
      if (sailor.transform.position().distance(transform.position()) < PICKUP_DISTANCE) {
        sailor.carry(sailor.carried().plus(item, 1), this);
        vanish();
        return;
      }
    }
  }

  private void vanish() {
    item = null;
    destroy();
  }
}
