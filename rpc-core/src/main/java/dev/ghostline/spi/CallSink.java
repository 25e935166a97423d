package dev.ghostline.spi;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Takes the calls and change marks of one actor or component. A stub begins a call, writes its
 * arguments in order, and then sends it. Game thread.
 *
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public interface CallSink {
  /** The sink of an actor or component. */
  static CallSink of(NetObject object) {
    return object.ghostlineSink();
  }

  /** Starts a call. Nothing has happened yet if writing the arguments throws. */
  WireWriter begin(RpcMethod method);

  /** Routes the call that was begun. */
  void send();

  /** Routes the multicast that was begun to the clients in an {@code Audience}. */
  void sendTo(Object audience);

  /** Routes the call that was begun, and returns its result to come. */
  <T extends @Nullable Object> CompletableFuture<T> request();

  /** Notes that the setter of a pushed property ran. */
  void markDirty();
}
