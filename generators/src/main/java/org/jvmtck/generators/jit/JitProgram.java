package org.jvmtck.generators.jit;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Type.LONG_TYPE;

import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.dsl.SupportClasses;
import org.jvmtck.spec.Edition;

/** Joins generated methods and the driver into a program, which prints one line for each method. */
public final class JitProgram {
  /** A pattern, in HotSpot's syntax, for the generated methods and the fixtures that they call. */
  public static final String CODE_UNDER_TEST = "Jit*::*";

  /** Likewise, for the driver's methods that call them, which are not worth compiling. */
  public static final String DISPATCH_METHOD = Driver.NAME + "*::" + Driver.DISPATCH_METHOD;

  /** Likewise, for the helper methods that should stay calls. */
  public static final String OUTLINED_METHODS =
      MethodGenerator.CLASS_PREFIX + "*::" + Calls.OUTLINED_PREFIX + "*";

  /** Likewise, for the driver. */
  public static final String DRIVER_METHODS = Driver.NAME + "*::*";

  /** Likewise, for the small methods that the driver and the generated code should inline. */
  public static final List<String> INLINED_METHODS =
      Stream.concat(
              Stream.of(DriverChecksum.VALUE_CLASS),
              Stream.of("Object", "Math", "Integer", "Long", "Float", "Double", "StringBuilder")
                  .map(name -> "java.lang." + name))
          .map(className -> className + "::*")
          .toList();

  private static final String START = Driver.NAME + "$Start";
  private static final Map<String, byte[]> SHARED_CLASSES = buildSharedClasses();

  private JitProgram() {}

  /**
   * How many further calls each method gets, after one for each input. A method with a long loop
   * gets a fraction of them.
   *
   * @param trainingCalls with the training inputs only
   * @param mixedCalls afterward, with all inputs
   */
  public record Schedule(int trainingCalls, int mixedCalls) {
    public static final Schedule ONCE = new Schedule(0, 0);

    public Schedule scale(double factor) {
      return new Schedule((int) (trainingCalls * factor), (int) (mixedCalls * factor));
    }
  }

  private static Map<String, byte[]> buildSharedClasses() {
    Map<String, byte[]> classes = new LinkedHashMap<>();
    classes.put(SupportClasses.MAIN, SupportClasses.buildMain(START, false, List.of()));
    Stream.concat(Driver.createClasses().stream(), Fixtures.createClasses().stream())
        .forEach(builder -> classes.put(builder.name(), builder.bytes()));
    return classes;
  }

  /** The opcodes that every such program needs. */
  public static IntStream streamDriverOpcodes() {
    return SHARED_CLASSES.values().stream()
        .flatMapToInt(bytes -> new RawClass(bytes).opcodes())
        .distinct()
        .sorted();
  }

  /**
   * {@code classes} without those of the driver, which a listing omits and a reducer must not edit.
   */
  public static Map<String, byte[]> removeDriver(Map<String, byte[]> classes) {
    if (!classes.containsKey(START)) {
      return classes;
    }
    Map<String, byte[]> others = new LinkedHashMap<>(classes);
    others
        .keySet()
        .removeIf(name ->
            name.startsWith(Driver.NAME)
                || name.equals(DriverChecksum.VALUE_CLASS)
                || name.equals(SupportClasses.MAIN));
    return others;
  }

  public static boolean hasDriver(Trial trial) {
    return trial.classes().containsKey(START);
  }

  /** A case that has no expected output yet. No two of {@code methods} may have the same number. */
  public static Case createCase(String id, List<JitMethod> methods, Schedule schedule) {
    Map<String, byte[]> classes = new LinkedHashMap<>();
    methods.forEach(method -> classes.putAll(method.classes()));
    methods.forEach(
        method -> classes.put(Inputs.getClassName(method.className()), method.inputClass()));
    classes.put(START, buildStart(methods, schedule).bytes());
    classes.putAll(SHARED_CLASSES);
    Edition firstEdition = Collections.max(methods.stream().map(JitMethod::firstEdition).toList());
    return new Case(
        id,
        Case.Kind.VALID,
        List.of(),
        new Trial(() -> classes, SupportClasses.MAIN, List.of(), null),
        null,
        EnumSet.range(firstEdition, Edition.LATEST),
        ClassBuilder.DEFAULT_VERSION,
        Set.of(),
        null);
  }

  private static ClassBuilder buildStart(List<JitMethod> methods, Schedule schedule) {
    return classFile(START)
        .entryPoint(code -> {
          code.push(schedule.trainingCalls()).then(Driver.setState("trainingCalls"));
          code.push(schedule.mixedCalls()).then(Driver.setState("mixedCalls"));
          // A method then sees the same loaded classes, whichever methods ran before it.
          for (int kind = 0; kind < DriverData.OBJECT_KINDS.size(); kind++) {
            code.push(kind).then(DriverData.CREATE_OBJECT).op(POP);
          }
          code.op(LCONST_0).then(DriverChecksum.observe(LONG_TYPE));
          for (JitMethod method : methods) {
            code.attempt(check ->
                check.invoke(
                    INVOKESTATIC, Inputs.getClassName(method.className()), "check", "()V"));
          }
          code.op(RETURN);
        });
  }
}
