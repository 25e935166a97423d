package dev.ghostline.internal.call;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.world.BitsReader;
import dev.ghostline.internal.world.BitsWriter;
import dev.ghostline.internal.world.Part;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the arguments or the result of a call, and resolves only the actors that the sender may
 * name.
 */
final class ArgumentReader extends BitsReader {
  private final Router router;
  private @Nullable Peer client;
  private @Nullable List<@Nullable Part> ownReferences;
  private int nextReference;
  private boolean missing;

  ArgumentReader(Router router) {
    this.router = router;
  }

  /** Takes the rest of a peer's message. */
  ArgumentReader from(Peer peer, BitReader body) {
    client = peer.player() == null ? null : peer;
    ownReferences = null;
    bits.take(body, body.remaining());
    return started();
  }

  /** Takes what this side has just written, whose references may be to actors that have no id. */
  ArgumentReader from(BitsWriter written) {
    client = null;
    ownReferences = written.references;
    nextReference = 0;
    bits.wrap(written.bits.array(), 0, written.bits.byteLength());
    return started();
  }

  private ArgumentReader started() {
    missing = false;
    restart(router.rules(client != null));
    return this;
  }

  /**
   * Whether a client named an actor that is gone or was never sent to it, where null will not do.
   */
  boolean isMissingActor() {
    return missing;
  }

  void checkFinished() {
    MalformedException.check(bits.remaining() < Byte.SIZE, "a message is longer than its values");
  }

  @Override
  protected @Nullable Part resolve(long id, boolean nullable) {
    if (ownReferences != null) {
      return ownReferences.get(nextReference++);
    }
    Part part = router.scene.find(id);
    if (client != null && (part == null || !client.has(part))) {
      missing |= !nullable;
      return null;
    }
    return part;
  }
}
