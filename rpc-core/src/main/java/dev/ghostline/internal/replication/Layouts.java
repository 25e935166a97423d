package dev.ghostline.internal.replication;

import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.NetType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shares one layout, and so one pool of versions, among the entities that have the same parts. */
final class Layouts {
  /** Components that come and go can make endless combinations. */
  private static final int MOST = 1024;

  private final Map<List<NetType<?>>, Layout> byTypes = new HashMap<>();

  Layout of(List<NetType<?>> types) {
    if (byTypes.size() >= MOST) {
      byTypes.clear();
    }
    return byTypes.computeIfAbsent(types, Layout::new);
  }

  Layout ofParts(List<Part> parts) {
    return of(parts.stream().<NetType<?>>map(Part::type).collect(Backports.toList()));
  }
}
