package dev.ghostline.browser.internal.substitute;

import dev.ghostline.spi.NetType;

/** Class literals load their stubs as they are compiled, so a class that comes here has none. */
public final class BrowserStubLoader {
  private BrowserStubLoader() {}

  @SuppressWarnings({"DoNotCallSuggester", "deprecation"})
  public static NetType<?> load(Class<?> javaClass) {
    throw new IllegalArgumentException(
        javaClass.getName()
            + " has no generated stubs here. Annotate it with @NetClass, add the processor to the"
            + " build, and name it by a class literal");
  }
}
