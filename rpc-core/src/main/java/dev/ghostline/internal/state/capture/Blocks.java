package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.state.model.RowShape;
import dev.ghostline.internal.world.Exposure;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives rows their places. A viewer pays for each block that it sees any of, so actors that stand
 * together share blocks, and dormant ones keep to their own.
 */
final class Blocks {
  /** A place rests this long, so that a late packet about its last row can still be read. */
  private static final long REST_MICROS = 250_000;

  /** With fewer blocks than this, it does not matter much how the actors are spread over them. */
  private static final int FEW_BLOCKS = 64;

  /** An actor this many cull distances from a row's home no longer shares viewers with it. */
  private static final double STRAYED = 2;

  /**
   * The rows of other builds have blocks of their own, from this number on. Small numbers and dense
   * blocks are cheap on the wire, and the server's own build keeps both.
   */
  private static final int FIRST_TRANSLATED = 256;

  private record Vacated(Block block, int place, long micros) {}

  private final double defaultCullDistance;
  private final Long2ObjectOpenHashMap<List<Block>> withRoom = new Long2ObjectOpenHashMap<>();
  private final ArrayDeque<Vacated> vacated = new ArrayDeque<>();
  private final BitSet numbers = new BitSet();
  private @Nullable Block[] byNumber = new Block[1];
  private int count;

  Blocks(double defaultCullDistance) {
    this.defaultCullDistance = defaultCullDistance;
  }

  @Nullable Block get(int number) {
    return byNumber[number];
  }

  Row place(ActorState actor, long mask, PeerBuild build, RowShape shape) {
    Exposure at = actor.entity.exposure;
    long regionKey = regionOf(at) + (build.isOwn() ? 0 : build.gameHash());
    List<Block> open = withRoom.computeIfAbsent(regionKey, unused -> new ArrayList<>(1));
    if (open.isEmpty()) {
      open.add(newBlock(regionKey, build.isOwn() ? 0 : FIRST_TRANSLATED));
    }
    Block block = open.get(open.size() - 1);
    Row row = new Row(actor, mask, build, shape, block, Long.numberOfTrailingZeros(block.free));
    block.rows[row.place] = row;
    block.free &= ~row.bit();
    if (block.free == 0) {
      close(block);
    }
    row.homeX = at.x();
    row.homeY = at.y();
    row.homeZ = at.z();
    return row;
  }

  /** Whether a new viewer of a row's actor is likely to see others of that block too. */
  boolean isNearHome(Row row) {
    Exposure at = row.actor.entity.exposure;
    double apart =
        Math.max(
            Math.abs(at.x() - row.homeX),
            Math.max(Math.abs(at.y() - row.homeY), Math.abs(at.z() - row.homeZ)));
    return count < FEW_BLOCKS || apart <= STRAYED * cellSizeOf(at);
  }

  void vacate(Row row, long micros) {
    row.block.rows[row.place] = null;
    row.block.moving &= ~row.bit();
    vacated.addLast(new Vacated(row.block, row.place, micros));
  }

  /** Frees the places that have rested. */
  void reclaim(long micros) {
    while (!vacated.isEmpty() && micros - vacated.getFirst().micros() >= REST_MICROS) {
      Vacated place = vacated.removeFirst();
      Block block = place.block();
      if (block.free == 0) {
        withRoom.computeIfAbsent(block.regionKey, unused -> new ArrayList<>(1)).add(block);
      }
      block.free |= 1L << place.place();
      if (block.free == -1L) {
        close(block);
        byNumber[block.number] = null;
        numbers.clear(block.number);
        count--;
      }
    }
  }

  private void close(Block block) {
    List<Block> open = withRoom.get(block.regionKey);
    open.remove(open.lastIndexOf(block));
    if (open.isEmpty()) {
      withRoom.remove(block.regionKey);
    }
  }

  private Block newBlock(long regionKey, int leastNumber) {
    Block block = new Block(numbers.nextClearBit(leastNumber), regionKey);
    if (block.number >= byNumber.length) {
      byNumber = Arrays.copyOf(byNumber, 2 * block.number);
    }
    byNumber[block.number] = block;
    numbers.set(block.number);
    count++;
    return block;
  }

  /** Far-apart regions may share a key, which costs only a little speed. */
  private long regionOf(Exposure at) {
    double size = cellSizeOf(at);
    long cell =
        (Math.round(at.x() / size) << 42)
            + (Math.round(at.y() / size) << 21)
            + Math.round(at.z() / size);
    return 2 * cell + (at.isDormant() ? 1 : 0);
  }

  private double cellSizeOf(Exposure at) {
    if (at.mode() != Exposure.Mode.BY_DISTANCE) {
      return Double.POSITIVE_INFINITY;
    }
    return at.cullDistance() == 0 ? defaultCullDistance : at.cullDistance();
  }
}
