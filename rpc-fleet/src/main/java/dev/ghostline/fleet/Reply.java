package dev.ghostline.fleet;

import com.sun.net.httpserver.HttpExchange;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a request.
 *
 * @param keeper for a long poll: it gets the exchange once the headers are sent, and closes it
 */
record Reply(String body, @Nullable Consumer<HttpExchange> keeper) {
  static Reply of(Object body) {
    return new Reply(body.toString(), null);
  }
}
