package dev.ghostline.internal.link.lane;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.spi.RpcMethod;

/**
 * One message of a lane, as a view that the next one overwrites.
 *
 * <pre>
 * var(length &lt;&lt; 1 | repeats) | var tag, var target: unless they repeat the last ones
 * | var after: on an extra lane | body
 * </pre>
 */
public final class Message {
  public static final int LOGIN = 0;
  public static final int ACCEPT = 1;
  public static final int MANIFEST = 2;
  public static final int REPLY = 3;
  public static final int ANCHOR = 4;
  public static final int STATE = 5;
  public static final int OWNER = 6;
  public static final int DESPAWN = 7;
  public static final int TRAVEL = 8;
  public static final int LOADED = 9;

  /** Says how many bytes behind it must have arrived before any of them is handled. */
  public static final int BATCH = 10;

  /** From the server, an invitation to another; from a client, what that one answered. */
  public static final int TRANSFER = 15;

  /** A call's tag is this, plus twice its method's id, plus one if it wants a reply. */
  public static final int FIRST_CALL = 16;

  /** What a message may hold beside the arguments or the state that the limits count. */
  public static final int ENVELOPE_BYTES = 64;

  public final BitReader body = new BitReader();
  public int tag;
  public long target;
  public int length;

  /** The lane that it came on; 0 for an unreliable one. */
  public int lane;

  /** How much of lane 0 comes before it, on an extra lane or among the unreliable calls. */
  public long after;

  public static int tagOf(RpcMethod method) {
    return tagOf(method, method.id());
  }

  /** For a build in which the method has another id. */
  public static int tagOf(RpcMethod method, int id) {
    return FIRST_CALL + 2 * id + (method.result() == null ? 0 : 1);
  }

  public static int methodOf(int tag) {
    return (tag - FIRST_CALL) / 2;
  }

  public static boolean wantsReply(int tag) {
    return tag % 2 == 1;
  }

  /** An anchor may remove components, and a travel removes the placed actors. */
  public boolean mayRemoveActors() {
    return tag == DESPAWN || tag == ANCHOR || tag == TRAVEL;
  }

  public boolean isCall() {
    return tag >= FIRST_CALL;
  }
}
