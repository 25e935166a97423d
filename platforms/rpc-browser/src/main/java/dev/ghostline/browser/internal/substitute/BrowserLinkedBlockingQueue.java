package dev.ghostline.browser.internal.substitute;

import java.util.concurrent.LinkedBlockingDeque;

/** TeaVM has the deque. */
public class BrowserLinkedBlockingQueue<E> extends LinkedBlockingDeque<E> {
  private static final long serialVersionUID = 1;
}
