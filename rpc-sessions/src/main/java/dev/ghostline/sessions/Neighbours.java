package dev.ghostline.sessions;

import dev.ghostline.internal.platform.Log;
import java.net.InetAddress;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Whether an address is private or on one of this machine's networks, and so not from the internet.
 * Listing the networks can take longer than a search listens, so that happens in the background and
 * the last list answers meanwhile. Any thread.
 */
final class Neighbours implements Predicate<InetAddress> {
  private static final Log LOG = Log.of(LanProvider.class);
  private static final long LIST_LASTS_NS = TimeUnit.SECONDS.toNanos(5);

  private final Callable<Predicate<InetAddress>> listNetworks;
  private volatile Predicate<InetAddress> onOwnNetwork = address -> false;
  private boolean isListing;
  private long listedAtNs;

  private Neighbours(Callable<Predicate<InetAddress>> listNetworks) {
    this.listNetworks = listNetworks;
  }

  /** Begins the first listing, so that it is done before anyone asks. */
  static Neighbours watch(Callable<Predicate<InetAddress>> listNetworks) {
    Neighbours neighbours = new Neighbours(listNetworks);
    neighbours.beginListing();
    return neighbours;
  }

  @Override
  public boolean test(InetAddress address) {
    if (address.isLoopbackAddress()
        || address.isSiteLocalAddress()
        || address.isLinkLocalAddress()) {
      return true;
    }
    refreshIfOld();
    return onOwnNetwork.test(address);
  }

  private synchronized void refreshIfOld() {
    if (!isListing && System.nanoTime() - listedAtNs > LIST_LASTS_NS) {
      beginListing();
    }
  }

  private synchronized void beginListing() {
    Threads.daemon("lan-networks", this::list).start();
    isListing = true;
  }

  private void list() {
    try {
      onOwnNetwork = listNetworks.call();
    } catch (Exception e) {
      LOG.warn("Cannot list this machine's networks: {}", e.toString());
    } finally {
      synchronized (this) {
        isListing = false;
        listedAtNs = System.nanoTime();
      }
    }
  }
}
