package dev.ghostline.internal.bridge;

import dev.ghostline.internal.description.ValueType.Constant;
import dev.ghostline.internal.description.ValueType.Enumeration;
import dev.ghostline.internal.util.Lists;

/** Finds what an enum constant is in another build. */
final class Fallbacks {
  private Fallbacks() {}

  /**
   * The code of the constant itself, else of the first along its own fallbacks that the target has,
   * else of the target's general fallback, else of the source's; or -1.
   */
  static int codeOf(Constant constant, Enumeration from, Enumeration to) {
    int code = follow(constant, from, to);
    if (code < 0) {
      code = generalOf(to);
    }
    return code >= 0 || generalOf(from) < 0
        ? code
        : to.codeOf(from.constants().get(generalOf(from)).name());
  }

  private static int follow(Constant first, Enumeration from, Enumeration to) {
    Constant at = first;
    // Bounded, since fallbacks may form a circle.
    for (int steps = 0; steps < from.constants().size(); steps++) {
      int code = to.codeOf(at.name());
      int next = code >= 0 || at.fallback() == null ? -1 : from.codeOf(at.fallback());
      if (next < 0) {
        return code;
      }
      at = from.constants().get(next);
    }
    return -1;
  }

  private static int generalOf(Enumeration type) {
    return Lists.indexOf(type.constants(), constant -> "".equals(constant.fallback()));
  }
}
