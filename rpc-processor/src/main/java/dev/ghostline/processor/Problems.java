package dev.ghostline.processor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.annotation.processing.Messager;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/** Collects errors, so that a class shows all of them at once, and none if it has to wait. */
final class Problems {
  private final List<MisuseException> found = new ArrayList<>();

  void add(Element element, String message, Object... arguments) {
    found.add(new MisuseException(element, message, arguments));
  }

  /** The result of a check, or nothing if it found a misuse. */
  <T> Optional<T> attempt(Supplier<T> check) {
    try {
      return Optional.of(check.get());
    } catch (MisuseException e) {
      found.add(e);
      return Optional.empty();
    }
  }

  boolean isEmpty() {
    return found.isEmpty();
  }

  void printTo(Messager messager) {
    found.forEach(e -> messager.printMessage(Diagnostic.Kind.ERROR, e.getMessage(), e.element()));
  }
}
