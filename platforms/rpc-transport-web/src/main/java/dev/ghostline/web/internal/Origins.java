package dev.ghostline.web.internal;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which pages may connect, so that another site cannot send its visitors here. Immutable. */
public final class Origins {
  private static final String AUTHORITY = "(\\[[0-9a-f:.]+]|[a-z0-9._-]+)(?::\\d{1,5})?";
  private static final Pattern HOST = Pattern.compile(AUTHORITY);
  private static final Pattern ORIGIN = Pattern.compile("https?://" + AUTHORITY);

  private final List<String> allowed;

  /** With none, a page must come from the host that it connects to, at any port. */
  public Origins(List<String> allowed) {
    this.allowed = allowed.stream().map(Origins::asBrowsersSendIt).toList();
  }

  private static String asBrowsersSendIt(String origin) {
    String plain = origin.strip().toLowerCase(Locale.ROOT).replaceFirst("/$", "");
    if (!ORIGIN.matcher(plain).matches()) {
      throw new IllegalArgumentException(
          "An origin looks like https://play.example.com, with no path, and not \"" + origin + '"');
    }
    return plain.replaceFirst(plain.startsWith("https") ? ":443$" : ":80$", "");
  }

  /** What sends no origin is no browser, and could have claimed any. */
  boolean allow(@Nullable CharSequence origin, @Nullable CharSequence host) {
    if (origin == null) {
      return true;
    }
    if (!allowed.isEmpty()) {
      return allowed.contains(origin.toString());
    }
    Matcher page = ORIGIN.matcher(origin);
    Matcher dialled = HOST.matcher(host == null ? "" : host);
    return page.matches() && dialled.matches() && page.group(1).equals(dialled.group(1));
  }
}
