package dev.ghostline.spi;

import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * One call on its way into the game's hooks. Generated code reads all the arguments and asks {@link
 * #decoded()}; then, if {@link #needsValidation()}, it passes the verdict of {@code _Validate} to
 * {@link #validated}; then it runs {@code _Implementation}. Game thread.
 *
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public interface IncomingCall {
  /** The arguments. */
  WireReader arguments();

  /** Ends the arguments. False means that the call is dropped, and no hook may run. */
  boolean decoded();

  /** Whether the call came from a client and has a {@code _Validate} hook. */
  boolean needsValidation();

  /**
   * Takes the verdict of {@code _Validate}. False means that {@code _Implementation} must not run.
   */
  boolean validated(boolean verdict);

  /**
   * The call's {@code RpcContext}. Only for a method that is {@link
   * RpcMethod.Builder#withContext()}.
   */
  Object context();

  /** Takes what {@code _Implementation} returned. */
  void reply(@Nullable Object result);

  /** Takes the future that {@code _Implementation} returned. */
  void replyLater(CompletionStage<?> result);

  /**
   * Starts to pass a propagating call on, after {@code _Implementation} returned true. Write the
   * arguments again and call {@link #relayed()}.
   *
   * @return null where there is nobody to pass it to, as on a client
   */
  @Nullable WireWriter relay();

  /** Sends what was written to {@link #relay()}. */
  void relayed();
}
