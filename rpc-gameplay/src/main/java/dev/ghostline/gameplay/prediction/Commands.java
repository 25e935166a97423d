package dev.ghostline.gameplay.prediction;

import static java.util.Objects.requireNonNull;

import dev.ghostline.ActorComponent;
import dev.ghostline.PlayerController;
import dev.ghostline.annotation.Borrowed;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.PacksTypeArguments;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.annotation.Server;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.net.ConnectionLimits;
import dev.ghostline.spi.Packer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reliable commands that their owner sees take effect at once, such as digging a tile or moving an
 * item. The owner {@link #issue}s one, and the server {@link #run}s each once and in order. Until
 * it has, the owner lays it over the server's state with {@link #predicted}; a refused one then
 * simply drops out. Game thread.
 *
 * <p>If the actor has a {@link PredictedMovement}, a command takes effect before the same step on
 * both ends. It travels with every packet of inputs until it is answered. One that still misses its
 * step runs before the next, and the pawn never waits for it.
 *
 * <p>A subclass is a {@code @NetClass}, and is declared abstract.
 *
 * @param <C> a command: up to 32 numbers, booleans and enums
 */
@NetClass
@PacksTypeArguments
@SuppressWarnings("deprecation") // InputBatch is deprecated for games.
public abstract class Commands<C> extends ActorComponent {
  /** Counts owning clients, so that a command meant for an earlier one is ignored. */
  @Saved(false)
  @Replicated(condition = Condition.OWNER_ONLY)
  int tenure = 1;

  /** The number of the last command that the server has run. */
  @Saved(false)
  @Replicated(condition = Condition.OWNER_ONLY)
  int answered;

  /** Bit n is set if it refused the command n before that one. */
  @Saved(false)
  @Replicated(condition = Condition.OWNER_ONLY)
  long refused;

  private final CommandQueue<C> queue;
  private final List<C> due = new ArrayList<>();
  private final List<C> dueView = Collections.unmodifiableList(due);
  private final List<C> unanswered = new ArrayList<>();
  private final List<C> unansweredView = Collections.unmodifiableList(unanswered);
  private @Nullable PredictedMovement<?, ?> movement;
  private @Nullable PlayerController player;
  private int rejoins;
  private int queueTenure = 1;
  private boolean hasNews;

  /** For a subclass's constructor. */
  @SuppressWarnings("this-escape") // The packer only asks its class.
  protected Commands() {
    queue = new CommandQueue<>(Packer.of(this, 0, true));
  }

  /**
   * Carries a command out with authority, and returns false to refuse it. If it changes another
   * actor too, call {@code world().togetherForOwner(actor(), other)}: the owner then gets that
   * change and the answer at once.
   */
  protected abstract boolean run(C command);

  /** Asked on the server as each command arrives. False disconnects the owner. */
  protected boolean isValid(C command) {
    return true;
  }

  /**
   * Runs on the owner once for each command, when its outcome is in the server's state. One that
   * was still under way when the actor ended or changed hands counts as refused.
   */
  protected void onAnswer(C command, boolean accepted) {}

  /**
   * Issues a command on the owner's client. With authority it runs at once.
   *
   * @return false if it was not issued, because 64 are unanswered or it has ended
   * @throws IllegalStateException on any other client, and within a step
   * @throws IllegalArgumentException if it cannot be sent
   */
  public final boolean issue(C command) {
    if (isDestroyed()) {
      return false;
    }
    PredictedMovement<?, ?> pawn = movement();
    if (pawn != null && (pawn.steps.isInStep || pawn.steps.isResimulated)) {
      throw new IllegalStateException(
          "A step runs on both ends and again in replays, and may not issue a command. Do so in"
              + " sampleInput");
    }
    if (hasAuthority()) {
      onAnswer(command, carryOut(command));
      return true;
    }
    if (!isLocallyOwned()) {
      throw new IllegalStateException("Only the owner of " + actor() + " may issue its commands");
    }
    takeAnswers();
    hasNews = true;
    return queue.add(command, pawn == null ? 0 : pawn.nextStep());
  }

  /**
   * The owner's commands that are not in the server's state yet, oldest first. Within a step, only
   * those that come before it. Empty elsewhere. The next call may change the list.
   */
  public final List<C> unanswered() {
    unanswered.clear();
    Steps steps = movement == null || !movement.steps.isRunning ? null : movement.steps;
    for (int number = firstUnanswered(); queue.has(number); number++) {
      if (steps == null || steps.number - queue.stepOf(number) >= 0) {
        unanswered.add(queue.get(number));
      }
    }
    return unansweredView;
  }

  /**
   * A value as this side should show it: the server's, with each {@link #unanswered} command
   * applied.
   *
   * @param apply must not change a replicated object; pass a copy of one that is mutable
   */
  public final <T> T predicted(T confirmed, BiFunction<? super T, ? super C, ? extends T> apply) {
    T value = confirmed;
    List<C> commands = unanswered();
    for (int i = 0; i < commands.size(); i++) {
      value = apply.apply(value, commands.get(i));
    }
    return value;
  }

  /**
   * Within a step and its {@code onInput}, the commands that took effect just before it, so that
   * one can change the pawn's own state. The owner takes it that none is refused.
   */
  public final List<C> due() {
    if (!hasAuthority()) {
      due.clear();
      for (int number = firstUnanswered(); movement != null && queue.has(number); number++) {
        int step = queue.stepOf(number);
        // The server will run one that has missed its step as soon as it can.
        if ((step - movement.applied > 0 ? step : movement.applied + 1) == movement.steps.number) {
          due.add(queue.get(number));
        }
      }
    }
    return dueView;
  }

  /** It goes by the replicated fields, which are set before any hook has run. */
  private int firstUnanswered() {
    return !hasAuthority() && isQueueCurrent() ? answered + 1 : queue.newest + 1;
  }

  /**
   * The library's own call, which a subclass's stubs implement.
   *
   * @deprecated Only for generated code and the engine. It keeps working.
   */
  @Deprecated
  @Server(reliable = false)
  protected abstract void serverCommands(
      @Borrowed @UseMarshalers(InputBatch.Wire.class) InputBatch batch);

  final boolean serverCommands_Validate(InputBatch batch) {
    return batch.tenure != tenure || queue.isValid(batch, validator);
  }

  final void serverCommands_Implementation(InputBatch batch) {
    if (batch.tenure == tenure) {
      queue.receive(batch);
    }
  }

  private final Predicate<C> validator = this::isValid;

  /** On the server, runs those that come before a step. */
  final void runBefore(int step) {
    while (queue.has(answered + 1) && step - queue.stepOf(answered + 1) >= 0 && mayRun()) {
      runNext();
    }
  }

  private boolean mayRun() {
    return !isDestroyed() && queue.spend(world().serverTime());
  }

  private void runNext() {
    C command = queue.get(++answered);
    queue.forgetUpTo(answered);
    // One that ends the actor has the state sent before it returns, and was accepted.
    refused <<= 1;
    boolean accepted = false;
    try {
      accepted = carryOut(command);
    } finally {
      refused |= accepted ? 0 : 1;
      flushIfDormant();
    }
  }

  private boolean carryOut(C command) {
    boolean accepted = run(command);
    if (accepted && movement() != null) {
      due.add(command);
    }
    return accepted;
  }

  final void afterStep() {
    due.clear();
  }

  private @Nullable PredictedMovement<?, ?> movement() {
    if (movement == null || movement.isDestroyed()) {
      movement = actor().component(PredictedMovement.class);
      if (movement != null) {
        movement.tie(this);
      }
    }
    return movement;
  }

  @Override
  protected final void beginPlay() {
    player = owningPlayer();
    rejoins = rejoinsOf(player);
    movement();
    if (!hasAuthority()) {
      takeAnswers();
      world().removeWith(this, world().afterTick(this::send));
      world().removeWith(this, this::takeAnswers);
    }
  }

  @Override
  protected final void onOwnerChanged() {
    if (!hasAuthority()) {
      takeAnswers();
    } else {
      followOwner();
    }
  }

  /** A client that rejoins numbers its commands afresh, so those that still wait must go. */
  private void followOwner() {
    if (player != owningPlayer() || rejoins != rejoinsOf(player)) {
      player = owningPlayer();
      rejoins = rejoinsOf(player);
      tenure++;
      queue.restart(answered);
      flushIfDormant();
    }
  }

  private static int rejoinsOf(@Nullable PlayerController player) {
    return player == null ? 0 : player.rejoins();
  }

  private void flushIfDormant() {
    if (!isDestroyed() && actor().isDormant()) {
      actor().flushDormancy();
    }
  }

  @Override
  protected final void onUpdated() {
    takeAnswers();
  }

  private boolean isQueueCurrent() {
    return isLocallyOwned() && tenure == queueTenure;
  }

  /** A hook may issue another command, and one that throws costs no other its answer. */
  private void takeAnswers() {
    RuntimeException failure = null;
    while (queue.has(queue.oldest())
        && (!isQueueCurrent() || isDestroyed() || answered - queue.oldest() >= 0)) {
      try {
        answerOldest();
      } catch (RuntimeException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (!isQueueCurrent() || !queue.has(answered + 1)) {
      queueTenure = tenure;
      queue.restart(answered);
    }
    if (failure != null) {
      throw failure;
    }
  }

  private void answerOldest() {
    int number = queue.oldest();
    int age = answered - number;
    queue.forgetUpTo(number);
    onAnswer(
        queue.get(number),
        isQueueCurrent() && age >= 0 && age < Long.SIZE && (refused >>> age & 1) == 0);
  }

  @Override
  protected final void tick(float seconds) {
    if (hasAuthority()) {
      followOwner();
    }
    if (movement() == null && hasAuthority()) {
      while (queue.has(answered + 1) && mayRun()) {
        runNext();
      }
    }
  }

  /** Comes after all actors, and so after the step that may have issued one. */
  private void send() {
    if (!queue.has(firstUnanswered())
        || !((hasNews && movement == null) || world().isInputTick())) {
      return;
    }
    hasNews = false;
    ConnectionLimits limits = world().limitsOf(requireNonNull(owningPlayer()));
    if (limits != null) {
      serverCommands(queue.oldestThatFit(tenure, limits.unreliableCallBytes(), this));
    }
  }
}
