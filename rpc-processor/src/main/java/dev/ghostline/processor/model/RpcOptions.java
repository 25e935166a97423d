package dev.ghostline.processor.model;

import static java.util.Objects.requireNonNull;

import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Server;
import java.lang.annotation.Annotation;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;

/** The elements of {@code @Server}, {@code @Client} or {@code @NetMulticast}, in one shape. */
public record RpcOptions(
    RpcOptions.Direction direction,
    boolean reliable,
    int lane,
    boolean withValidation,
    boolean requiresOwnership,
    boolean propagate,
    double maxPerSecond,
    boolean postAttached,
    boolean skipOwner) {

  /** Named as in {@code RpcMethod.Direction}. */
  public enum Direction {
    SERVER,
    CLIENT,
    MULTICAST
  }

  public static final Set<Class<? extends Annotation>> ANNOTATIONS =
      Set.of(Server.class, Client.class, NetMulticast.class);

  public static boolean isRpc(Element element) {
    return ANNOTATIONS.stream().anyMatch(annotation -> Mirrors.has(element, annotation));
  }

  public static RpcOptions of(ExecutableElement method) {
    if (ANNOTATIONS.stream().filter(annotation -> Mirrors.has(method, annotation)).count() > 1) {
      throw new MisuseException(
          method, "%s has two directions: keep one of @Server, @Client and @NetMulticast", method);
    }
    RpcOptions options = read(method);
    if (options.lane < 0 || options.lane >= Api.LANES) {
      throw new MisuseException(method, "The lane of %s must be 0 to %s", method, Api.LANES - 1);
    }
    if (options.lane != 0 && !options.reliable) {
      throw new MisuseException(
          method, "Only a reliable call has a lane: remove it, or write reliable = true");
    }
    if (!(options.maxPerSecond >= 0 && Double.isFinite(options.maxPerSecond))) {
      throw new MisuseException(
          method, "maxPerSecond must be a positive, finite number, or 0 for no limit");
    }
    return options;
  }

  private static RpcOptions read(ExecutableElement method) {
    Server server = method.getAnnotation(Server.class);
    if (server != null) {
      return new RpcOptions(
          Direction.SERVER,
          server.reliable(),
          server.lane(),
          server.withValidation(),
          server.requiresOwnership(),
          server.propagate(),
          server.maxPerSecond(),
          /* postAttached= */ true,
          /* skipOwner= */ false);
    }
    Client client = method.getAnnotation(Client.class);
    if (client != null) {
      return fromServer(
          Direction.CLIENT, client.reliable(), client.lane(), client.postAttached(), false);
    }
    NetMulticast all = requireNonNull(method.getAnnotation(NetMulticast.class));
    return fromServer(
        Direction.MULTICAST, all.reliable(), all.lane(), all.postAttached(), all.skipOwner());
  }

  private static RpcOptions fromServer(
      Direction direction, boolean reliable, int lane, boolean postAttached, boolean skipOwner) {
    return new RpcOptions(
        direction,
        reliable,
        lane,
        /* withValidation= */ false,
        /* requiresOwnership= */ true,
        /* propagate= */ false,
        /* maxPerSecond= */ 0,
        postAttached,
        skipOwner);
  }
}
