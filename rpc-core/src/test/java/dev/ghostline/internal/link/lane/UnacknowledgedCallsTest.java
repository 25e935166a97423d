package dev.ghostline.internal.link.lane;

import static dev.ghostline.internal.link.Fixtures.methodNamed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.net.DropCause;
import dev.ghostline.spi.RpcMethod;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnacknowledgedCallsTest {
  private record Call(RpcMethod method, long end) {}

  @ParameterizedTest
  @ValueSource(longs = {0, (1L << 31) - 500, (1L << 32) - 500, (1L << 53) - 500})
  void dropsExactlyTheCallsThatWereNotAcknowledgedWhole(long base) {
    Random random = new Random(base);
    for (int run = 0; run < 40; run++) {
      UnacknowledgedCalls calls = new UnacknowledgedCalls();
      ArrayDeque<Call> model = new ArrayDeque<>();
      int mostBytes = run % 2 == 0 ? 4 : 100_000;
      long end = base;
      long acknowledged = base;
      for (int burst = 0; burst < 5; burst++) {
        for (int left = random.nextInt(run < 4 ? 10_000 : 200); left > 0; left--) {
          end += 1 + random.nextInt(mostBytes);
          model.add(new Call(methodNamed("call"), end));
          calls.add(model.getLast().method(), end);
        }
        acknowledged = Math.max(acknowledged, end - random.nextInt(50 * mostBytes));
        calls.acknowledge(acknowledged);
        calls.shrink();
        while (!model.isEmpty() && model.getFirst().end() <= acknowledged) {
          model.removeFirst();
        }
      }
      List<RpcMethod> dropped = new ArrayList<>();
      DropListener listener =
          (method, cause) -> {
            assertThat(cause).isEqualTo(DropCause.UNDELIVERED);
            dropped.add(method);
          };
      calls.dropAll(listener);
      calls.dropAll(listener);
      assertThat(dropped).isEqualTo(model.stream().map(Call::method).toList());
    }
  }
}
