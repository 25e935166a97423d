package dev.ghostline.internal.description;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A call.
 *
 * @param direction {@link #SERVER}, {@link #CLIENT} or {@link #MULTICAST}
 * @param lane 0 unless it is reliable
 * @param hasContext whether it carries the time at which it was made
 * @param result null unless it returns a future
 */
public record CallDescription(
    String name,
    String direction,
    boolean reliable,
    int lane,
    boolean propagates,
    boolean requiresOwnership,
    boolean hasContext,
    List<ValueType.Member> parameters,
    @Nullable ValueType result) {
  public static final String SERVER = "SERVER";
  public static final String CLIENT = "CLIENT";
  public static final String MULTICAST = "MULTICAST";

  /** Whether a client of its build can be sent it. */
  public boolean reachesClients() {
    return !direction.equals(SERVER) || propagates;
  }

  /** Its direction, its name and its options. */
  String head() {
    return direction
        + " "
        + name
        + (reliable ? " reliable lane " + lane : "")
        + (propagates ? " propagate" : "")
        + (requiresOwnership ? "" : " anyone")
        + (hasContext ? " context" : "");
  }

  String signature() {
    return parameters.stream()
            .map(parameter -> parameter.type().signature() + ",")
            .collect(Collectors.joining("", head() + "(", ")"))
        + (result == null ? "" : result.signature());
  }
}
