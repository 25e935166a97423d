package dev.ghostline.gameplay.prediction;

import java.util.Arrays;
import org.joml.Vector3fc;

/** Numbered points in hashed cubes, so that a search reads only those around a place. */
final class Grid {
  private static final int NONE = -1;
  private static final double SMALLEST_SIDE = 1e-3;

  /** For each bucket its first point, and for each point the next in its bucket. */
  private int[] first = {NONE};

  private int[] next = {};
  private int[] found = {};
  private int count;
  private double reach;
  private double side;

  /** Empties it, for that many points and for searches of that reach. */
  void reset(int points, float searchReach) {
    if (next.length < points) {
      next = new int[2 * Integer.highestOneBit(points)];
      found = new int[next.length];
      first = new int[4 * next.length];
    }
    Arrays.fill(first, NONE);
    count = 0;
    reach = Math.min(searchReach, Float.MAX_VALUE);
    side = Math.max(SMALLEST_SIDE, 2 * reach);
  }

  /** Points are numbered in the order of their adding, from 0. */
  void add(Vector3fc point) {
    int bucket = bucketOf(cellOf(point.x()), cellOf(point.y()), cellOf(point.z()));
    next[count] = first[bucket];
    first[bucket] = count++;
  }

  /** Finds all points within reach of a place, and a few others, and returns how many. */
  int search(Vector3fc at) {
    long x = cellOf(at.x() - reach);
    long y = cellOf(at.y() - reach);
    long z = cellOf(at.z() - reach);
    int size = 0;
    for (int corner = 0; corner < 8; corner++) {
      int bucket = bucketOf(x + (corner & 1), y + (corner >> 1 & 1), z + (corner >> 2));
      for (int point = first[bucket]; point != NONE; point = next[point]) {
        found[size++] = point;
      }
    }
    return size;
  }

  /** The number of a point that the last search found. */
  int found(int index) {
    return found[index];
  }

  private long cellOf(double coordinate) {
    return (long) Math.floor(coordinate / side);
  }

  /** Its lowest bits keep the eight cubes of a search apart, so that no point is found twice. */
  private int bucketOf(long x, long y, long z) {
    long mixed = ((x * 0x9E3779B97F4A7C15L + y) * 0xC2B2AE3D27D4EB4FL + z) * 0x9E3779B97F4A7C15L;
    return (int) ((mixed >>> 35) << 3 | (x & 1) << 2 | (y & 1) << 1 | (z & 1)) & (first.length - 1);
  }
}
