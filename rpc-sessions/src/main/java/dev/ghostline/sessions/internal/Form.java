package dev.ghostline.sessions.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Named values on one line, encoded as a web form is. Bad ones throw IllegalArgumentException. */
public final class Form {
  private final Map<String, String> fields = new LinkedHashMap<>();

  public static Form parse(String line) {
    Form form = new Form();
    for (String pair : line.split("&", -1)) {
      int equals = pair.indexOf('=');
      if (equals >= 0) {
        form.put(decode(pair.substring(0, equals)), decode(pair.substring(equals + 1)));
      }
    }
    return form;
  }

  /** Leaves out a null. */
  public Form put(String name, @Nullable Object value) {
    if (value != null && fields.put(name, value.toString()) != null) {
      throw new IllegalArgumentException("The field " + name + " is given twice");
    }
    return this;
  }

  Form putAll(String prefix, Map<String, String> values) {
    values.forEach((name, value) -> put(prefix + name, value));
    return this;
  }

  public @Nullable String optional(String name) {
    return fields.get(name);
  }

  public String text(String name) {
    String value = fields.get(name);
    if (value == null) {
      throw new IllegalArgumentException("The field " + name + " is missing");
    }
    return value;
  }

  long number(String name, long least, long most) {
    try {
      long value = Long.parseLong(text(name));
      if (value < least || value > most) {
        throw new IllegalArgumentException("The field " + name + " cannot be " + value);
      }
      return value;
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("The field " + name + " is no whole number", e);
    }
  }

  int count(String name) {
    return (int) number(name, 0, Integer.MAX_VALUE);
  }

  boolean flag(String name) {
    return switch (text(name)) {
      case "true" -> true;
      case "false" -> false;
      default ->
          throw new IllegalArgumentException("The field " + name + " is neither true nor false");
    };
  }

  Map<String, String> all(String prefix) {
    Map<String, String> values = new HashMap<>();
    fields.forEach(
        (name, value) -> {
          if (name.startsWith(prefix)) {
            values.put(name.substring(prefix.length()), value);
          }
        });
    return values;
  }

  @Override
  public String toString() {
    StringJoiner line = new StringJoiner("&");
    fields.forEach((name, value) -> line.add(encode(name) + "=" + encode(value)));
    return line.toString();
  }

  @SuppressWarnings("JdkObsolete") // Android 8 lacks the method that takes a Charset.
  private static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8.name());
    } catch (UnsupportedEncodingException e) {
      throw new AssertionError(e);
    }
  }

  @SuppressWarnings("JdkObsolete") // Android 8 lacks the method that takes a Charset.
  private static String encode(String text) {
    try {
      return URLEncoder.encode(text, UTF_8.name());
    } catch (UnsupportedEncodingException e) {
      throw new AssertionError(e);
    }
  }
}
