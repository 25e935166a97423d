package dev.ghostline.internal.link.lane;

import dev.ghostline.net.DropCause;
import dev.ghostline.spi.RpcMethod;

/** Hears of each call that a link took and gave up on. */
public interface DropListener {
  void onDropped(RpcMethod method, DropCause cause);
}
