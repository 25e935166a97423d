package dev.ghostline.gameplay.prediction;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.EndReason;
import dev.ghostline.PlayerController;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.MaxLength;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.internal.HeadStart;
import dev.ghostline.gameplay.internal.Listeners;
import dev.ghostline.gameplay.internal.TransformCore;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.net.Registration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Spawns actors that their owner sees at once, such as projectiles. Both ends call {@link #spawn}
 * with the same key, typically from {@code onInput} with the {@linkplain Steps#number step's
 * number}. The owner's client gets a local <em>stand-in</em>, which runs the class's own code with
 * authority. When the server's actor arrives, it is shown from where the stand-in was, and the
 * stand-in no longer {@linkplain NetTransform#isShown is shown}. Of the two, only one has its
 * {@code onHidden} listeners run. Game thread.
 */
@NetClass(brings = SpawnTag.class)
public abstract class PredictedSpawns extends ActorComponent {
  /** How long a stand-in waits for an answer, beyond the round trip. */
  private static final double PATIENCE_SECONDS = 1;

  private static final int LONGEST_REASON_BYTES = 256;

  private static final class StandIn {
    final int key;
    final Actor actor;
    final @Nullable TransformCore transform;
    final HeadStart path;
    boolean isTakenOver;

    StandIn(int key, Actor actor) {
      this.key = key;
      this.actor = actor;
      transform = TransformCore.of(actor);
      path = new HeadStart(actor.world().timing());
      record();
    }

    void record() {
      if (transform != null) {
        path.record(transform.current());
      }
    }

    void withdraw() {
      if (transform != null && !actor.isDestroyed()) {
        transform.isWithdrawn = true;
      }
    }
  }

  private final List<StandIn> standIns = new ArrayList<>();
  private final Listeners<Actor, String> listeners = new Listeners<>();

  PredictedSpawns() {}

  /**
   * Spawns an actor that this component's actor owns: on the server the real one, and on the
   * owner's client its stand-in. Several may share a key, if both ends spawn them in one order.
   *
   * @throws IllegalStateException on any other client
   */
  public final <T extends Actor> T spawn(int key, Class<T> type, Consumer<T> init) {
    if (!world().isClient()) {
      return world()
          .spawn(
              type,
              actor(),
              init.andThen(
                  spawned ->
                      spawned.addComponent(
                          SpawnTag.class,
                          tag -> {
                            tag.spawner = this;
                            tag.key = key;
                          })));
    }
    if (!hasAuthority() && !isLocallyOwned()) {
      throw new IllegalStateException(
          "Only the server and the owner of " + actor() + " may spawn for it");
    }
    T standIn = world().spawnLocal(type, actor(), init);
    if (!hasAuthority()) {
      standIns.add(new StandIn(key, standIn));
    }
    return standIn;
  }

  /**
   * Tells the owner, on the server, that nothing more is spawned for a key. Without this a stand-in
   * ends a second after its answer was due.
   *
   * @param reason up to 256 bytes
   * @throws IllegalStateException without authority
   */
  public final void refuse(int key, String reason) {
    if (!hasAuthority()) {
      throw new IllegalStateException("Only the server may refuse a spawn of " + actor());
    }
    if (owningPlayer() != null) {
      clientRefuse(key, reason);
    }
  }

  /** Listens, on the owner, for a stand-in that has ended because no actor came, and why. */
  public final Registration onRefused(BiConsumer<Actor, String> listener) {
    return listeners.add(listener);
  }

  @Client(reliable = true)
  abstract void clientRefuse(int key, @MaxLength(LONGEST_REASON_BYTES) String reason);

  final void clientRefuse_Implementation(int key, String reason) {
    for (StandIn standIn : List.copyOf(standIns)) {
      if (standIn.key == key && !standIn.isTakenOver) {
        endRefused(standIn, reason);
      }
    }
  }

  private void endRefused(StandIn standIn, String reason) {
    end(standIn);
    listeners.tell(standIn.actor, reason, Runnable::run);
  }

  private void end(StandIn standIn) {
    standIns.remove(standIn);
    standIn.withdraw();
    standIn.actor.destroy();
  }

  final void onArrived(int key, Actor arrived) {
    for (StandIn standIn : standIns) {
      if (standIn.key == key
          && !standIn.isTakenOver
          && standIn.actor.getClass() == arrived.getClass()) {
        TransformCore transform = TransformCore.of(arrived);
        if (transform == null || standIn.transform == null) {
          end(standIn);
        } else {
          standIn.isTakenOver = true;
          standIn.withdraw();
          standIn.path.takeOver(standIn.actor.isDestroyed());
          transform.headStart = standIn.path;
        }
        return;
      }
    }
  }

  @Override
  protected final void beginPlay() {
    if (!hasAuthority()) {
      world().removeWith(this, world().afterTick(this::afterTick));
    }
  }

  private void afterTick() {
    PlayerController player = owningPlayer();
    double patience = PATIENCE_SECONDS + (player == null ? 0 : player.roundTrip());
    for (int i = standIns.size() - 1; i >= 0; i = Math.min(i, standIns.size()) - 1) {
      StandIn standIn = standIns.get(i);
      if (!standIn.actor.isDestroyed()) {
        standIn.record();
      }
      if (!standIn.isTakenOver && standIn.path.age() > patience) {
        endRefused(standIn, "the server did not spawn it");
      } else if (standIn.isTakenOver && !standIn.path.isInUse()) {
        end(standIn);
      }
    }
  }

  @Override
  protected final void endPlay(EndReason reason) {
    List.copyOf(standIns).forEach(this::end);
  }
}
