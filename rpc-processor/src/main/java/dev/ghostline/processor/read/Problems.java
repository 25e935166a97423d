package dev.ghostline.processor.read;

import dev.ghostline.processor.model.MisuseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.annotation.processing.Messager;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/** Collects errors, so that a class shows all of them at once, and none if it has to wait. */
public final class Problems {
  private final List<MisuseException> found = new ArrayList<>();

  public void add(Element element, String message, Object... arguments) {
    found.add(new MisuseException(element, message, arguments));
  }

  /** The result of a check, or nothing if it found a misuse. */
  public <T> Optional<T> attempt(Supplier<T> check) {
    try {
      return Optional.of(check.get());
    } catch (MisuseException e) {
      found.add(e);
      return Optional.empty();
    }
  }

  public boolean isEmpty() {
    return found.isEmpty();
  }

  public void printTo(Messager messager) {
    found.forEach(e -> messager.printMessage(Diagnostic.Kind.ERROR, e.getMessage(), e.element()));
  }
}
