package dev.ghostline.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ghostline.bench.growth.Operation;
import java.util.List;
import org.junit.jupiter.api.Test;

class GrowthOperationsTest {
  @Test
  void everyOperationPassesItsOwnCheckAndTimesItsEnds() {
    for (Operation operation : Operation.named(List.of())) {
      assertThat(operation.run(20, 2).keySet()).as("%s", operation).containsAll(operation.ends());
    }
  }

  @Test
  void namesChooseByWholeWords() {
    assertThat(Operation.named(List.of("actors_find", "futures_time_out_client")))
        .map(Operation::toString)
        .containsExactly("actors_find_server", "actors_find_client", "futures_time_out_client");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Operation.named(List.of("actors", "actor")))
        .withMessageContaining("No operation is called actor.");
  }
}
