package dev.ghostline.browser.internal.compiler;

import java.util.List;
import java.util.Map;
import org.teavm.extension.spi.substitution.SubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/** Names the classes that have a substitute. */
public final class Substitutions implements SubstitutionPolicy {
  static final String SUBSTITUTES = "dev.ghostline.browser.internal.substitute";
  static final String PREFIX = "Browser";

  /** By their packages. */
  static final Map<String, List<String>> REPLACED =
      Map.of(
          "dev.ghostline.internal.platform", List.of("Curve25519", "Log", "Sha256", "Words"),
          "dev.ghostline.internal.crypto", List.of("AesGcmCipher"),
          "dev.ghostline.spi", List.of("StubLoader"),
          "dev.ghostline.sessions.http", List.of("HttpProvider"),
          "dev.ghostline.net", List.of("KeyPem"),
          "java.util", List.of("StringJoiner"),
          "java.net", List.of("InetAddress", "InetSocketAddress", "SocketAddress"),
          "java.util.concurrent",
              List.of(
                  "CompletableFuture",
                  "CompletionException",
                  "CompletionStage",
                  "ConcurrentLinkedQueue",
                  "Future",
                  "LinkedBlockingQueue",
                  "RejectedExecutionException",
                  "ScheduledExecutorService",
                  "ScheduledFuture",
                  "ScheduledThreadPoolExecutor",
                  "ThreadFactory",
                  "TimeoutException"));

  @Override
  public void contribute(SubstitutionSink sink) {
    REPLACED.forEach(
        (from, names) ->
            sink.selectClasses(name -> isOneOf(name, from, names))
                .replacePackage(from, SUBSTITUTES)
                .simpleNamePrefix(PREFIX));
  }

  /** Nested classes go with theirs. */
  private static boolean isOneOf(String className, String packageName, List<String> names) {
    return className.startsWith(packageName + ".")
        && names.contains(className.substring(packageName.length() + 1).split("\\$", -1)[0]);
  }
}
