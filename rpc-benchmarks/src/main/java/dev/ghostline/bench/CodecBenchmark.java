package dev.ghostline.bench;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.world.BitsReader;
import dev.ghostline.internal.world.BitsWriter;
import dev.ghostline.internal.world.CallRoute;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.IncomingCall;
import dev.ghostline.spi.RpcMethod;
import dev.ghostline.spi.ValueRules;
import dev.ghostline.spi.WireReader;
import dev.ghostline.spi.WireWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The generated code for a call of four primitives, apart from routing and the lanes. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("deprecation") // It drives the stubs as the engine does.
public class CodecBenchmark {
  private final Turret turret = new TurretGame(false).onServer;
  private final Tape tape = new Tape(Part.of(turret).entity().scene());
  private int target = 1000;
  private float angle = 12;

  public CodecBenchmark() {
    Part.of(turret).entity().scene().setCalls(tape);
    turret.fire(target, angle, angle, false);
  }

  /** From the stub to bits. */
  @Benchmark
  public int encode() {
    turret.fire(target++ & 1023, angle, angle, false);
    return tape.writer.bits.byteLength();
  }

  /** From bits through the dispatch switch and both hooks. */
  @Benchmark
  public double decode() {
    tape.rewind().invoke(turret, tape);
    return turret.sum;
  }

  /** Stands in for the router: it keeps the last call, and plays it back. */
  private static final class Tape extends BitsReader implements CallRoute, IncomingCall {
    private static final ValueRules RULES = new ValueRules(true, 4096, 32);

    final BitsWriter writer;
    private @Nullable RpcMethod method;

    Tape(Scene scene) {
      writer = new BitsWriter(scene);
    }

    RpcMethod rewind() {
      bits.wrap(writer.bits.array(), 0, writer.bits.byteLength());
      restart(RULES);
      return requireNonNull(method);
    }

    @Override
    public WireWriter begin(Part target, RpcMethod called) {
      method = called;
      return writer.start(RULES);
    }

    @Override
    public void send(@Nullable Object audience) {}

    @Override
    public WireReader arguments() {
      return this;
    }

    @Override
    public boolean decoded() {
      return true;
    }

    @Override
    public boolean needsValidation() {
      return true;
    }

    @Override
    public boolean validated(boolean verdict) {
      return verdict;
    }

    @Override
    protected @Nullable Part resolve(long id, boolean nullable) {
      throw unused();
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> request() {
      throw unused();
    }

    @Override
    public Object context() {
      throw unused();
    }

    @Override
    public void reply(@Nullable Object result) {
      throw unused();
    }

    @Override
    public void replyLater(CompletionStage<?> result) {
      throw unused();
    }

    @Override
    public @Nullable WireWriter relay() {
      throw unused();
    }

    @Override
    public void relayed() {
      throw unused();
    }

    private static UnsupportedOperationException unused() {
      return new UnsupportedOperationException(
          "The measured call has only primitives, and no result");
    }
  }
}
