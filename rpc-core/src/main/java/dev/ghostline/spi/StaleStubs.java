package dev.ghostline.spi;

import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.annotation.Server;
import java.lang.annotation.AnnotationFormatError;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Notices a class that was edited and compiled with annotation processing off, beside its old
 * stubs.
 *
 * <p>A shrinker renames members and removes annotations, but adds none. So annotated members are
 * matched by their options and not by name, and only one that the stubs lack is an error.
 */
final class StaleStubs {
  private final NetType<?> type;
  private final List<String> names = new ArrayList<>();
  private final List<List<Object>> unmatchedOptions = new ArrayList<>();
  private final List<String> absentValidators = new ArrayList<>();

  private StaleStubs(NetType<?> type) {
    this.type = type;
    for (Property property : type.declared) {
      names.add(property.name());
      unmatchedOptions.add(
          property.isReplicated()
              ? List.of(property.condition(), property.visibleTo(), property.hasOnRep())
              : List.of(Saved.class));
    }
    for (RpcMethod call : type.methods()) {
      if (call.declarer() == type) {
        names.add(call.name());
        unmatchedOptions.add(optionsOf(call));
        if (!call.isValidated()) {
          absentValidators.add(call.name() + "_Validate");
        }
      }
    }
  }

  static void check(NetType<?> type) {
    String unknown;
    try {
      Member member = new StaleStubs(type).findUnknown();
      unknown =
          member == null
              ? null
              : member.getDeclaringClass().getSimpleName() + "." + member.getName();
      if (!type.declaresSaved && type.javaClass().isAnnotationPresent(Saved.class)) {
        unknown = "its @Saved";
      }
    } catch (LinkageError | AnnotationFormatError | RuntimeException cannotTell) {
      // A member names a class that this side lacks, or a shrinker has left half an annotation.
      return;
    }
    if (unknown != null) {
      throw new IllegalStateException(
          "The stubs of "
              + type.name
              + " are out of date: "
              + unknown
              + " is new or has changed since they were generated. Rebuild it with annotation"
              + " processing on, in the IDE too.");
    }
  }

  private @Nullable Member findUnknown() {
    List<Member> members = new ArrayList<>(Arrays.asList(type.javaClass().getDeclaredFields()));
    members.addAll(Arrays.asList(type.javaClass().getDeclaredMethods()));
    // The compiler copies a method's annotations to its bridges.
    members.removeIf(Member::isSynthetic);
    // Of several with the same options, the one left over is then the new one.
    members.sort(Comparator.comparing(member -> !isNamedInStubs(member)));
    for (Member member : members) {
      List<Object> options = optionsOf((AnnotatedElement) member);
      if ((options != null && !unmatchedOptions.remove(options))
          || (member instanceof Method method && isUnknownHook(method))) {
        return member;
      }
    }
    return null;
  }

  private boolean isNamedInStubs(Member member) {
    String withoutPrefix = member.getName().replaceFirst("^(get|is)", "");
    return names.contains(member.getName())
        || names.stream().anyMatch(withoutPrefix::equalsIgnoreCase);
  }

  private boolean isUnknownHook(Method method) {
    boolean isTick =
        method.getName().equals("tick")
            && Arrays.equals(method.getParameterTypes(), new Class<?>[] {float.class})
            && (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0;
    return isTick ? !type.overridesTick() : absentValidators.contains(method.getName());
  }

  private static List<Object> optionsOf(RpcMethod call) {
    return switch (call.direction()) {
      case SERVER ->
          List.of(
              Server.class,
              call.isReliable(),
              call.lane(),
              call.requiresOwnership(),
              call.propagates(),
              call.maxPerSecond());
      case CLIENT -> List.of(Client.class, call.isReliable(), call.lane(), call.isPostAttached());
      case MULTICAST ->
          List.of(
              NetMulticast.class,
              call.isReliable(),
              call.lane(),
              call.isPostAttached(),
              call.skipsOwner());
    };
  }

  private static @Nullable List<Object> optionsOf(AnnotatedElement member) {
    Server server = member.getAnnotation(Server.class);
    if (server != null) {
      // The stubs have 0 for -0.0.
      return List.of(
          Server.class,
          server.reliable(),
          server.lane(),
          server.requiresOwnership(),
          server.propagate(),
          Math.abs(server.maxPerSecond()));
    }
    Client client = member.getAnnotation(Client.class);
    if (client != null) {
      return List.of(Client.class, client.reliable(), client.lane(), client.postAttached());
    }
    NetMulticast all = member.getAnnotation(NetMulticast.class);
    if (all != null) {
      return List.of(
          NetMulticast.class, all.reliable(), all.lane(), all.postAttached(), all.skipOwner());
    }
    Replicated property = member.getAnnotation(Replicated.class);
    Saved saved = member.getAnnotation(Saved.class);
    if (property == null) {
      return saved != null && saved.value() ? List.of(Saved.class) : null;
    }
    return List.of(property.condition(), property.visibleTo(), !property.onRep().isEmpty());
  }
}
