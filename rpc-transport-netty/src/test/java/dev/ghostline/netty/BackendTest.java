package dev.ghostline.netty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackendTest {
  @Test
  void epollIsChosenWhereItsLibraryFits() {
    assumeTrue(
        System.getProperty("os.name").equals("Linux")
            && System.getProperty("os.arch").equals("amd64"));
    assertThat(Backend.best()).isInstanceOf(EpollBackend.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {".*netty-transport-.*(epoll|unix).*", ".*netty-transport-native-epoll.*"})
  void nioServesWithoutEpollsClassesOrLibrary(String missingJars) throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.matches(missingJars)) {
        path.add(Path.of(entry).toUri().toURL());
      }
    }
    try (URLClassLoader loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      var best = loader.loadClass(Backend.class.getName()).getMethod("best");
      best.setAccessible(true);
      assertThat(best.invoke(null)).hasToString("NIO");
      Object transport =
          loader.loadClass(NettyTransport.class.getName()).getMethod("open").invoke(null);
      ((AutoCloseable) transport).close();
    }
  }
}
