package dev.ghostline.netty;

import static java.util.stream.Collectors.joining;

import io.netty.channel.IoHandlerFactory;
import io.netty.util.Version;
import io.netty.util.concurrent.ThreadAwareExecutor;
import java.util.List;

/** Explains a class path on which a game's own Netty 4.1 has displaced Netty 4.2. */
final class NettyVersion {
  private NettyVersion() {}

  /** Classes decide, since a shaded jar may lack Netty's list of versions or have a stale one. */
  static void check() {
    try {
      // New in 4.2: one of netty-transport, and one of netty-common.
      var unused = List.of(IoHandlerFactory.class, ThreadAwareExecutor.class);
    } catch (NoClassDefFoundError missing) {
      throw new IllegalStateException(
          "Ghostline needs Netty 4.2, but the class path has "
              + found()
              + ". Move all of Netty to 4.2, which also runs code written for 4.1: import"
              + " io.netty:netty-bom of version 4.2 in Maven's dependencyManagement, or as a"
              + " platform in Gradle.",
          missing);
    }
  }

  private static String found() {
    try {
      String jars =
          Version.identify(NettyVersion.class.getClassLoader()).values().stream()
              .map(jar -> jar.artifactId() + " " + jar.artifactVersion())
              .collect(joining(", "));
      return jars.isEmpty() ? "an older one" : jars;
    } catch (NoClassDefFoundError absent) {
      return "no netty-common";
    }
  }
}
