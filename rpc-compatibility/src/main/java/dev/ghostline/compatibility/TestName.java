package dev.ghostline.compatibility;

import org.jspecify.annotations.Nullable;

/** A test class, or one of its methods, written {@code Class#method}. */
record TestName(String type, @Nullable String method) {
  static TestName parse(String text) {
    int hash = text.indexOf('#');
    return hash < 0
        ? new TestName(text, null)
        : new TestName(text.substring(0, hash), text.substring(hash + 1));
  }

  /** The top-level class, which differs from {@link #type} for a nested test. */
  String outermost() {
    return type.split("\\$", -1)[0];
  }

  /** Whether this names that test method, or its class. */
  boolean covers(TestName test) {
    return equals(test)
        || (method == null && (type.equals(test.type) || type.equals(test.outermost())));
  }

  @Override
  public String toString() {
    return method == null ? type : type + "#" + method;
  }
}
