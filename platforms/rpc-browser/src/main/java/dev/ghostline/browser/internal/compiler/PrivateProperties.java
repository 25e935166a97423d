package dev.ghostline.browser.internal.compiler;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.teavm.model.BasicBlock;
import org.teavm.model.FieldReference;
import org.teavm.model.Instruction;
import org.teavm.model.Program;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.instructions.AssignInstruction;
import org.teavm.model.instructions.CastInstruction;
import org.teavm.model.instructions.GetFieldInstruction;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.NullConstantInstruction;
import org.teavm.model.instructions.PutFieldInstruction;

/**
 * Turns the reflection by which stubs reach private properties into plain accesses, since Wasm has
 * no privacy. The processor keeps each {@code Field} in a constant {@code FIELD$name}, which it
 * gets from {@code find$field} and passes to helpers such as {@code getInt$field}.
 */
final class PrivateProperties {
  private static final String CONSTANT = "FIELD$";

  private PrivateProperties() {}

  static void rewrite(Program stub, ClassLoader classes) {
    Map<Variable, FieldReference> constants = new HashMap<>();
    for (BasicBlock block : stub.getBasicBlocks()) {
      for (Instruction instruction : block) {
        if (instruction instanceof GetFieldInstruction get
            && get.getField().getFieldName().startsWith(CONSTANT)) {
          String stubs = get.getField().getClassName();
          constants.put(
              get.getReceiver(),
              new FieldReference(
                  stubs.substring(0, stubs.length() - Rewrites.STUBS.length()),
                  get.getField().getFieldName().substring(CONSTANT.length())));
        } else if (instruction instanceof AssignInstruction copy
            && constants.containsKey(copy.getAssignee())) {
          constants.put(copy.getReceiver(), constants.get(copy.getAssignee()));
        } else if (instruction instanceof InvokeInstruction call
            && call.getMethod().getName().endsWith("$field")) {
          call.replace(
              call.getMethod().getName().startsWith("find")
                  ? nothingFor(call)
                  : accessFor(
                      call, requireNonNull(constants.get(call.getArguments().get(0))), classes));
        }
      }
    }
  }

  private static Instruction nothingFor(InvokeInstruction call) {
    NullConstantInstruction none = new NullConstantInstruction();
    none.setReceiver(call.getReceiver());
    return none;
  }

  private static Instruction accessFor(
      InvokeInstruction call, FieldReference field, ClassLoader classes) {
    ValueType type = typeOf(field, classes);
    if (call.getMethod().getName().startsWith("get")) {
      GetFieldInstruction get = new GetFieldInstruction();
      get.setField(field);
      get.setFieldType(type);
      get.setInstance(call.getArguments().get(1));
      get.setReceiver(call.getReceiver());
      return get;
    }
    Variable value = call.getArguments().get(2);
    if (!(type instanceof ValueType.Primitive)) {
      CastInstruction cast = new CastInstruction();
      cast.setValue(value);
      cast.setTargetType(type);
      value = call.getProgram().createVariable();
      cast.setReceiver(value);
      call.insertPrevious(cast);
    }
    PutFieldInstruction put = new PutFieldInstruction();
    put.setField(field);
    put.setFieldType(type);
    put.setInstance(call.getArguments().get(1));
    put.setValue(value);
    return put;
  }

  private static ValueType typeOf(FieldReference field, ClassLoader classes) {
    try {
      Class<?> owner = Class.forName(field.getClassName(), false, classes);
      return ValueType.parse(owner.getDeclaredField(field.getFieldName()).getType());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("The stubs of " + field + " are out of date", e);
    }
  }
}
