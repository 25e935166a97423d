package dev.ghostline.gameplay.referee;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Where a body really was: straight lines between dated places, but for its teleports. */
final class RealPath {
  private record Point(double time, Vector3f place, boolean jump) {}

  private final List<Point> points = new ArrayList<>();

  void add(double time, Vector3fc place, boolean jump) {
    boolean replaces = !points.isEmpty() && time <= endTime();
    Point replaced = replaces ? points.remove(points.size() - 1) : null;
    points.add(
        replaces
            ? new Point(replaced.time, new Vector3f(place), jump || replaced.jump)
            : new Point(time, new Vector3f(place), jump));
  }

  double startTime() {
    return points.get(0).time;
  }

  double endTime() {
    return points.get(points.size() - 1).time;
  }

  /** The last point that is not after a time, or the first. */
  private int floor(double time) {
    int low = 0;
    int high = points.size();
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (points.get(middle).time <= time) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  Vector3f at(double time) {
    int index = floor(time);
    Point from = points.get(index);
    if (time <= from.time || index + 1 == points.size() || points.get(index + 1).jump) {
      return new Vector3f(from.place);
    }
    Point to = points.get(index + 1);
    return from.place.lerp(
        to.place, (float) ((time - from.time) / (to.time - from.time)), new Vector3f());
  }

  boolean jumpsBetween(double from, double until) {
    for (int i = floor(from) + 1; i < points.size() && points.get(i - 1).time <= until; i++) {
      if (points.get(i).jump) {
        return true;
      }
    }
    return false;
  }

  double topSpeed(double from, double until) {
    double top = 0;
    for (int i = floor(from) + 1; i < points.size() && points.get(i - 1).time <= until; i++) {
      Point start = points.get(i - 1);
      Point end = points.get(i);
      top =
          end.jump ? top : Math.max(top, start.place.distance(end.place) / (end.time - start.time));
    }
    return top;
  }

  /** How far a straight line between two times can be from the path, and so the corner it cuts. */
  double corner(double from, double until) {
    Vector3f start = at(from);
    Vector3f end = at(until);
    double most = 0;
    for (int i = floor(from) + 1; i < points.size() && points.get(i).time < until; i++) {
      float share = (float) ((points.get(i).time - from) / (until - from));
      most = Math.max(most, points.get(i).place.distance(start.lerp(end, share, new Vector3f())));
    }
    return most;
  }

  /** The distance from a place to the nearest that the path passed between two times. */
  double distance(Vector3fc place, double from, double until) {
    Vector3f last = at(from);
    double least = last.distance(place);
    for (int i = floor(from) + 1; i < points.size() && points.get(i - 1).time < until; i++) {
      Point point = points.get(i);
      Vector3f next = point.time <= until ? point.place : at(until);
      Vector3f along = next.sub(last, new Vector3f());
      float share =
          point.jump || along.lengthSquared() == 0
              ? 1
              : place.sub(last, new Vector3f()).dot(along) / along.lengthSquared();
      least =
          Math.min(
              least,
              last.fma(Math.max(0, Math.min(1, share)), along, new Vector3f()).distance(place));
      last = next;
    }
    return least;
  }
}
