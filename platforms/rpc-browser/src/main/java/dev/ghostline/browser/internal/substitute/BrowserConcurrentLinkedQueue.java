package dev.ghostline.browser.internal.substitute;

import static java.util.Objects.requireNonNull;

import java.util.AbstractQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A queue for one thread. Like the JDK's, it may be changed while it is iterated. */
public class BrowserConcurrentLinkedQueue<E> extends AbstractQueue<E> {
  private final ArrayDeque<E> elements = new ArrayDeque<>();

  @Override
  public boolean offer(E element) {
    return elements.offer(element);
  }

  @Override
  public @Nullable E poll() {
    return elements.poll();
  }

  @Override
  public @Nullable E peek() {
    return elements.peek();
  }

  @Override
  public int size() {
    return elements.size();
  }

  @Override
  public Iterator<E> iterator() {
    Iterator<E> snapshot = new ArrayList<>(elements).iterator();
    return new Iterator<>() {
      private @Nullable E last;

      @Override
      public boolean hasNext() {
        return snapshot.hasNext();
      }

      @Override
      public E next() {
        last = snapshot.next();
        return last;
      }

      @Override
      public void remove() {
        elements.remove(requireNonNull(last));
      }
    };
  }
}
