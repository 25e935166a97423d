package dev.ghostline.browser.internal.substitute;

import dev.ghostline.browser.internal.js.Js;

/** Warnings and errors go to the console, and the rest nowhere. */
@SuppressWarnings("unused") // The signatures are the original's.
public final class BrowserLog {
  public static final BrowserLog CORE = new BrowserLog();

  private BrowserLog() {}

  public static BrowserLog of(Class<?> source) {
    return CORE;
  }

  public boolean isInfoEnabled() {
    return false;
  }

  public void debug(String format, Object... arguments) {}

  public void info(String format, Object... arguments) {}

  public void warn(String format, Object... arguments) {
    Js.log("warn", fill(format, arguments));
  }

  public void error(String format, Object... arguments) {
    Js.log("error", fill(format, arguments));
  }

  private static String fill(String format, Object[] arguments) {
    StringBuilder line = new StringBuilder();
    int from = 0;
    for (Object argument : arguments) {
      int gap = format.indexOf("{}", from);
      line.append(format, from, gap < 0 ? format.length() : gap);
      line.append(gap < 0 ? "\n" : "").append(argument);
      from = gap < 0 ? format.length() : gap + 2;
    }
    return line.append(format, from, format.length()).toString();
  }
}
