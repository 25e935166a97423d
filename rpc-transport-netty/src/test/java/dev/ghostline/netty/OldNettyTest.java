package dev.ghostline.netty;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OldNettyTest {
  /** A build tool settles each jar's version on its own, so only some may be old. */
  @ParameterizedTest
  @ValueSource(strings = {"common buffer transport", "common", "common buffer", "transport"})
  void theErrorNamesTheVersionAndTheCure(String oldJars) throws Exception {
    List<String> old = List.of(oldJars.split(" ", -1));
    try (URLClassLoader loader = loaderWith(old)) {
      Class<?> transport = loader.loadClass(NettyTransport.class.getName());
      Class<?> group = loader.loadClass(NettyTransportGroup.class.getName());
      for (ThrowingCallable start :
          List.<ThrowingCallable>of(
              () -> transport.getMethod("open").invoke(null),
              () -> transport.getMethod("bind", int.class).invoke(null, 0),
              () -> group.getMethod("create").invoke(null))) {
        assertThatThrownBy(start)
            .cause()
            .isInstanceOf(IllegalStateException.class)
            .hasMessageContainingAll(
                "needs Netty 4.2", "netty-" + old.get(0) + " 4.1.", "io.netty:netty-bom");
      }
    }
  }

  private static URLClassLoader loaderWith(List<String> old) throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path jar = Path.of(entry);
      for (String name : old) {
        if (entry.contains("netty-" + name + "-4.2")) {
          jar = Path.of("target/old-netty/netty-" + name + ".jar").toRealPath();
        }
      }
      path.add(jar.toUri().toURL());
    }
    return new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }
}
