package dev.ghostline.browser.internal.compiler;

import java.net.URL;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.teavm.interop.Platforms;
import org.teavm.vm.spi.TeaVMHost;

/** Stops a build that would fail with pages of errors, or make a client that computes wrongly. */
final class Toolchain {
  /** {@code ghostline.js} has this version's loader, and {@link Polyfills} knows its faults. */
  private static final String VERSION = "0.16.0";

  /** TeaVM's jars have their version in their names alone. */
  private static final Pattern JAR = Pattern.compile("(teavm-[a-z]+)-([^/]+)\\.jar!");

  private Toolchain() {}

  static void check(TeaVMHost host) {
    URL classlib = host.getClassLoader().getResource("org/teavm/classlib/java/lang/TObject.class");
    if (classlib == null) {
      throw new IllegalStateException("Add the dependency org.teavm:teavm-classlib:" + VERSION);
    }
    checkVersion(classlib.toString());
    checkVersion(String.valueOf(TeaVMHost.class.getResource("TeaVMHost.class")));
    if (!Arrays.asList(host.getPlatformTags()).contains(Platforms.WEBASSEMBLY_GC)) {
      throw new IllegalStateException(
          "rpc-browser needs TeaVM's targetType WEBASSEMBLY_GC, whose floats are a JVM's");
    }
  }

  static void checkVersion(String classUrl) {
    Matcher jar = JAR.matcher(classUrl);
    if (jar.find() && !jar.group(2).equals(VERSION)) {
      throw new IllegalStateException(
          "rpc-browser needs TeaVM's plugin and teavm-classlib at %s, but the build has %s %s"
              .formatted(VERSION, jar.group(1), jar.group(2)));
    }
  }
}
