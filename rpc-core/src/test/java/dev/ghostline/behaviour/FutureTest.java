package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.RpcException;
import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FutureTest {
  @NetClass
  abstract static class Shop extends Actor {
    final CompletableFuture<String> delivery = new CompletableFuture<>();
    CompletableFuture<String> lastOrder;
    boolean ordersAtTheEnd;

    @Server(reliable = true, withValidation = false)
    abstract CompletableFuture<Integer> price(String item);

    @Server(reliable = true)
    abstract CompletableFuture<String> order();

    @Server(reliable = true)
    abstract CompletableFuture<Void> close();

    @Server(reliable = true)
    abstract CompletableFuture<Shop> branch();

    @Client(reliable = true)
    abstract CompletableFuture<Boolean> confirm();

    @Client(reliable = true)
    abstract CompletableFuture<String> ponder();

    int price_Implementation(String item) {
      return switch (item) {
        case "unicorn" -> throw new RpcException("sold out");
        case "bug" -> throw new IllegalStateException("password=hunter2");
        default -> item.length();
      };
    }

    CompletableFuture<String> order_Implementation() {
      return delivery;
    }

    void close_Implementation() {
      destroy();
    }

    Shop branch_Implementation() {
      return world().spawn(Shop.class);
    }

    boolean confirm_Implementation() {
      return world().isClient();
    }

    CompletableFuture<String> ponder_Implementation() {
      return delivery;
    }

    @Override
    protected void endPlay(EndReason reason) {
      if (ordersAtTheEnd) {
        lastOrder = order();
      }
    }
  }

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Shop.class);
  private final Shop shop = two.spawn(Shop.class, two.annPlayer);
  private final Shop copy = two.atAnn(shop);

  private <T> T valueOf(CompletableFuture<T> future) {
    two.game.runUntil(future::isDone);
    return future.join();
  }

  private RpcException assertFails(CompletableFuture<?> future, RpcException.Kind kind) {
    two.game.runUntil(future::isDone);
    RpcException failure = (RpcException) catchThrowable(future::join).getCause();
    assertThat(failure.kind()).isEqualTo(kind);
    return failure;
  }

  @Test
  void eachCallGetsItsOwnValueOnABadLine() {
    two.game.network().setFaults(LinkFaults.NONE.withLoss(0.3).withReordering(0.3));

    List<CompletableFuture<Integer>> prices =
        IntStream.range(0, 200).mapToObj(n -> copy.price("x".repeat(n))).toList();

    assertThat(prices.stream().map(this::valueOf))
        .containsExactlyElementsOf(IntStream.range(0, 200).boxed().toList());
  }

  @Test
  void theServerMayAskAClient() {
    assertThat(valueOf(shop.confirm())).isTrue();
  }

  @Test
  void aResultMayBeAnActorThatWasJustSpawned() {
    assertThat(valueOf(copy.branch())).isSameAs(two.ann.world().actors(Shop.class).get(1));
  }

  @Test
  void aCallThatDestroysItsActorStillAnswers() {
    assertThat(valueOf(copy.close())).isNull();
    assertThat(shop.isDestroyed()).isTrue();
  }

  @Test
  void aValueFromAnotherThreadCompletesOnTheCallersGameThread() throws InterruptedException {
    CompletableFuture<Thread> remote = copy.order().thenApply(parcel -> Thread.currentThread());
    CompletableFuture<Thread> local = shop.order().thenApply(parcel -> Thread.currentThread());
    two.settle();

    Thread courier = new Thread(() -> shop.delivery.complete("parcel"));
    courier.start();
    courier.join();

    assertThat(local).isNotDone();
    assertThat(valueOf(remote)).isSameAs(Thread.currentThread());
    assertThat(valueOf(local)).isSameAs(Thread.currentThread());
  }

  @Test
  void aCallThatRunsLocallyIsCompleteOnReturn() {
    assertThat(shop.price("axe")).isCompletedWithValue(3);
    assertThat(copy.confirm()).isCompletedWithValue(true);
    assertThat(two.ann.world().spawnLocal(Shop.class).price("bow")).isCompletedWithValue(3);
    assertThat(assertFails(shop.price("unicorn"), RpcException.Kind.REJECTED))
        .hasMessage("sold out");
  }

  @Test
  void anRpcExceptionsMessageReachesTheCaller() {
    assertThat(assertFails(copy.price("unicorn"), RpcException.Kind.REJECTED))
        .hasMessage("sold out");

    CompletableFuture<String> order = copy.order();
    two.settle();
    shop.delivery.completeExceptionally(new RpcException("lost in the post"));
    assertThat(assertFails(order, RpcException.Kind.REJECTED)).hasMessage("lost in the post");
  }

  @Test
  void anyOtherExceptionStaysWhereItWasThrown() {
    List<Throwable> errors =
        two.game.takeErrors(
            () ->
                assertThat(assertFails(copy.price("bug"), RpcException.Kind.ERROR))
                    .hasMessageNotContaining("hunter2")
                    .hasNoCause());

    assertThat(errors).singleElement().isInstanceOf(IllegalStateException.class);
    assertThat(two.ann.isConnected()).isTrue();
  }

  @Test
  void aDropAtEitherEndFailsIt() {
    assertFails(two.atBob(shop).price("axe"), RpcException.Kind.DROPPED);

    CompletableFuture<Integer> overtakenByTransfer = copy.price("axe");
    shop.setOwner(two.bobPlayer);
    assertFails(overtakenByTransfer, RpcException.Kind.DROPPED);

    two.settle();
    CompletableFuture<Integer> overtakenByDespawn = two.atBob(shop).price("axe");
    shop.destroy();
    assertFails(overtakenByDespawn, RpcException.Kind.DROPPED);
  }

  @Test
  void aDisconnectFailsItOnBothSides() {
    CompletableFuture<String> order = copy.order();
    CompletableFuture<String> thought = shop.ponder();
    two.settle();

    two.ann.close();

    assertFails(order, RpcException.Kind.DISCONNECTED);
    assertFails(thought, RpcException.Kind.DISCONNECTED);
    assertFails(copy.order(), RpcException.Kind.DROPPED);
  }

  @Test
  void aCallMadeWhileTheEndpointClosesDoesNotHang() {
    Shop unowned = two.spawn(Shop.class, null);
    unowned.ordersAtTheEnd = true;

    two.server.close();

    assertThat(unowned.lastOrder).isCompletedExceptionally();
  }

  @Test
  void noAnswerTimesOutAndALateOneIsIgnored() {
    CompletableFuture<String> order = copy.order();

    assertThat(two.game.runUntil(order::isDone))
        .isBetween(Duration.ofMillis(29_900), Duration.ofMillis(30_100));
    assertFails(order, RpcException.Kind.TIMEOUT);
    shop.delivery.complete("late");
    assertThat(valueOf(copy.price("axe"))).isEqualTo(3);
  }

  @Test
  void theTimeoutDoesNotCountAStallBeforeTheCall() {
    two.game.setStalled(two.ann, true);
    two.game.run(Duration.ofSeconds(40));
    two.game.setStalled(two.ann, false);

    assertThat(valueOf(copy.price("axe"))).isEqualTo(3);
  }
}
