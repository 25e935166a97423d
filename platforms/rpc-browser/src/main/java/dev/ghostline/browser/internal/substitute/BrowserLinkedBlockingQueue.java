package dev.ghostline.browser.internal.substitute;

import java.util.Collection;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/** A queue without bounds, on which a page cannot wait. */
public class BrowserLinkedBlockingQueue<E> extends BrowserConcurrentLinkedQueue<E>
    implements BlockingQueue<E> {
  @Override
  public void put(E element) {
    add(element);
  }

  @Override
  public boolean offer(E element, long timeout, TimeUnit unit) {
    return add(element);
  }

  @Override
  public E take() {
    if (isEmpty()) {
      throw new IllegalStateException("A page cannot wait");
    }
    return remove();
  }

  @Override
  public E poll(long timeout, TimeUnit unit) {
    return take();
  }

  @Override
  public int remainingCapacity() {
    return Integer.MAX_VALUE;
  }

  @Override
  public int drainTo(Collection<? super E> target) {
    return drainTo(target, size());
  }

  @Override
  public int drainTo(Collection<? super E> target, int most) {
    int moved = 0;
    for (; moved < most && !isEmpty(); moved++) {
      target.add(remove());
    }
    return moved;
  }
}
