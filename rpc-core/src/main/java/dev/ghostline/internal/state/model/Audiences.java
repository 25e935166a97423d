package dev.ghostline.internal.state.model;

import dev.ghostline.spi.Property;
import java.util.ArrayList;
import java.util.List;

/** The bits of a visibility mask, which says what one client may see of an actor. */
public final class Audiences {
  public static final long EVERYONE = 1;
  public static final long OWNER = 1 << 1;
  public static final long OTHERS = 1 << 2;
  public static final long AUTONOMOUS = 1 << 3;
  public static final long SIMULATED = 1 << 4;

  /** Set only while a part is sent to a client for the first time. */
  public static final long INITIAL = 1L << 63;

  /** Each bit between these and {@link #INITIAL} is the answer of one {@code visibleTo} method. */
  public static final int FIRST_CUSTOM = 5;

  public static final int MOST_CUSTOM = 58;
  public static final long CUSTOM = ((1L << MOST_CUSTOM) - 1) << FIRST_CUSTOM;

  private Audiences() {}

  public static long custom(int index) {
    return 1L << (FIRST_CUSTOM + index);
  }

  /** Throws if an actor's mask has no room for that many {@code visibleTo} methods. */
  public static void checkCustomCount(int count, Object culprit) {
    if (count > MOST_CUSTOM) {
      throw new IllegalArgumentException(
          "An actor and its components may have at most "
              + MOST_CUSTOM
              + " different visibleTo methods; "
              + culprit
              + " has one more");
    }
  }

  /** For each of a class's properties, the bits of a part's mask that show it. */
  @SuppressWarnings("deprecation") // Property is deprecated for games.
  static long[] of(List<Property> properties) {
    List<List<Object>> customs = new ArrayList<>();
    long[] audiences = new long[properties.size()];
    for (int i = 0; i < audiences.length; i++) {
      Property property = properties.get(i);
      audiences[i] =
          switch (property.condition()) {
            case NONE -> EVERYONE;
            case OWNER_ONLY -> OWNER;
            case SKIP_OWNER -> OTHERS;
            case AUTONOMOUS_ONLY -> AUTONOMOUS;
            case SIMULATED_ONLY -> SIMULATED;
            case INITIAL_ONLY -> INITIAL;
            case INITIAL_OR_OWNER -> INITIAL | OWNER;
            case CUSTOM -> {
              List<Object> method = List.of(property.declarer(), property.visibleTo());
              if (!customs.contains(method)) {
                checkCustomCount(customs.size() + 1, property);
                customs.add(method);
              }
              yield custom(customs.indexOf(method));
            }
          };
    }
    return audiences;
  }
}
