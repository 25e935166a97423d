package dev.ghostline.processor.model;

import javax.lang.model.element.Element;

/** Ends the check of one member with an error that shows the fix. */
public final class MisuseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Element element;

  /** Elements and types among the arguments are shown as {@link Display} does. */
  public MisuseException(Element element, String message, Object... arguments) {
    super(Display.fill(message, arguments));
    this.element = element;
  }

  public Element element() {
    return element;
  }
}
