package dev.ghostline.sessions;

import dev.ghostline.sessions.testing.ProviderContract;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LanContractTest {
  /** Side by side, since each search only waits for its window to pass. */
  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @MethodSource("dev.ghostline.sessions.testing.ProviderContract#clauses")
  void keepsTheContract(ProviderContract clause) {
    clause.verify(new LanStore());
  }
}
