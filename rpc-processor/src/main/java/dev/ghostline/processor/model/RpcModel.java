package dev.ghostline.processor.model;

import java.util.List;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/**
 * A call, with its hooks.
 *
 * @param audience its first parameter is an {@code Audience}, which is not among {@code parameters}
 * @param result the value of its future; null if it returns void
 */
public record RpcModel(
    ExecutableElement method,
    RpcOptions options,
    boolean audience,
    List<WireType.Member> parameters,
    @Nullable WireType result,
    RpcModel.Hook implementation,
    RpcModel.@Nullable Hook validation) {

  public record Hook(String name, Context context, Returns returns) {}

  /** Where a hook takes an {@code RpcContext}. */
  public enum Context {
    NONE,
    FIRST,
    LAST
  }

  public enum Returns {
    NOTHING,
    VALUE,
    FUTURE
  }

  public String name() {
    return Mirrors.nameOf(method);
  }

  public boolean needsContext() {
    return implementation.context() != Context.NONE
        || (validation != null && validation.context() != Context.NONE);
  }
}
