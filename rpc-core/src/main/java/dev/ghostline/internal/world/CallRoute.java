package dev.ghostline.internal.world;

import dev.ghostline.spi.RpcMethod;
import dev.ghostline.spi.WireWriter;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Where a scene's calls go. The methods are those of {@link CallSink}. */
public interface CallRoute {
  WireWriter begin(Part target, RpcMethod method);

  void send(@Nullable Object audience);

  <T extends @Nullable Object> CompletableFuture<T> request();
}
