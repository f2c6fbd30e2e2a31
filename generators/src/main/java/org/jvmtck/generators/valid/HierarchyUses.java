package org.jvmtck.generators.valid;

import static org.jvmtck.spec.Opcode.GETFIELD;
import static org.jvmtck.spec.Opcode.GETSTATIC;
import static org.jvmtck.spec.Opcode.INVOKESPECIAL;
import static org.jvmtck.spec.Opcode.INVOKEVIRTUAL;
import static org.jvmtck.spec.Opcode.PUTFIELD;
import static org.jvmtck.spec.Opcode.PUTSTATIC;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Type.INT_TYPE;

import java.util.List;
import java.util.function.Predicate;
import org.jvmtck.generators.choices.ChoiceNodeKind;
import org.jvmtck.generators.choices.Choices;
import org.objectweb.asm.Type;

/**
 * Calls, field accesses and type tests whose results depend on the structure of a {@link
 * Hierarchy}.
 */
final class HierarchyUses {
  private static final List<Type> INITIALIZATION_ERRORS =
      List.of(
          Handlers.getLangType("ExceptionInInitializerError"),
          Handlers.getLangType("NoClassDefFoundError"),
          Handlers.getLangType("Error"));

  private final MethodGenerator body;
  private final Choices choices;
  private final Hierarchy hierarchy;

  HierarchyUses(MethodGenerator body, Hierarchy hierarchy) {
    this.body = body;
    this.choices = body.choices;
    this.hierarchy = hierarchy;
  }

  void emitUses() {
    choices.buildList(
        ChoiceNodeKind.DECLARATION,
        3,
        6,
        () -> {
          choices.enterNode(ChoiceNodeKind.DECLARATION, 0);
          Runnable use =
              choices.<Runnable>nextElement(
                  this::emitClassMethodCall,
                  this::emitInterfaceMethodCall,
                  this::emitInterfaceMethodCall,
                  this::emitStaticMemberAccess,
                  this::emitHiddenFieldAccess,
                  this::emitTypeTest,
                  this::emitClassMethodCall,
                  this::emitStaticMemberAccess,
                  this::emitTypeTest,
                  this::emitClassConstant,
                  this::emitInterfaceMemberAccess);
          boolean catchesErrors = choices.nextBoolean(100) && hierarchy.hasFailingInitializer();
          body.tryProduction(
              catchesErrors
                  ? () -> Handlers.emitTryCatch(body, INITIALIZATION_ERRORS, false, use)
                  : use);
          choices.exitNode();
        });
  }

  /** One of the classes, preferring the last, which has the most supertypes. */
  private ClassModel chooseClass() {
    int last = hierarchy.classes.size() - 1;
    return hierarchy.classes.get(choices.nextBoolean(40) ? choices.nextInt(last + 1) : last);
  }

  private ClassModel chooseSupertype(ClassModel type, Predicate<ClassModel> filter) {
    List<ClassModel> candidates = type.getSupertypes().stream().filter(filter).toList();
    ProductionUnavailableException.throwUnless(!candidates.isEmpty());
    return choices.nextElement(candidates);
  }

  /** The declaring class makes the call, since it has access whatever the method's flags. */
  private void emitClassMethodCall() {
    ProgramState program = body.program;
    ClassModel receiver = chooseClass();
    ClassModel declarer = chooseSupertype(receiver, hierarchy.classMethodFlags::containsKey);
    MethodDeclaration method =
        MethodDeclaration.of(
            declarer,
            hierarchy.classMethodFlags.getOrDefault(declarer, 0),
            Hierarchy.CLASS_METHOD,
            INT_TYPE);
    MethodDeclaration caller =
        MethodDeclaration.of(declarer, ACC_PUBLIC | ACC_STATIC, "call", INT_TYPE, declarer.type);
    declarer.declareOnce(
        caller.name(),
        () ->
            MethodGenerator.defineMethod(
                program,
                caller,
                GenerationContext.LEAF,
                call -> {
                  call.emitLoad(call.getLocal(0));
                  call.emitInvoke(
                      method.isPrivate() && program.version < 55 ? INVOKESPECIAL : INVOKEVIRTUAL,
                      method);
                  call.emitReturn();
                }));
    Instances.emitNewInstance(body, receiver);
    body.emitInvoke(caller);
    ChecksumEmitter.recordValue(body, INT_TYPE);
  }

  /** Through any class or interface that declares or inherits the method. */
  private void emitInterfaceMethodCall() {
    ClassModel receiver = chooseClass();
    ClassModel named =
        chooseSupertype(
            receiver,
            type ->
                type.getSupertypes().stream()
                    .anyMatch(hierarchy.interfaceMethodFlags::containsKey));
    Instances.emitReceiver(body, receiver);
    body.emitInvoke(MethodDeclaration.of(named, ACC_PUBLIC, Hierarchy.INTERFACE_METHOD, INT_TYPE));
    ChecksumEmitter.recordValue(body, INT_TYPE);
  }

  /** A static member, named through a subtype. Only its declarer is initialized. */
  private void emitStaticMemberAccess() {
    ClassModel named = chooseClass();
    ClassModel declarer = chooseSupertype(named, any -> true);
    String name = body.program.createUniqueName("s");
    if (choices.nextBoolean(40) && !declarer.isInterface()) {
      MethodDeclaration method = defineStaticMethod(declarer);
      body.emitInvoke(method.withOwner(named, method.flags()));
    } else if (choices.nextBoolean(35) && !declarer.isInterface()) {
      declarer.addMember(builder -> builder.field(ACC_PUBLIC | ACC_STATIC, name, "I"));
      Constants.emitPush(body, 1);
      body.emitFieldAccess(PUTSTATIC, named.name, name, INT_TYPE);
      body.emitFieldAccess(GETSTATIC, declarer.name, name, INT_TYPE);
    } else {
      declareConstant(declarer, name);
      // The order among several interfaces is left open, so only classes declare a field of the
      // same name (5.4.3.2).
      for (ClassModel other : hierarchy.classes) {
        if (other != declarer && choices.nextBoolean(35)) {
          int otherValue = body.program.nextUniqueNumber();
          other.addMember(builder -> builder.field(ACC_PUBLIC | ACC_STATIC, name, "I", otherValue));
        }
      }
      body.emitFieldAccess(GETSTATIC, named.name, name, INT_TYPE);
    }
    ChecksumEmitter.recordValue(body, INT_TYPE);
  }

  /** Writes a field through one class and reads it through another, which may hide it. */
  private void emitHiddenFieldAccess() {
    String name = body.program.createUniqueName("f");
    for (ClassModel type : hierarchy.classes) {
      if (type.superclass == null || choices.nextBoolean(50)) {
        type.addMember(builder -> builder.field(ACC_PUBLIC, name, "I"));
      }
    }
    ClassModel receiver = chooseClass();
    Instances.emitNewInstance(body, receiver);
    body.emitDup();
    Constants.emitPush(body, 1);
    body.emitFieldAccess(
        PUTFIELD, chooseSupertype(receiver, type -> !type.isInterface()).name, name, INT_TYPE);
    body.emitFieldAccess(
        GETFIELD, chooseSupertype(receiver, type -> !type.isInterface()).name, name, INT_TYPE);
    ChecksumEmitter.recordValue(body, INT_TYPE);
  }

  /** Neither the test nor the making of an array initializes a class. */
  private void emitTypeTest() {
    new TypeTest(body, hierarchy.getTypes()).emitTestStatement();
  }

  /** Loading a Class constant does not initialize the class. */
  private void emitClassConstant() {
    ProductionUnavailableException.throwUnless(body.program.version >= 49);
    Constants.emitPoolLoad(body, choices.nextElement(hierarchy.getTypes()).type, Types.OBJECT);
    References.recordNullness(body);
  }

  /** An interface's static member initializes that interface, and none above it. */
  private void emitInterfaceMemberAccess() {
    ProductionUnavailableException.throwUnless(!hierarchy.interfaces.isEmpty());
    ClassModel declarer = choices.nextElement(hierarchy.interfaces);
    if (choices.nextBoolean(50) && body.program.version >= 52) {
      body.emitInvoke(defineStaticMethod(declarer));
    } else {
      String name = body.program.createUniqueName("s");
      declareConstant(declarer, name);
      body.emitFieldAccess(GETSTATIC, declarer.name, name, INT_TYPE);
    }
    ChecksumEmitter.recordValue(body, INT_TYPE);
  }

  private MethodDeclaration defineStaticMethod(ClassModel declarer) {
    MethodDeclaration method =
        MethodDeclaration.of(
            declarer, ACC_PUBLIC | ACC_STATIC, body.program.createUniqueName("s"), INT_TYPE);
    MethodGenerator.defineMethod(
        body.program, method, GenerationContext.LEAF, Calls::emitResultAndReturn);
    return method;
  }

  private void declareConstant(ClassModel declarer, String name) {
    int value = body.program.nextUniqueNumber();
    declarer.addMember(
        builder -> builder.field(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, name, "I", value));
  }
}
