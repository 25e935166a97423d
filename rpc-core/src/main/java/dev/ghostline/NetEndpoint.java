package dev.ghostline;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.endpoint.Loop;
import dev.ghostline.internal.link.Port;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.net.NetStats;
import dev.ghostline.net.Registration;
import dev.ghostline.net.Transport;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link NetServer} and a {@link NetClient} have in common.
 *
 * <p>The first thread to tick one is its game thread, until it {@linkplain #handOver hands it
 * over}. All hooks run there, and it may call anything between ticks. A call from another thread
 * throws; {@link #execute} is the way in.
 */
public abstract sealed class NetEndpoint implements AutoCloseable, Executor
    permits NetServer, NetClient {
  private @Nullable Observers observers;

  NetEndpoint() {}

  abstract Loop loop();

  /** Its actors. */
  public abstract World world();

  /**
   * Calls {@link #receive}, {@link #tickActors} with the time since the last tick, and {@link
   * #send}.
   */
  public final void tick() {
    loop().tick();
  }

  /**
   * Reads what has arrived and runs it: calls, state, joins, leaves and the tasks of {@link
   * #execute}.
   */
  public final void receive() {
    loop().receive();
  }

  /** Ticks the actors and runs their timers. */
  public final void tickActors(float seconds) {
    loop().tickActors(seconds);
  }

  /** Sends the calls and changes since the last send. */
  public final void send() {
    loop().send();
  }

  /**
   * Ticks at this rate until it closes or the thread is interrupted, and then hands itself over.
   */
  public final void run(int hz) {
    run(hz, () -> {});
  }

  /**
   * The same, with more of the game's to do after each tick, such as ticking clients from {@link
   * NetServer#connectLocal}. What that throws goes to {@link #onError}.
   */
  public final void run(int hz, Runnable afterEachTick) {
    loop().run(hz, requireNonNull(afterEachTick));
  }

  /**
   * Runs a task on the game thread, in the next {@link #receive}. Any thread.
   *
   * @throws RejectedExecutionException if this has closed
   */
  @Override
  public final void execute(Runnable task) {
    if (!loop().post(requireNonNull(task))) {
      throw new RejectedExecutionException("This " + getClass().getSimpleName() + " is closed");
    }
  }

  /** Lets the next thread that ticks become the game thread. Between ticks. */
  public final void handOver() {
    loop().handOver();
  }

  /**
   * Listens for what the game's hooks throw. With no listener it is logged. The work behind it goes
   * on either way.
   */
  public final Registration onError(Consumer<Throwable> listener) {
    return world().register(loop().scene().errors().errorListeners(), listener);
  }

  /**
   * Has an observer hear of each phase, call, drop and disconnect. With none, that detail is not
   * gathered.
   *
   * @throws IllegalArgumentException if it is registered here already
   */
  public final Registration observe(NetObserver observer) {
    Scene scene = loop().scene();
    scene.thread().check();
    if (observers == null) {
      observers = new Observers(loop().diagnostics(), scene.errors());
    }
    Observers all = observers;
    all.add(requireNonNull(observer));
    AtomicBoolean removed = new AtomicBoolean();
    return () -> {
      scene.thread().check();
      if (!removed.getAndSet(true)) {
        all.remove(observer);
      }
    };
  }

  /** The totals so far. */
  public final NetStats stats() {
    return loop().stats();
  }

  /** Whether this has closed, after which ticking does nothing. Any thread. */
  public final boolean isClosed() {
    return loop().isClosed();
  }

  /**
   * Says goodbye, ends every actor and closes the transport. From inside a hook it stops all
   * further calls at once, and does the rest when that phase of the tick ends. Closing again does
   * nothing.
   *
   * <p>Reliable calls that have not been acknowledged get one last chance, and are counted as
   * {@code UNDELIVERED}. {@link #closeWhenDelivered} waits for them.
   */
  @Override
  public final void close() {
    loop().close();
  }

  /**
   * Closes in a later tick, once the peers have acknowledged the reliable calls made up to the next
   * {@link #send}, or when the time is up. Keep ticking until then. Meanwhile a server lets nobody
   * join, and it also waits until it has run the calls of players who have said goodbye.
   *
   * @return whether all those calls arrived. It completes on the game thread, after the close. It
   *     is false if this has closed already without being asked this way.
   * @throws IllegalArgumentException if the time is negative
   */
  public final CompletableFuture<Boolean> closeWhenDelivered(Duration longest) {
    return loop().closeWhenDelivered(waitNs(longest));
  }

  /**
   * Calls {@link #closeWhenDelivered} when the process is told to end, as by SIGTERM or Ctrl-C. The
   * process waits for the close, and then up to 5 s for the game thread to end.
   *
   * <p>This is a shutdown hook, so close before calling {@code System.exit} on the game thread.
   *
   * @throws IllegalArgumentException if the time is negative
   */
  public final void closeOnTermination(Duration longest) {
    loop().closeOnTermination(waitNs(longest));
  }

  private static long waitNs(Duration longest) {
    if (longest.isNegative()) {
      throw new IllegalArgumentException("The longest wait cannot be negative, but is " + longest);
    }
    return Nanos.of(longest);
  }

  /** Closes a transport that could not be taken into use, so that nothing is left open. */
  static <E> E build(Transport transport, Supplier<E> constructor) {
    try {
      return constructor.get();
    } catch (Port.TransportInUseException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      transport.close();
      throw e;
    }
  }
}
