package dev.ghostline.processor;

import javax.lang.model.element.Element;

/** Ends the check of one member with an error that shows the fix. */
final class MisuseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Element element;

  /** Elements and types among the arguments are shown as {@link Display} does. */
  MisuseException(Element element, String message, Object... arguments) {
    super(Display.fill(message, arguments));
    this.element = element;
  }

  Element element() {
    return element;
  }
}
