package dev.ghostline.internal.state.model;

import dev.ghostline.internal.bridge.ClassMapping;
import dev.ghostline.spi.NetType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shares layouts and shapes among the actors of one world. */
@SuppressWarnings("deprecation") // NetType is deprecated for games.
public final class Layouts {
  /** Components that come and go can make endless combinations. */
  private static final int MOST_SHAPES = 1024;

  private final Map<NetType<?>, PartLayout> byType = new HashMap<>();
  private final Map<List<Projection>, RowShape> shapes = new HashMap<>();

  private final Map<ClassMapping, OlderLayout> older = new HashMap<>();

  public PartLayout of(NetType<?> type) {
    return byType.computeIfAbsent(type, key -> PartLayout.of(key, null));
  }

  /** On a server, a class as an older build has it. */
  public OlderLayout of(PartLayout present, ClassMapping mapping) {
    return older.computeIfAbsent(mapping, unused -> new OlderLayout(present, mapping));
  }

  /** On a client, takes the server's word on who sees what. */
  public void adopt(Dialect dialect) {
    dialect
        .audiences()
        .forEach((type, audiences) -> byType.put(type, PartLayout.of(type, audiences)));
  }

  /** The list must not change afterwards. */
  public RowShape shapeOf(List<Projection> packedParts) {
    if (shapes.size() >= MOST_SHAPES) {
      shapes.clear();
    }
    return shapes.computeIfAbsent(packedParts, RowShape::new);
  }
}
