package dev.ghostline.gameplay.prediction;

import dev.ghostline.ActorComponent;
import dev.ghostline.PlayerController;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.annotation.Server;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A count, such as ammo, that its owner changes at once and the server decides. The owner {@link
 * #predict}s a change and sends the request's number in a call or an input of the game's; the
 * server {@link #answer}s it. The owner sees the server's value plus the changes that it has not
 * answered yet. Game thread.
 */
@NetClass
public abstract class PredictedInt extends ActorComponent {
  /** How long a request goes unanswered before the owner asks whether it ever arrived. */
  private static final double PATIENCE_SECONDS = 1;

  @Saved(false)
  @Replicated(condition = Condition.OWNER_ONLY)
  int value;

  @Saved(false)
  @Replicated(condition = Condition.SKIP_OWNER)
  int publicValue;

  @Saved(false)
  @Replicated(condition = Condition.OWNER_ONLY)
  int newestAnswered;

  /** Bit n is set while the request n before the newest answered one has no answer. */
  @Saved(false)
  @Replicated(condition = Condition.OWNER_ONLY)
  long skipped;

  private int min = Integer.MIN_VALUE;
  private int max = Integer.MAX_VALUE;
  private boolean visibleToAll;
  private @Nullable PlayerController player;

  private int[] requests = new int[16];
  private int[] changes = new int[16];
  private int pending;
  private int newestRequest;
  private int askingAbout;
  private double askAt = Double.POSITIVE_INFINITY;

  PredictedInt() {}

  /**
   * The count as this side should show it. Clients other than the owner's read 0, unless it is
   * {@linkplain #setVisibleToAll visible to all}.
   */
  public final int get() {
    if (hasAuthority()) {
      return value;
    }
    if (!isLocallyOwned()) {
      return publicValue;
    }
    int predicted = value;
    for (int i = 0; i < pending; i++) {
      if (!isAnswered(requests[i])) {
        predicted = clamp((long) predicted + changes[i]);
      }
    }
    return predicted;
  }

  /** Keeps the count within bounds. Both sides need them, so call it in the actor's constructor. */
  public final void setRange(int least, int greatest) {
    if (least > greatest) {
      throw new IllegalArgumentException("The range " + least + ".." + greatest + " is empty");
    }
    min = least;
    max = greatest;
    applySettings();
  }

  /** Sets whether clients other than the owner's get the count. By default they do not. */
  public final void setVisibleToAll(boolean visible) {
    visibleToAll = visible;
    applySettings();
  }

  private void applySettings() {
    if (maySet()) {
      store(value);
    }
  }

  /**
   * Sets the count, on the server or in a constructor. Requests in flight still count on the owner.
   */
  public final void set(int count) {
    requireAuthority();
    store(count);
  }

  /** Changes the count, on the server, other than at the owner's request. */
  public final void add(int change) {
    requireAuthority();
    store((long) value + change);
  }

  /**
   * Changes the count at once on the owner's client. With authority it changes nothing, so that
   * code which predicts and then calls the server can run there too.
   *
   * @return the request's number for {@link #answer}; with authority 0, and otherwise never
   * @throws IllegalStateException on any other client
   */
  public final int predict(int change) {
    if (hasAuthority()) {
      return 0;
    }
    if (!isLocallyOwned()) {
      throw new IllegalStateException("Only the owner of " + actor() + " may predict its count");
    }
    followOwner(); // The actor's ownership hook runs before this component's.
    if (pending == requests.length) {
      requests = Arrays.copyOf(requests, pending * 2);
      changes = Arrays.copyOf(changes, pending * 2);
    }
    // A client that rejoins goes on from the numbers of its previous connection.
    newestRequest = 1 + (newestRequest - newestAnswered > 0 ? newestRequest : newestAnswered);
    newestRequest += newestRequest == 0 ? 1 : 0;
    requests[pending] = newestRequest;
    changes[pending++] = change;
    return newestRequest;
  }

  /**
   * Answers a request on the server, with the change that really happens: 0 refuses it. Answers may
   * come in any order. The request 0 stands for none.
   */
  public final void answer(int request, int change) {
    add(change);
    if (request != 0) {
      advanceTo(request);
      skipped &= ~bitOf(request);
    }
  }

  /** Reliable and in order, so each request before it has either run or is lost for good. */
  @Server(reliable = true, withValidation = false)
  abstract void serverSettle(int request);

  final void serverSettle_Implementation(int request) {
    advanceTo(request);
    skipped &= bitOf(request) - 1;
  }

  private void advanceTo(int request) {
    int ahead = request - newestAnswered;
    if (ahead > 0) {
      skipped = ahead >= Long.SIZE ? -1 : ((skipped + 1) << ahead) - 1;
      newestAnswered = request;
    }
  }

  /** Zero for a request that is too old to be told apart. */
  private long bitOf(int request) {
    int age = newestAnswered - request;
    return age >= 0 && age < Long.SIZE ? 1L << age : 0;
  }

  private boolean isAnswered(int request) {
    return newestAnswered - request >= 0 && (skipped & bitOf(request)) == 0;
  }

  @Override
  protected final void beginPlay() {
    player = owningPlayer();
  }

  @Override
  protected final void onOwnerChanged() {
    followOwner();
  }

  private void followOwner() {
    if (player != owningPlayer()) {
      player = owningPlayer();
      pending = 0;
      if (hasAuthority()) {
        newestAnswered = 0;
        skipped = 0;
      }
    }
  }

  @Override
  protected final void onUpdated() {
    int kept = 0;
    for (int i = 0; i < pending; i++) {
      if (!isAnswered(requests[i])) {
        requests[kept] = requests[i];
        changes[kept++] = changes[i];
      }
    }
    pending = kept;
  }

  @Override
  protected final void tick(float seconds) {
    if (pending == 0 || hasAuthority()) {
      return;
    }
    if (requests[0] - askingAbout > 0) {
      askingAbout = newestRequest;
      askAt = world().serverTime() + PATIENCE_SECONDS;
    } else if (world().serverTime() >= askAt) {
      askAt = Double.POSITIVE_INFINITY;
      serverSettle(askingAbout);
    }
  }

  @Saved
  final int getCount() {
    return value;
  }

  final void setCount(int count) {
    store(count);
  }

  private void store(long count) {
    value = clamp(count);
    publicValue = visibleToAll ? value : 0;
  }

  private int clamp(long count) {
    return (int) Math.max(min, Math.min(max, count));
  }

  private boolean maySet() {
    return !actor().hasBegunPlay() || hasAuthority();
  }

  private void requireAuthority() {
    if (!maySet()) {
      throw new IllegalStateException(
          "Only the server may set the count of " + actor() + "; its owner may predict(...)");
    }
  }
}
