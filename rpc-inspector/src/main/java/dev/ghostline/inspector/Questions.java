package dev.ghostline.inspector;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.Networked;
import dev.ghostline.PlayerController;
import dev.ghostline.inspector.Departures.Departure;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the page may ask of the live world. Each question runs on the game thread, and only one
 * waits there at a time, so that requests neither pile up behind a stall nor crowd out a tick.
 */
final class Questions {
  private static final long PATIENCE_MILLIS = 1500;
  private static final int MOST_LISTED = 100;

  /**
   * Ids are text, because JavaScript's numbers are too short for those of placed actors.
   *
   * @param via the component or player by whose name a search found it; null otherwise
   */
  record Listed(String id, String name, @Nullable String via) {}

  /** {@code gone} is what had the id that was searched for, if it has left. */
  record Found(List<Listed> actors, boolean more, @Nullable Listed gone) {}

  /**
   * What is known of an id and a player, with the moment at which it held.
   *
   * @param name null if nothing here has or is known to have had that id
   * @param actor about it, or about its actor if it is a component; null if it is not here
   * @param fate null if it is here, or if nothing is known of it
   * @param player the name; null if that player is not here, or none was asked about
   */
  record Answer(
      double time,
      String id,
      @Nullable String name,
      @Nullable Explained actor,
      Departures.@Nullable Fate fate,
      String playerId,
      @Nullable String player) {}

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
  private WeakReference<Networked> lastAsked = new WeakReference<>(null);

  Questions(Inspector inspector) {
    this.inspector = inspector;
    endpoint = inspector.endpoint;
  }

  /** The actors that a {@link Search} finds. */
  Found actors(String text) throws Refusal {
    Search search = new Search(text, inspector.recorder::nameOf);
    return ask(
        () -> {
          List<Search.Hit> hits = search.in(endpoint.world().actors(Actor.class), MOST_LISTED + 1);
          Departure gone = departureOf(search.id);
          boolean meant =
              gone != null && search.names(gone.type(), gone.id()) && find(search.id) == null;
          return new Found(
              hits.stream().limit(MOST_LISTED).map(hit -> listed(hit.actor(), hit.via())).toList(),
              hits.size() > MOST_LISTED,
              meant ? new Listed(search.id, requireNonNull(gone).name(), null) : null);
        });
  }

  /** Answers also for a component, and for what or who is gone. */
  Answer explain(String id, String playerId) throws Refusal {
    return ask(
        () -> {
          Networked found = find(id);
          Departure gone = found == null ? departureOf(id) : null;
          PlayerController player = findPlayer(playerId);
          return new Answer(
              endpoint.world().serverTime(),
              id,
              found != null ? Names.full(found) : gone == null ? null : gone.name(),
              found == null ? null : explained(found, player),
              gone == null ? null : gone.fate(),
              playerId,
              player == null ? null : inspector.recorder.nameOf(player));
        });
  }

  Explained actor(String id, String playerId) throws Refusal {
    return ask(
        () -> {
          if (!(find(id) instanceof Actor actor)) {
            throw new Refusal(404, "That actor is not in the world any more.");
          }
          boolean judged = !playerId.isEmpty() && endpoint instanceof NetServer;
          return explained(actor, judged ? player(playerId) : null);
        });
  }

  PlayerTraffic traffic(String playerId) throws Refusal {
    return ask(
        () ->
            new PlayerTraffic(
                endpoint.world().serverTime(), inspector.trafficOf(player(playerId))));
  }

  /** A component's owner and relevancy are its actor's. */
  private Explained explained(Networked object, @Nullable PlayerController player) {
    Actor actor = object instanceof ActorComponent component ? component.actor() : (Actor) object;
    PlayerController owner = actor.owningPlayer();
    Verdict verdict = null;
    if (player != null && endpoint instanceof NetServer server) {
      verdict =
          new Verdict(
              server.isRelevant(actor, player),
              player == owner,
              server.explainRelevancy(actor, player));
    }
    List<Listed> chain = new ArrayList<>();
    for (Actor link = actor; link != null; link = link.owner()) {
      chain.add(listed(link, null));
    }
    return new Explained(
        chain, owner == null ? null : inspector.recorder.nameOf(owner), actor.isDormant(), verdict);
  }

  private static Listed listed(Actor actor, @Nullable String via) {
    return new Listed(idOf(actor), Names.full(actor), via);
  }

  private static String idOf(Networked object) {
    return object.netId() == 0
        ? "local-" + System.identityHashCode(object)
        : Long.toString(object.netId());
  }

  private @Nullable Networked find(String id) {
    Networked found = lastAsked.get();
    if (found == null || found.isDestroyed() || !idOf(found).equals(id)) {
      found =
          endpoint.world().actors(Actor.class).stream()
              .<Networked>flatMap(
                  actor ->
                      Stream.concat(
                          Stream.of(actor), actor.components(ActorComponent.class).stream()))
              .filter(object -> idOf(object).equals(id))
              .findFirst()
              .orElse(null);
      lastAsked = new WeakReference<>(found);
    }
    return found;
  }

  private @Nullable Departure departureOf(String id) {
    try {
      return inspector.recorder.departureOf(Long.parseLong(id));
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private @Nullable PlayerController findPlayer(String id) {
    return endpoint instanceof NetServer server
        ? server.players().stream().filter(each -> idOf(each).equals(id)).findFirst().orElse(null)
        : null;
  }

  private PlayerController player(String id) throws Refusal {
    PlayerController player = findPlayer(id);
    if (player == null) {
      throw new Refusal(404, "That player is not here any more.");
    }
    return player;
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
