package dev.ghostline.internal.endpoint;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.bits.BitWriter;
import dev.ghostline.internal.bits.Nanos;
import dev.ghostline.internal.call.Router;
import dev.ghostline.internal.graph.Diagnostics;
import dev.ghostline.internal.graph.Scene;
import dev.ghostline.internal.graph.TypeTable;
import dev.ghostline.internal.link.Goodbye;
import dev.ghostline.internal.link.Port;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import dev.ghostline.net.NetStats;
import dev.ghostline.net.TickPhase;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What a server and a client share: the three phases of a tick, the game thread, and closing. */
public abstract class Loop {
  private static final int GOODBYE_COPIES = 4;

  final Port port;
  final Limits limits;
  final Scene scene;
  final Heartbeat heartbeat;
  final PacketAssembler assembler = new PacketAssembler();
  final BitWriter scratch = new BitWriter();
  final Inbox inbox;

  /** The endpoint's clock at the start of the current phase. */
  long now;

  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
  private final AtomicInteger taskCount = new AtomicInteger();
  private final Transport.Receiver receiver = this::receiveDatagram;
  private @Nullable DisconnectReason closeReason;
  private volatile boolean closed;
  private boolean inPhase;
  private long tickedAt = -1;
  private long receivedAt;
  private long ticks;
  private long datagramsReceived;
  private long bytesReceived;
  private long datagramsRejected;

  Loop(Transport transport, boolean client, TypeTable types, Limits limits) {
    this.limits = limits;
    port = new Port(transport);
    scene = new Scene(client, types, new Diagnostics(port::now), this::post);
    heartbeat = new Heartbeat(port, limits.stallTimeout().toNanos());
    inbox = new Inbox(scene);
  }

  public final Scene scene() {
    return scene;
  }

  abstract Router router();

  /** Takes a datagram, and returns false if it was junk. */
  abstract boolean onDatagram(byte[] data, int length, SocketAddress sender, long arrival);

  abstract void beforeDatagrams();

  /** {@code wasStalled} says that this side has not been listening, so silence proves little. */
  abstract void afterDatagrams(boolean wasStalled);

  abstract void sendAll();

  /** Says goodbye to every peer, and tells the game. */
  abstract void disconnectAll(DisconnectReason reason);

  abstract DisconnectReason ownCloseReason();

  public final void tick() {
    receive();
    float seconds = tickedAt < 0 ? 0 : (float) Nanos.toSeconds(receivedAt - tickedAt);
    tickedAt = receivedAt;
    tickActors(seconds);
    send();
  }

  public final void receive() {
    if (!enterPhase(TickPhase.RECEIVE)) {
      return;
    }
    try {
      boolean wasStalled = now - receivedAt > Nanos.SECOND;
      receivedAt = now;
      scene.inTick = true;
      beforeDatagrams();
      runTasks();
      port.transport().poll(receiver);
      runTasks();
      afterDatagrams(wasStalled);
      router().replies().expire();
    } finally {
      leavePhase();
    }
  }

  public final void tickActors(float seconds) {
    if (!(seconds >= 0 && seconds < Float.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException("A tick cannot last " + seconds + " seconds");
    }
    if (!enterPhase(TickPhase.ACTORS)) {
      return;
    }
    try {
      scene.tick(seconds);
    } finally {
      leavePhase();
    }
  }

  public final void send() {
    if (!enterPhase(scene.isClient() ? TickPhase.SEND : TickPhase.RELEVANCY)) {
      return;
    }
    try {
      sendAll();
      port.transport().flush();
      heartbeat.onSend(now);
      router().endTick();
      ticks++;
    } finally {
      scene.inTick = false;
      leavePhase();
    }
  }

  /**
   * Ticks until closed or interrupted. After a slow tick it goes on from there, and does not hurry
   * to catch up.
   */
  public final void run(int hertz, Runnable afterEachTick) {
    if (hertz <= 0) {
      throw new IllegalArgumentException("The tick rate must be positive, but is " + hertz);
    }
    long period = Nanos.SECOND / hertz;
    for (long next = port.now(); !closed && !Thread.currentThread().isInterrupted(); ) {
      long wait = next - port.now();
      if (wait > 0) {
        port.transport().idle(wait);
      } else {
        next += period - (-wait > period ? wait : 0);
        tick();
        if (!closed) {
          scene.guarded(afterEachTick);
        }
      }
    }
    if (scene.thread().isCurrent()) {
      scene.thread().release();
    }
  }

  /**
   * Queues a task for the game thread, and returns false if the endpoint has closed. Any thread.
   */
  public final boolean post(Runnable task) {
    tasks.add(task);
    taskCount.incrementAndGet();
    return !closed || !tasks.remove(task);
  }

  /** Runs only what is queued now, so that a task which queues itself cannot hold up the tick. */
  private void runTasks() {
    for (int left = taskCount.get() == 0 ? 0 : taskCount.getAndSet(0);
        left > 0 && !scene.isHalted();
        left--) {
      scene.guarded(tasks.remove());
    }
  }

  private void receiveDatagram(byte[] data, int length, SocketAddress sender, long arrivalNanos) {
    datagramsReceived++;
    bytesReceived += length;
    if (!scene.isHalted()
        && (length > limits.datagramBytes()
            || !onDatagram(data, length, sender, port.sinceStart(arrivalNanos)))) {
      datagramsRejected++;
    }
  }

  public final NetStats stats() {
    if (!closed) {
      scene.thread().check();
    }
    Diagnostics counts = scene.diagnostics();
    return new NetStats(
        ticks,
        port.datagramsSent(),
        port.bytesSent(),
        datagramsReceived,
        bytesReceived,
        datagramsRejected,
        counts.callsSent(),
        counts.callsReceived(),
        counts.drops());
  }

  public final boolean isClosed() {
    return closed;
  }

  public final void handOver() {
    if (inPhase && scene.thread().isCurrent()) {
      throw new IllegalStateException("A world can be handed over only between ticks");
    }
    scene.thread().release();
  }

  public final void close() {
    if (!closed) {
      scene.thread().claimFromTheDead();
      scene.checkMutable();
      close(ownCloseReason());
    }
  }

  /** Stops all further hooks at once, and finishes closing when the current phase has unwound. */
  final void close(DisconnectReason reason) {
    if (closeReason == null) {
      closeReason = reason;
      scene.halt();
      if (!inPhase) {
        finishClosing(reason);
      }
    }
  }

  final void sayGoodbye(Connection connection, int copies) {
    for (int i = 0; i < copies; i++) {
      port.send(
          connection.link.session(),
          Goodbye.write(scratch, requireNonNull(connection.reason)),
          connection.address());
    }
  }

  /**
   * Sends a connection's last packets. Nobody will be here to repeat them, so the goodbye goes in
   * copies.
   */
  final void finish(Connection connection) {
    if (!connection.link.isDiscarded()) {
      assembler.send(connection, now);
    }
    sayGoodbye(connection, GOODBYE_COPIES);
  }

  private boolean enterPhase(TickPhase phase) {
    if (closed) {
      return false;
    }
    scene.thread().claim();
    if (inPhase) {
      throw new IllegalStateException(
          "A hook called tick(), receive(), tickActors() or send() from inside a tick");
    }
    inPhase = true;
    now = port.now();
    router().setTime(now);
    scene.diagnostics().phase(phase);
    return true;
  }

  private void leavePhase() {
    scene.diagnostics().phase(TickPhase.OUTSIDE);
    scene.diagnostics().reportPostponed();
    inPhase = false;
    if (closeReason != null) {
      finishClosing(closeReason);
    }
  }

  private void finishClosing(DisconnectReason reason) {
    closed = true;
    now = port.now();
    try {
      disconnectAll(reason);
      router().replies().disconnect(null, reason);
      scene.lifecycle().endAll();
      // Again, for the calls that endPlay made.
      router().replies().disconnect(null, reason);
      for (Runnable task; (task = tasks.poll()) != null; ) {
        scene.guarded(task);
      }
    } finally {
      port.transport().close();
      scene.diagnostics().closed();
    }
  }
}
