package dev.ghostline.inspector;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * What the page may ask of the live world. Each question runs on the game thread, and only one
 * waits there at a time, so that requests neither pile up behind a stall nor crowd out a tick.
 */
final class Questions {
  private static final long PATIENCE_MILLIS = 1500;
  private static final int MOST_LISTED = 100;

  /** Ids are text, because JavaScript's numbers are too short for those of placed actors. */
  record Listed(String id, String name) {}

  record Found(List<Listed> actors, boolean more) {}

  /**
   * @param chain the actor, then its owners from the inside out
   * @param owningPlayer null if no player owns it
   * @param verdict null without a player to judge it for, as on a client
   */
  record Explained(
      List<Listed> chain,
      @Nullable String owningPlayer,
      boolean dormant,
      @Nullable Verdict verdict) {}

  record Verdict(boolean relevant, boolean owned, String reason) {}

  record PlayerTraffic(double time, Breakdown traffic) {}

  private final Inspector inspector;
  private final NetEndpoint endpoint;
  private final Semaphore turn = new Semaphore(1, true);

  /** The page asks of one actor each second, and finding it means listing the world. */
  private WeakReference<Actor> lastAsked = new WeakReference<>(null);

  Questions(Inspector inspector) {
    this.inspector = inspector;
    endpoint = inspector.endpoint;
  }

  /** The actors with this text in their class, id or name. */
  Found actors(String text) throws Refusal {
    String wanted = text.strip().toLowerCase(Locale.ROOT);
    return ask(
        () -> {
          List<Listed> found =
              endpoint.world().actors(Actor.class).stream()
                  .filter(actor -> matches(actor, wanted))
                  .map(Questions::listed)
                  .limit(MOST_LISTED + 1)
                  .toList();
          return new Found(
              found.subList(0, Math.min(MOST_LISTED, found.size())), found.size() > MOST_LISTED);
        });
  }

  Explained actor(String id, String playerId) throws Refusal {
    return ask(
        () -> {
          Actor actor = find(id);
          PlayerController owner = actor.owningPlayer();
          Verdict verdict = null;
          if (!playerId.isEmpty() && endpoint instanceof NetServer server) {
            PlayerController player = player(playerId);
            verdict =
                new Verdict(
                    server.isRelevant(actor, player),
                    player == owner,
                    server.explainRelevancy(actor, player));
          }
          List<Listed> chain = new ArrayList<>();
          for (Actor link = actor; link != null; link = link.owner()) {
            chain.add(listed(link));
          }
          return new Explained(
              chain,
              owner == null ? null : inspector.recorder.nameOf(owner),
              actor.isDormant(),
              verdict);
        });
  }

  PlayerTraffic traffic(String playerId) throws Refusal {
    return ask(
        () ->
            new PlayerTraffic(
                endpoint.world().serverTime(), inspector.trafficOf(player(playerId))));
  }

  /** A drop may name a component, whose owner and relevancy are its actor's. */
  private static boolean matches(Actor actor, String wanted) {
    return listed(actor).name().toLowerCase(Locale.ROOT).contains(wanted)
        || (wanted.contains("#")
            && actor.components(ActorComponent.class).stream()
                .anyMatch(component -> Names.plain(component).equalsIgnoreCase(wanted)));
  }

  private static Listed listed(Actor actor) {
    String plain = Names.plain(actor);
    String name = Names.of(actor);
    return new Listed(idOf(actor), name.contains(plain) ? name : plain + " " + name);
  }

  private static String idOf(Actor actor) {
    return actor.netId() == 0
        ? "local-" + System.identityHashCode(actor)
        : Long.toString(actor.netId());
  }

  private Actor find(String id) throws Refusal {
    Actor last = lastAsked.get();
    if (last != null && !last.isDestroyed() && idOf(last).equals(id)) {
      return last;
    }
    Actor actor =
        withId(
            endpoint.world().actors(Actor.class), id, "That actor is not in the world any more.");
    lastAsked = new WeakReference<>(actor);
    return actor;
  }

  private PlayerController player(String id) throws Refusal {
    return withId(
        endpoint instanceof NetServer server ? server.players() : List.of(),
        id,
        "That player is not here any more.");
  }

  private static <T extends Actor> T withId(List<T> actors, String id, String otherwise)
      throws Refusal {
    return actors.stream()
        .filter(actor -> idOf(actor).equals(id))
        .findFirst()
        .orElseThrow(() -> new Refusal(404, otherwise));
  }

  private <T> T ask(Callable<T> question) throws Refusal {
    FutureTask<T> answer = new FutureTask<>(question);
    try {
      if (!turn.tryAcquire(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
        throw new TimeoutException();
      }
      endpoint.execute(
          () -> {
            answer.run();
            turn.release();
          });
      return answer.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (RejectedExecutionException e) {
      turn.release();
      throw new Refusal(410, "The game has closed.");
    } catch (TimeoutException e) {
      throw new Refusal(503, "The game thread is not ticking.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal(503, "The request took too long.");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Refusal refusal) {
        throw refusal;
      }
      throw new IllegalStateException(e.getCause());
    }
  }
}
