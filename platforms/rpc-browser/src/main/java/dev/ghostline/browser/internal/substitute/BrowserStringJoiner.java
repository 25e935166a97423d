package dev.ghostline.browser.internal.substitute;

import java.util.ArrayList;
import java.util.List;

/** As the JDK's. */
public final class BrowserStringJoiner {
  private final List<String> parts = new ArrayList<>();
  private final String delimiter;
  private final String prefix;
  private final String suffix;

  public BrowserStringJoiner(CharSequence delimiter) {
    this(delimiter, "", "");
  }

  public BrowserStringJoiner(CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
    this.prefix = prefix.toString();
    this.suffix = suffix.toString();
    this.delimiter = delimiter.toString();
  }

  public BrowserStringJoiner add(CharSequence part) {
    parts.add(String.valueOf(part));
    return this;
  }

  @Override
  public String toString() {
    return prefix + String.join(delimiter, parts) + suffix;
  }
}
