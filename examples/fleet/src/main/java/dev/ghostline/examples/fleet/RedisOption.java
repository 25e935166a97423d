package dev.ghostline.examples.fleet;

import dev.ghostline.fleet.RedisProvider;
import java.net.URI;
import java.net.URISyntaxException;
import picocli.CommandLine.Option;

/** Where Redis is, for the commands that may know. */
final class RedisOption {
  @Option(
      names = "--redis",
      defaultValue = "${env:REDIS_URL:-}",
      paramLabel = "URL",
      description = "redis://[:PASSWORD@]HOST[:PORT]; otherwise the variable REDIS_URL.")
  String url = "";

  RedisProvider connect() {
    if (url.isBlank()) {
      throw new IllegalArgumentException("Give Redis's address with --redis or REDIS_URL");
    }
    try {
      return RedisProvider.builder(new URI(url.strip())).build();
    } catch (URISyntaxException e) {
      // Its message would show the password.
      throw new IllegalArgumentException("Redis's address is no URL: " + e.getReason());
    }
  }
}
