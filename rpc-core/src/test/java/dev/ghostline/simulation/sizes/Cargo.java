package dev.ghostline.simulation.sizes;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetBytes;
import dev.ghostline.collection.NetList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** An actor of 4 bytes to 500 kB. Its contents follow from its order and its revision alone. */
@NetClass
class Cargo extends Actor {
  /** Where the bulk is, and how a revision changes it. */
  enum Kind {
    /** A plain array that changes wholly. */
    NOISE,
    /** A plain array with two bytes changed. */
    ARRAY,
    /** A {@code NetBytes} with two bytes changed. */
    BYTES,
    /** A list with one element removed and one inserted. */
    LIST
  }

  /** What a seed has drawn for one cargo. */
  record Order(int number, Kind kind, int bytes, int periodTicks, double priority) {
    /** What a revision changes, with the places of its edits. */
    int editBytes() {
      return kind == Kind.NOISE ? bytes : Math.min(bytes, 16);
    }
  }

  /** The bulk alone, which a client replays to check its copy against. */
  static final class Contents {
    final byte[] array;
    final NetBytes bytes;
    final List<Integer> list;
    private final Order order;
    private final SplittableRandom random;
    private int revision;

    Contents(Order order, NetBytes bytes, List<Integer> list) {
      this.order = order;
      this.bytes = bytes;
      this.list = list;
      random = new SplittableRandom(order.number());
      byte[] filling = new byte[order.bytes()];
      random.nextBytes(filling);
      array = order.kind() == Kind.NOISE || order.kind() == Kind.ARRAY ? filling : new byte[0];
      bytes.set(0, filling, 0, bytes.length());
      // An element of this range takes four bytes on the wire, with its framing.
      random
          .ints(order.kind() == Kind.LIST ? order.bytes() / 4 : 0, 1 << 15, 1 << 19)
          .forEach(list::add);
    }

    void advanceTo(int target) {
      for (; revision < target; revision++) {
        switch (order.kind()) {
          case NOISE -> random.nextBytes(array);
          case ARRAY -> {
            array[random.nextInt(array.length)]++;
            array[random.nextInt(array.length)]++;
          }
          case BYTES -> {
            bytes.set(random.nextInt(bytes.length()), (byte) random.nextInt());
            bytes.set(random.nextInt(bytes.length()), (byte) random.nextInt());
          }
          case LIST -> {
            list.remove(random.nextInt(list.size()));
            list.add(random.nextInt(list.size() + 1), random.nextInt(1 << 15, 1 << 19));
          }
        }
      }
    }

    static NetBytes bytesFor(Order order) {
      return new NetBytes(order.kind() == Kind.BYTES ? order.bytes() : 0);
    }
  }

  /** The length of the next cargo's {@code NetBytes}, which a constructor cannot be given. */
  private static final ThreadLocal<NetBytes> NEXT_BYTES = ThreadLocal.withInitial(() -> null);

  @Replicated int revision;
  @Replicated byte[] array = {};
  @Replicated final NetBytes bytes = requireNonNullElse(NEXT_BYTES.get(), new NetBytes(0));
  @Replicated final NetList<Integer> list = new NetList<>();

  private Contents contents;

  static Cargo spawn(World world, Order order) {
    NEXT_BYTES.set(Contents.bytesFor(order));
    Cargo cargo = world.spawn(Cargo.class);
    NEXT_BYTES.remove();
    cargo.contents = new Contents(order, cargo.bytes, cargo.list);
    cargo.array = cargo.contents.array;
    cargo.setPriority(order.priority());
    return cargo;
  }

  void revise() {
    contents.advanceTo(++revision);
  }

  boolean holds(Contents expected) {
    return Arrays.equals(array, expected.array)
        && Arrays.equals(toArray(bytes), toArray(expected.bytes))
        && list.equals(expected.list);
  }

  private static byte[] toArray(NetBytes bytes) {
    byte[] array = new byte[bytes.length()];
    bytes.get(0, array, 0, array.length);
    return array;
  }
}
