package dev.ghostline.internal.endpoint;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.call.Router;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.Port;
import dev.ghostline.internal.link.lane.ReliableLanes;
import dev.ghostline.internal.link.packet.Goodbye;
import dev.ghostline.internal.observe.Diagnostics;
import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Errors;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import dev.ghostline.net.NetStats;
import dev.ghostline.net.TickPhase;
import dev.ghostline.net.Transport;
import java.io.UncheckedIOException;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What a server and a client share: the three phases of a tick, the game thread, and closing. */
public abstract class Loop {
  private static final int GOODBYE_COPIES = 4;

  public final Port port;
  public final Limits limits;
  public final Scene scene;
  public final Diagnostics diagnostics;
  public final Heartbeat heartbeat;
  public final PacketAssembler assembler = new PacketAssembler();
  public final BitWriter scratch = new BitWriter();
  public final Inbox inbox;

  /** The endpoint's clock at the start of the current phase. */
  public long now;

  /**
   * A clock that a stall of this side's own advances by a second at most. Deadlines that need this
   * side to tick go by it.
   */
  public long awakeNs;

  private final TaskQueue tasks = new TaskQueue();
  private final long longestTickNs;

  private final Transport.Receiver receiver = this::receiveDatagram;
  private @Nullable DisconnectReason closeReason;
  private @Nullable PendingClose pendingClose;
  private @Nullable ShutdownHook shutdownHook;
  private boolean inPhase;
  private long tickedAt = -1;
  private long receivedAt;
  private long ticks;
  private long datagramsReceived;
  private long bytesReceived;
  private long datagramsRejected;

  protected Loop(Transport transport, boolean client, TypeTable types, Limits limits) {
    this.limits = limits;
    port = new Port(transport);
    scene = new Scene(client, types, new Errors(port::now), this::post);
    diagnostics = new Diagnostics(scene);
    heartbeat = new Heartbeat(port, limits.stallTimeout().toNanos());
    inbox = new Inbox(scene);
    longestTickNs = limits.longestTick().map(Nanos::of).orElse(Nanos.FOREVER);
  }

  public final Scene scene() {
    return scene;
  }

  public final Diagnostics diagnostics() {
    return diagnostics;
  }

  public abstract Router router();

  /** Takes a datagram, and returns false if it was junk. */
  protected abstract boolean onDatagram(
      byte[] data, int length, SocketAddress sender, long arrival);

  protected abstract void beforeDatagrams();

  /** {@code wasStalled} says that this side has not been listening, so silence proves little. */
  protected abstract void afterDatagrams(boolean wasStalled);

  protected abstract void sendAll();

  /** Says goodbye to every peer, and tells the game. */
  protected abstract void disconnectAll(DisconnectReason reason);

  protected abstract DisconnectReason ownCloseReason();

  /** The lanes of the players' connections that can still deliver. */
  protected abstract List<ReliableLanes> liveLanes();

  /** Whether a peer has said goodbye, and calls of its own still wait for their turn here. */
  protected boolean hasLeavingPeer() {
    return false;
  }

  public final void tick() {
    receivePhase();
    long lengthNs = tickedAt < 0 ? 0 : Math.min(longestTickNs, receivedAt - tickedAt);
    tickedAt = receivedAt;
    actorsPhase((float) Nanos.toSeconds(lengthNs));
    send();
  }

  public final void receive() {
    receivePhase();
    scene.errors().rethrowOutOfMemory();
  }

  public final void tickActors(float seconds) {
    if (!(seconds >= 0 && seconds < Float.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException("A tick cannot last " + seconds + " seconds");
    }
    actorsPhase(seconds);
    scene.errors().rethrowOutOfMemory();
  }

  public final void send() {
    sendPhase();
    scene.errors().rethrowOutOfMemory();
  }

  private void receivePhase() {
    if (!enterPhase(TickPhase.RECEIVE)) {
      return;
    }
    try {
      boolean wasStalled = now - receivedAt > Nanos.SECOND;
      awakeNs += Math.min(Nanos.SECOND, now - receivedAt);
      receivedAt = now;
      scene.inTick = true;
      scene.localNs = now;
      beforeDatagrams();
      tasks.runQueued(scene);
      poll();
      tasks.runQueued(scene);
      afterDatagrams(wasStalled);
      router().replies().expire();
    } finally {
      leavePhase();
    }
  }

  private void poll() {
    try {
      port.transport().poll(receiver);
    } catch (UncheckedIOException deaf) {
      scene.errors().report(deaf);
      // To a client it is a line that went silent, after which a game rejoins.
      close(
          new DisconnectReason(
              scene.isClient() ? DisconnectReason.Kind.TIMEOUT : ownCloseReason().kind(),
              String.valueOf(deaf.getMessage())));
    }
  }

  private void actorsPhase(float seconds) {
    if (!enterPhase(TickPhase.ACTORS)) {
      return;
    }
    try {
      scene.tickingActors = true;
      scene.tick(seconds);
    } finally {
      scene.tickingActors = false;
      leavePhase();
    }
  }

  private void sendPhase() {
    if (!enterPhase(scene.isClient() ? TickPhase.SEND : TickPhase.RELEVANCY)) {
      return;
    }
    try {
      sendAll();
      port.flush();
      heartbeat.onSend(now);
      router().endTick();
      ticks++;
      if (pendingClose != null && pendingClose.onSend(now, hasLeavingPeer())) {
        close(ownCloseReason());
      }
    } finally {
      scene.inTick = false;
      leavePhase();
    }
  }

  /** Ticks until closed or interrupted. */
  public final void run(int hertz, Runnable afterEachTick) {
    TickSchedule schedule = new TickSchedule(hertz, port.now());
    while (!isClosed() && !Thread.currentThread().isInterrupted()) {
      long nowNs = port.now();
      if (schedule.waitNs(nowNs) > 0) {
        port.transport().idle(schedule.waitNs(nowNs));
        schedule.onWake(port.now());
      } else {
        schedule.onTick(nowNs);
        tick();
        if (!isClosed()) {
          scene.guarded(afterEachTick);
          scene.errors().rethrowOutOfMemory();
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
    return tasks.post(task);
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
    if (!isClosed()) {
      scene.thread().check();
    }
    return new NetStats(
        ticks,
        port.datagramsSent(),
        port.bytesSent(),
        datagramsReceived,
        bytesReceived,
        datagramsRejected,
        diagnostics.callsSent(),
        diagnostics.callsReceived(),
        diagnostics.drops());
  }

  public final boolean isClosed() {
    return tasks.isClosed();
  }

  public final void handOver() {
    if (inPhase && scene.thread().isCurrent()) {
      throw new IllegalStateException("A world can be handed over only between ticks");
    }
    scene.thread().release();
  }

  public final void close() {
    if (!isClosed()) {
      scene.thread().claimFromTheDead();
      scene.checkMutable();
      close(ownCloseReason());
      if (!inPhase) {
        scene.errors().rethrowOutOfMemory();
      }
    }
  }

  public final CompletableFuture<Boolean> closeWhenDelivered(long longestNs) {
    if (isClosed()) {
      return pendingClose == null
          ? CompletableFuture.completedFuture(false)
          : pendingClose.result();
    }
    scene.checkMutable();
    if (pendingClose == null) {
      pendingClose = new PendingClose(liveLanes());
    }
    pendingClose.limitTo(port.now() + longestNs);
    return pendingClose.result();
  }

  /** Whether it is about to close, and so takes no more players. */
  public final boolean isClosing() {
    return pendingClose != null;
  }

  public final void closeOnTermination(long longestNs) {
    if (!isClosed()) {
      scene.thread().check();
      removeShutdownHook();
      shutdownHook = new ShutdownHook(this, longestNs);
    }
  }

  private void removeShutdownHook() {
    if (shutdownHook != null) {
      shutdownHook.remove();
    }
  }

  /** Stops all further hooks at once, and finishes closing when the current phase has unwound. */
  public final void close(DisconnectReason reason) {
    if (closeReason == null) {
      closeReason = reason;
      scene.halt();
      if (!inPhase) {
        finishClosing(reason);
      }
    }
  }

  protected final void sayGoodbye(Connection connection, int copies) {
    for (int i = 0; i < copies; i++) {
      port.send(
          connection.link.session(),
          Goodbye.write(scratch, requireNonNull(connection.reason)),
          connection.link.session().peer());
    }
  }

  /**
   * Sends a connection's last packets. Nobody will be here to repeat them, so the goodbye goes in
   * copies.
   */
  protected final void finish(Connection connection) {
    if (!connection.link.isDiscarded()) {
      assembler.send(connection, now);
    }
    sayGoodbye(connection, GOODBYE_COPIES);
    connection.discard();
  }

  private boolean enterPhase(TickPhase phase) {
    if (isClosed()) {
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
    diagnostics.phase(phase);
    return true;
  }

  private void leavePhase() {
    diagnostics.phase(TickPhase.OUTSIDE);
    scene.errors().reportPostponed();
    inPhase = false;
    if (closeReason != null) {
      finishClosing(closeReason);
    }
  }

  private void finishClosing(DisconnectReason reason) {
    tasks.close();
    now = port.now();
    try {
      disconnectAll(reason);
      router().replies().disconnectAll(reason);
      scene.lifecycle().endAll();
      // Again, for the calls that endPlay made.
      router().replies().disconnectAll(reason);
      tasks.runRemaining(scene);
    } finally {
      port.close();
      diagnostics.closed();
      removeShutdownHook();
      if (pendingClose != null) {
        pendingClose.onClosed();
      }
    }
  }
}
