package dev.ghostline.browser.internal.substitute;

import java.util.ArrayDeque;

/** With one thread, any queue will do. */
public class BrowserConcurrentLinkedQueue<E> extends ArrayDeque<E> {
  private static final long serialVersionUID = 1;
}
