package dev.ghostline.browser.internal.compiler;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.teavm.vm.spi.TeaVMHost;

class ToolchainTest {
  @Test
  void onlyTheVersionThatThisIsBuiltWithPasses() {
    Toolchain.checkVersion(TeaVMHost.class.getResource("TeaVMHost.class").toString());
    assertThatThrownBy(
            () -> Toolchain.checkVersion("jar:file:/teavm-game/teavm-classlib-0.15.0.jar!/A.class"))
        .hasMessageEndingWith("the build has teavm-classlib 0.15.0");
  }
}
