package dev.ghostline.internal.link.lane;

import dev.ghostline.net.DropCause;
import dev.ghostline.spi.RpcMethod;

/**
 * The calls on one lane that the peer has yet to acknowledge, so that each can be counted if the
 * connection ends first. A ring of eight bytes a call.
 */
final class UnacknowledgedCalls {
  private static final int LEAST_CAPACITY = 8;
  private static final int KEPT_CAPACITY = 4096;

  /** The low half of where each ends, which is enough since a lane holds less than 2 GiB. */
  private int[] ends = new int[LEAST_CAPACITY];

  private RpcMethod[] methods = new RpcMethod[LEAST_CAPACITY];
  private int head;
  private int size;

  void add(RpcMethod method, long end) {
    if (size == ends.length) {
      resize(size * 2);
    }
    int index = indexOf(size++);
    ends[index] = (int) end;
    methods[index] = method;
  }

  void acknowledge(long offset) {
    for (; size > 0 && (int) offset - ends[head] >= 0; size--) {
      head = indexOf(1);
    }
  }

  void dropAll(DropListener listener) {
    for (; size > 0; size--) {
      listener.onDropped(methods[head], DropCause.UNDELIVERED);
      head = indexOf(1);
    }
  }

  void shrink() {
    if (ends.length > KEPT_CAPACITY && size < ends.length / 16) {
      resize(ends.length / 4);
    }
  }

  private void resize(int capacity) {
    int[] newEnds = new int[capacity];
    RpcMethod[] newMethods = new RpcMethod[capacity];
    for (int i = 0; i < size; i++) {
      newEnds[i] = ends[indexOf(i)];
      newMethods[i] = methods[indexOf(i)];
    }
    ends = newEnds;
    methods = newMethods;
    head = 0;
  }

  private int indexOf(int position) {
    return (head + position) & (ends.length - 1);
  }
}
