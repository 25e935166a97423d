package dev.ghostline.browser.internal.compiler;

import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import org.teavm.extension.spi.reflection.SimpleReflectionPolicy;

/** Keeps the private fields that stubs reach by reflection. */
public final class PrivateProperties extends SimpleReflectionPolicy {
  @Override
  protected void setup() {
    allClasses()
        .reflectableFields(
            field ->
                PRIVATE.test(field)
                    && withAnnotation(Replicated.class).or(withAnnotation(Saved.class)).test(field));
  }
}
