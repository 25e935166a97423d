package dev.ghostline.browser.internal.compiler;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHierarchy;
import org.teavm.model.ClassHolder;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.instructions.ClassConstantInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/**
 * Changes the code that TeaVM compiles. A class literal of a {@code @NetClass} also loads its
 * stubs, which a browser cannot find by name. A call to a method that TeaVM lacks, or gets wrong,
 * goes to {@link Mended}. And what only a server runs is left out.
 */
public final class Rewrites implements TeaVMPlugin {
  static final String STUBS = "$$Net";
  private static final MethodReference UUID_OF_BITS =
      new MethodReference(UUID.class, "<init>", long.class, long.class, void.class);

  /** A client names these, and TeaVM would follow them into half of the server. */
  private static final Set<String> LEFT_OUT =
      Set.of(
          "dev.ghostline.internal.state.send.ViewerSender",
          "dev.ghostline.internal.endpoint.ShutdownHook");

  private final Map<MethodReference, MethodReference> mended = new HashMap<>();
  private final Map<String, Boolean> hasStubs = new HashMap<>();

  @Override
  public void install(TeaVMHost host) {
    for (Method method : Mended.class.getDeclaredMethods()) {
      Mended.Of original = method.getAnnotation(Mended.Of.class);
      for (String owner : original == null ? new String[0] : original.value()) {
        // The first parameter stands for the receiver of an instance method.
        mended.put(
            referenceTo(owner, method, original.isInstance() ? 1 : 0),
            referenceTo(Mended.class.getName(), method, 0));
      }
    }
    host.add(
        (type, context) -> {
          if (LEFT_OUT.contains(type.getName())) {
            leaveOut(type, context.getHierarchy());
          } else {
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

  private static void leaveOut(ClassHolder type, ClassHierarchy hierarchy) {
    for (MethodHolder method : type.getMethods()) {
      if (method.getProgram() != null && !method.getName().equals("<clinit>")) {
        ProgramEmitter body = ProgramEmitter.create(method, hierarchy);
        body.construct(
                UnsupportedOperationException.class,
                body.constant("A page has no " + type.getName()))
            .raise();
      }
    }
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
            mend(call);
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
        new MethodReference(Mended.class, "textOfUuid", long.class, long.class, String.class));
    text.setArguments(construction.getArguments().toArray(new Variable[0]));
    text.setReceiver(construction.getProgram().createVariable());
    construction.insertPrevious(text);
    construction.setMethod(new MethodReference(UUID.class, "<init>", String.class, void.class));
    construction.setArguments(text.getReceiver());
  }

  private void mend(InvokeInstruction call) {
    if (call.getMethod().equals(UUID_OF_BITS)) {
      makeUuidOfText(call);
    }
    MethodReference replacement = mended.get(call.getMethod());
    if (replacement == null) {
      return;
    }
    if (call.getInstance() != null) {
      call.setArguments(
          Stream.concat(Stream.of(call.getInstance()), call.getArguments().stream())
              .toArray(Variable[]::new));
      call.setInstance(null);
    }
    call.setType(InvocationType.SPECIAL);
    call.setMethod(replacement);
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
