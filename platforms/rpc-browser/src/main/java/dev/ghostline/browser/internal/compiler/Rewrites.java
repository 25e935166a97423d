package dev.ghostline.browser.internal.compiler;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.teavm.model.AccessLevel;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHierarchy;
import org.teavm.model.ClassHolder;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.ValueEmitter;
import org.teavm.model.instructions.ClassConstantInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/**
 * Changes the code that TeaVM compiles. A class literal of a {@code @NetClass} also loads its
 * stubs, which a browser cannot find by name. A call to a method that TeaVM lacks, or gets wrong,
 * goes to {@link Polyfills}. And what a page cannot run is left out.
 */
public final class Rewrites implements TeaVMPlugin {
  static final String STUBS = "$$Net";
  private static final MethodReference UUID_OF_BITS =
      new MethodReference(UUID.class, "<init>", long.class, long.class, void.class);

  /**
   * Classes whose methods only throw, with what they say. A client may name them, and TeaVM would
   * follow them into sockets, threads or half of the server.
   */
  private static final Map<String, String> LEFT_OUT =
      Map.of(
          "dev.ghostline.internal.state.send.ViewerSender",
          "A page cannot be a server",
          "dev.ghostline.internal.endpoint.ShutdownHook",
          "A page has no process to end: close its client on the event pagehide",
          "dev.ghostline.netty.NettyTransport",
          "A page has no UDP: use BrowserTransport.open()",
          "dev.ghostline.sessions.LanProvider",
          "A page cannot search the LAN: give its sessions an HttpProvider",
          "dev.ghostline.sessions.http.InternetProvider",
          "A page cannot join by a code, since it cannot get through a host's router: give it the"
              + " server's URL, or an HttpProvider for a fleet");

  private final Map<MethodReference, MethodReference> staticPolyfills = new HashMap<>();
  private final Map<MethodReference, MethodReference> instancePolyfills = new HashMap<>();
  private final Map<String, Boolean> hasStubs = new HashMap<>();

  @Override
  public void install(TeaVMHost host) {
    Toolchain.check(host);
    for (Method method : Polyfills.class.getDeclaredMethods()) {
      Polyfills.Of original = method.getAnnotation(Polyfills.Of.class);
      for (String owner : original == null ? new String[0] : original.value()) {
        (original.isInstance() ? instancePolyfills : staticPolyfills)
            .put(
                referenceTo(owner, method, original.isInstance() ? 1 : 0),
                referenceTo(Polyfills.class.getName(), method, 0));
      }
    }
    host.add(
        (type, context) -> {
          String message = LEFT_OUT.get(type.getName());
          if (message != null) {
            leaveOut(type, message, context.getHierarchy());
          } else {
            addPolyfills(type, context.getHierarchy());
            rewrite(type, host.getClassLoader());
          }
        });
  }

  private static MethodReference referenceTo(String owner, Method method, int skipped) {
    ValueType[] signature =
        Stream.concat(
                Arrays.stream(method.getParameterTypes()).skip(skipped),
                Stream.of(method.getReturnType()))
            .map(ValueType::parse)
            .toArray(ValueType[]::new);
    return new MethodReference(owner, method.getName(), signature);
  }

  private static void leaveOut(ClassHolder type, String message, ClassHierarchy hierarchy) {
    for (MethodHolder method : List.copyOf(type.getMethods())) {
      if (method.getName().equals("<clinit>")) {
        type.removeMethod(method);
      } else if (method.getProgram() != null) {
        ProgramEmitter body = ProgramEmitter.create(method, hierarchy);
        body.construct(UnsupportedOperationException.class, body.constant(message)).raise();
      }
    }
  }

  /** As methods of the class, so that a subclass can still override them. */
  private void addPolyfills(ClassHolder type, ClassHierarchy hierarchy) {
    instancePolyfills.forEach(
        (original, polyfill) -> {
          if (original.getClassName().equals(type.getName())) {
            MethodHolder method = new MethodHolder(original.getDescriptor());
            method.setLevel(AccessLevel.PUBLIC);
            type.addMethod(method);
            ProgramEmitter body = ProgramEmitter.create(method, hierarchy);
            ValueEmitter[] arguments = new ValueEmitter[polyfill.parameterCount()];
            Arrays.setAll(arguments, at -> body.var(at, polyfill.parameterType(at)));
            body.invoke(polyfill, arguments).returnValue();
          }
        });
  }

  private void rewrite(ClassHolder type, ClassLoader classes) {
    for (MethodHolder method : type.getMethods()) {
      if (method.getProgram() == null) {
        continue;
      }
      if (type.getName().contains(STUBS)) {
        PrivateProperties.rewrite(method.getProgram(), classes);
      }
      for (BasicBlock block : method.getProgram().getBasicBlocks()) {
        for (Instruction instruction : block) {
          if (instruction instanceof InvokeInstruction call) {
            redirect(call);
          } else if (instruction instanceof ClassConstantInstruction literal
              && !type.getName().contains(STUBS)) {
            loadStubsBefore(literal, classes);
          }
        }
      }
    }
  }

  private static void makeUuidOfText(InvokeInstruction construction) {
    InvokeInstruction text = new InvokeInstruction();
    text.setType(InvocationType.SPECIAL);
    text.setMethod(
        new MethodReference(Polyfills.class, "textOfUuid", long.class, long.class, String.class));
    text.setArguments(construction.getArguments().toArray(new Variable[0]));
    text.setReceiver(construction.getProgram().createVariable());
    construction.insertPrevious(text);
    construction.setMethod(new MethodReference(UUID.class, "<init>", String.class, void.class));
    construction.setArguments(text.getReceiver());
  }

  private void redirect(InvokeInstruction call) {
    if (call.getMethod().equals(UUID_OF_BITS)) {
      makeUuidOfText(call);
    }
    MethodReference polyfill = staticPolyfills.get(call.getMethod());
    if (polyfill != null) {
      call.setMethod(polyfill);
    }
  }

  private void loadStubsBefore(ClassConstantInstruction literal, ClassLoader classes) {
    if (literal.getConstant() instanceof ValueType.Object named
        && hasStubs.computeIfAbsent(
            named.getClassName(),
            name -> classes.getResource(name.replace('.', '/') + STUBS + ".class") != null)) {
      InvokeInstruction load = new InvokeInstruction();
      load.setType(InvocationType.SPECIAL);
      load.setMethod(
          new MethodReference(named.getClassName() + STUBS, "load", ValueType.parse(Class.class)));
      load.setLocation(literal.getLocation());
      literal.insertPrevious(load);
    }
  }
}
