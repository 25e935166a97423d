package dev.ghostline.internal.call;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.bridge.CallMapping;
import dev.ghostline.internal.bridge.Conversion;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.world.Part;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.RpcException;
import dev.ghostline.spi.RpcMethod;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The results of calls that return a future. Every future completes, on the game thread. */
public final class Replies {
  private static final int STATUS_BITS = 2;
  private static final int VALUE = 0;
  private static final int REJECTED = 1;
  private static final int ERROR = 2;
  private static final int DROPPED = 3;
  private static final int MOST_MESSAGE_BYTES = 1000;

  /** Where a result goes; to this side itself if the peer is null. */
  record Address(@Nullable Peer peer, Part part, RpcMethod method, long request) {}

  private record Awaited(
      @Nullable Peer peer,
      RpcMethod method,
      @Nullable CallMapping mapping,
      CompletableFuture<@Nullable Object> future) {}

  private final Router router;
  private final Executor gameThread;
  private final long timeout;
  private final ArgumentReader reader;

  /** In the order of the calls. */
  private final Long2ObjectLinkedOpenHashMap<Awaited> awaited =
      new Long2ObjectLinkedOpenHashMap<>();

  /** The same requests by whom they wait on, so that a disconnect costs only its own. */
  private final Map<Peer, LongSet> byPeer = new HashMap<>();

  /** Pairs of a time and the last request whose timeout ends then, oldest first. */
  private final LongArrayFIFOQueue deadlines = new LongArrayFIFOQueue();

  private long requests;
  private long lastTimed;

  Replies(Router router, Executor gameThread, long timeout) {
    this.router = router;
    this.gameThread = gameThread;
    this.timeout = timeout;
    reader = new ArgumentReader(router);
  }

  long nextRequest() {
    return ++requests;
  }

  @SuppressWarnings("unchecked") // It is completed only with what the method's result codec read.
  void await(Outgoing call, @Nullable Peer peer, CompletableFuture<?> future) {
    awaited.put(
        call.request,
        new Awaited(
            peer,
            call.method(),
            CallTranslator.mappingOf(peer, requireNonNull(call.part()), call.method()),
            (CompletableFuture<@Nullable Object>) future));
    if (peer != null) {
      byPeer.computeIfAbsent(peer, unused -> new LongLinkedOpenHashSet()).add(call.request);
    }
  }

  void sendWhenDone(Address address, CompletionStage<?> result) {
    Thread caller = Thread.currentThread();
    AtomicBoolean registering = new AtomicBoolean(true);
    CompletionStage<?> unused =
        result.whenComplete(
            (value, error) -> {
              if (Thread.currentThread() == caller && registering.get()) {
                send(address, value, error);
              } else {
                gameThread.execute(() -> send(address, value, error));
              }
            });
    registering.set(false);
  }

  /** Sends a result, or what was thrown instead. */
  void send(Address address, @Nullable Object value, @Nullable Throwable error) {
    Peer peer = address.peer();
    Throwable cause =
        error instanceof CompletionException && error.getCause() != null ? error.getCause() : error;
    if (cause instanceof RpcException rejection && rejection.kind() == RpcException.Kind.REJECTED) {
      begin(address, REJECTED)
          .body
          .bits
          .writeSized(PeerText.truncate(String.valueOf(cause.getMessage()), MOST_MESSAGE_BYTES));
    } else if (cause != null) {
      router.scene.errors().report(cause);
      begin(address, ERROR);
    } else {
      try {
        Outgoing reply = begin(address, VALUE);
        requireNonNull(address.method().result()).writeObject(value, reply.body);
        CallMapping mapping = CallTranslator.mappingOf(peer, address.part(), address.method());
        if (mapping != null && mapping.resultToOlder != null) {
          router.translator.resultToOlder(mapping.resultToOlder, reply.body.bits, STATUS_BITS);
        }
        if (peer != null) {
          reply.checkSize(peer.terms().sendBytes());
        }
      } catch (Throwable e) {
        send(address, null, e);
        return;
      }
    }
    dispatch(peer, address.request());
  }

  void sendDropped(Peer peer, long request, int lane, DropCause cause) {
    Outgoing reply = router.next();
    reply.address(null, null, Message.REPLY, request, lane);
    reply.body.start(router.rules(false)).bits.write(DROPPED, STATUS_BITS);
    reply.body.bits.writeSized(cause.explanation().getBytes(StandardCharsets.UTF_8));
    dispatch(peer, request);
  }

  private Outgoing begin(Address address, int status) {
    Outgoing reply = router.next();
    reply.address(
        address.part(),
        address.method(),
        Message.REPLY,
        address.request(),
        address.method().lane());
    reply
        .body
        .start(router.rules(router.scene.isClient() && address.peer() != null))
        .bits
        .write(status, STATUS_BITS);
    return reply;
  }

  private void dispatch(@Nullable Peer peer, long request) {
    Outgoing reply = router.hold();
    try {
      if (peer == null) {
        complete(null, request, reader.from(reply.body));
      } else if (peer.isOpen()) {
        peer.send(reply);
      }
    } finally {
      router.release();
    }
  }

  /** Takes a peer's reply. One that comes too late, or was never asked of this peer, is ignored. */
  public void deliver(Peer peer, Message message) {
    complete(peer, message.target, reader.from(peer, message.body));
  }

  private void complete(@Nullable Peer peer, long request, ArgumentReader in) {
    Awaited call = awaited.get(request);
    if (call == null || call.peer() != peer) {
      return;
    }
    int status = in.bits.readInt(STATUS_BITS);
    if (status != VALUE) {
      String text =
          status == ERROR
              ? ""
              : new String(in.bits.readSized(MOST_MESSAGE_BYTES), StandardCharsets.UTF_8);
      switch (status) {
        case REJECTED -> fail(request, RpcException.Kind.REJECTED, text);
        case ERROR -> fail(request, RpcException.Kind.ERROR, call.method() + " threw an exception");
        default ->
            fail(request, RpcException.Kind.DROPPED, call.method() + " was dropped: " + text);
      }
      return;
    }
    Object value = null;
    Throwable refusal = null;
    try {
      Conversion toPresent = call.mapping() == null ? null : call.mapping().resultToPresent;
      if (toPresent != null) {
        router.translator.resultToPresent(toPresent, in.bits, requireNonNull(peer).terms());
      }
      value = requireNonNull(call.method().result()).read(in);
      in.checkFinished();
    } catch (MalformedException e) {
      throw e;
    } catch (Throwable e) {
      // The peer chose the values, so this fails the one call and is no error of the game's.
      refusal = e;
    }
    if (refusal == null && !in.isMissingActor()) {
      take(request).complete(value);
      return;
    }
    RpcException failure =
        new RpcException(
            RpcException.Kind.ERROR,
            "The result of "
                + call.method()
                + (in.isMissingActor()
                    ? " names an actor that is gone"
                    : " was refused by its type"));
    take(request).completeExceptionally(failure.initCause(refusal));
  }

  /**
   * Fails the calls whose time is up. A timeout starts here, after the call: at the call itself the
   * clock is that of the last tick, which a stall may have left far behind.
   */
  public void expire() {
    if (lastTimed != requests) {
      lastTimed = requests;
      deadlines.enqueue(router.now + timeout);
      deadlines.enqueue(lastTimed);
    }
    while (!deadlines.isEmpty() && deadlines.firstLong() <= router.now) {
      deadlines.dequeueLong();
      timeOutUpTo(deadlines.dequeueLong());
    }
  }

  private void timeOutUpTo(long last) {
    while (!awaited.isEmpty() && awaited.firstLongKey() <= last) {
      long request = awaited.firstLongKey();
      fail(
          request,
          RpcException.Kind.TIMEOUT,
          awaited.get(request).method()
              + " got no result within "
              + Duration.ofNanos(timeout).toMillis()
              + " ms");
    }
  }

  /** Fails the calls that wait on one peer. */
  public void disconnect(Peer peer, DisconnectReason reason) {
    LongSet requests = byPeer.remove(peer);
    if (requests != null) {
      failAll(requests, reason);
    }
  }

  /** Fails every call that waits. */
  public void disconnectAll(DisconnectReason reason) {
    failAll(awaited.keySet(), reason);
  }

  private void failAll(LongSet requests, DisconnectReason reason) {
    // A copy, since what depends on a future may make or answer calls.
    for (long request : requests.toLongArray()) {
      Awaited call = awaited.get(request);
      if (call != null) {
        fail(
            request,
            RpcException.Kind.DISCONNECTED,
            call.method() + " got no result before the disconnect: " + reason);
      }
    }
  }

  private void fail(long request, RpcException.Kind kind, String message) {
    take(request).completeExceptionally(new RpcException(kind, message));
  }

  private CompletableFuture<@Nullable Object> take(long request) {
    Awaited call = awaited.remove(request);
    LongSet ofPeer = byPeer.get(call.peer());
    if (ofPeer != null) {
      ofPeer.remove(request);
    }
    return call.future();
  }
}
