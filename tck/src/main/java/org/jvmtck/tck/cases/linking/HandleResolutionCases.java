package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.METHOD_HANDLES;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Edition.SE_8;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.*;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.*;
import static org.jvmtck.spec.clauses.InitializationClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.Handles.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.H_INVOKESPECIAL;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.Handle;

/** What method handles resolve to, and when they do not (5.4.3.5). */
final class HandleResolutionCases extends CaseProvider {
  private static final String OWNER = "p/Owner";
  static final Outcome REJECTED = fails(IllegalAccessError.class);
  static final Outcome NOT_FOUND = fails(NoClassDefFoundError.class);
  static final ClassBuilder HIDDEN = classFile("p/Hidden").access(ACC_SUPER);

  HandleResolutionCases() {
    super(METHOD_HANDLES);
  }

  @Override
  protected void addCases() {

    for (MemberAccess use : ALL_USES) {
      addTypeCases(use);
      addMemberCases(use);
      if (use.isConstructor()) {
        addConstructorCases(use);
      } else {
        addKindCases(use);
      }
    }
    CLASS_USES.forEach(this::addProtectedMemberCases);
    addSpecialCases();
    addArityCases();
  }

  static ClassBuilder buildResolvingClass(Object constant) {
    return buildTestClass(
        loopTwice(tryAndPrintError(runAndPrintDone(pushConstant(constant).andThen(popValue())))));
  }

  static Outcome getOutcomeOfBoth(Outcome outcome) {
    return outcome.then(outcome);
  }

  private void addTypeCases(MemberAccess use) {
    MemberAccess typed =
        use.isField()
            ? use.withDescriptor("J")
            : use.withDescriptor(use.isConstructor() ? "(JI)V" : "(JI)D");
    // The class named is the type of the receiver, though another declares the member.
    boolean inherited = !use.isConstructor() && !use.equals(CALL_INTERFACE_STATIC);
    String named = inherited ? "Sub" : OWNER;
    String type =
        switch (use.opcode()) {
          case GETFIELD -> "(LSub;)J";
          case GETSTATIC -> "()J";
          case PUTFIELD -> "(LSub;J)V";
          case PUTSTATIC -> "(J)V";
          case INVOKESTATIC -> "(JI)D";
          case INVOKESPECIAL -> "(JI)Lp/Owner;";
          default -> "(LSub;JI)D";
        };
    add(
        tckCase(HANDLE_TYPE, "the type for " + use).citing(INITIALIZE_ON_HANDLE, LDC_METHOD_HANDLE),
        prints(type),
        withPrintingInitializer(typed.declareMember(use.buildOwnerClass(OWNER), ACC_PUBLIC)),
        use.viaInterface()
            ? interfaceFile("Sub").implementing(OWNER)
            : use.buildSubtypeClass("Sub", OWNER),
        buildTestClass(pushConstant(typed.createHandle(named)).andThen(printHandleType())));
    for (Class<? extends Throwable> error :
        List.of(NoClassDefFoundError.class, IllegalAccessError.class)) {
      boolean hidden = error == IllegalAccessError.class;
      MemberAccess mentioning = use.withTypeInDescriptor(hidden ? "Lp/Hidden;" : "LMissing;");
      add(
          HANDLE_TYPE_CLASSES,
          use + " with " + (hidden ? "an inaccessible" : "a missing") + " class in its type",
          prints(formatCaught(error)),
          HIDDEN,
          mentioning.declareMember(use.buildOwnerClass(OWNER), ACC_PUBLIC),
          buildTestClass(printIfCaught(error, runAndPrintDone(mentioning.resolveHandle(OWNER)))));
    }
  }

  private void addMemberCases(MemberAccess use) {
    ClassBuilder user = buildResolvingClass(use.createHandle(OWNER));
    String name = "a handle for " + use;
    add(USER_LOADER_NOT_FOUND, name + " of a missing class", getOutcomeOfBoth(NOT_FOUND), user);
    add(
        ACCESS_PACKAGE_CLASS,
        name + " of an inaccessible class",
        getOutcomeOfBoth(REJECTED),
        withPackageAccess(use.declareMember(use.buildOwnerClass(OWNER), ACC_PUBLIC)),
        user);
    add(
        use.selectByKind(FIELD_NOT_FOUND, METHOD_NOT_FOUND, INTERFACE_METHOD_NOT_FOUND),
        name + " of a missing member",
        getOutcomeOfBoth(
            use.isField() ? fails(NoSuchFieldError.class) : fails(NoSuchMethodError.class)),
        use.buildOwnerClass(OWNER),
        user);
    add(
        PRIVATE_NESTMATE,
        name + " of a private member",
        getOutcomeOfBoth(REJECTED),
        use.declareMember(use.buildOwnerClass(OWNER), ACC_PRIVATE),
        user);
    add(
        tckCase(HANDLE_MEMBER_RESOLVED, use + " of the class's own private member")
            .since(use.equals(CALL_INTERFACE) ? SE_11 : SE_8),
        prints(DONE),
        withEntryPoint(
            use.declareMember(use.buildOwnerClass(OWNER), ACC_PRIVATE),
            runAndPrintDone(use.resolveHandle(OWNER))));
    add(
        tckCase(HANDLE_MEMBER_RESOLVED, use + " of a nestmate's private member")
            .citing(NEST_SHARED_HOST),
        prints(DONE),
        use.declareMember(
            use.buildOwnerClass(OWNER).version(55).nestMembers("p/User"), ACC_PRIVATE),
        withEntryPoint(
            classFile("p/User").version(55).nestHost(OWNER),
            runAndPrintDone(use.resolveHandle(OWNER))));
    if (!use.viaInterface()) {
      add(
          ACCESS_PACKAGE_MEMBER,
          name + " from another package",
          getOutcomeOfBoth(REJECTED),
          use.declareMember(use.buildOwnerClass(OWNER), 0),
          user);
      add(
          ACCESS_PROTECTED_SUBCLASS,
          name + " by a stranger",
          getOutcomeOfBoth(REJECTED),
          use.declareMember(use.buildOwnerClass(OWNER), ACC_PROTECTED),
          user);
      add(
          HANDLE_MEMBER_RESOLVED,
          use + " of a protected member in the package",
          prints(DONE),
          use.declareMember(use.buildOwnerClass(OWNER), ACC_PROTECTED),
          withEntryPoint(classFile("p/User"), runAndPrintDone(use.resolveHandle(OWNER))));
    }
    // Step 1 has a static handle resolved as a class's method whatever its tag, which finds this
    // one.
    if (!use.isField() && !use.isConstructor() && !use.equals(CALL_INTERFACE_STATIC)) {
      MemberAccess other = use.viaInterface() ? CALL_VIRTUAL : CALL_INTERFACE;
      add(
          use.viaInterface() ? INTERFACE_METHOD_OF_CLASS : METHOD_OF_INTERFACE,
          name + " through the wrong tag",
          getOutcomeOfBoth(fails(IncompatibleClassChangeError.class)),
          use.declareMember(other.buildOwnerClass(OWNER), ACC_PUBLIC),
          user);
    }
  }

  private void addKindCases(MemberAccess use) {
    add(
        use.isStatic() ? HANDLE_NEEDS_STATIC : HANDLE_NEEDS_INSTANCE,
        "a handle for " + use + " of a member of the other kind",
        getOutcomeOfBoth(REJECTED),
        use.declareMemberWith(
            use.buildOwnerClass(OWNER), use.isStatic() ? ACC_PUBLIC : PUBLIC_STATIC),
        buildResolvingClass(use.createHandle(OWNER)));
  }

  private void addConstructorCases(MemberAccess use) {
    add(
        HANDLE_CONSTRUCTOR_DECLARED,
        "a handle to an inherited constructor",
        getOutcomeOfBoth(REJECTED),
        use.declareMember(use.buildOwnerClass(OWNER), ACC_PUBLIC),
        use.buildSubtypeClass("Sub", OWNER),
        buildResolvingClass(use.createHandle("Sub")));
    add(
        HANDLE_PROTECTED_CONSTRUCTOR,
        "a protected constructor by a subclass in another package",
        getOutcomeOfBoth(REJECTED),
        use.declareMember(use.buildOwnerClass(OWNER), ACC_PROTECTED),
        buildResolvingClass(use.createHandle(OWNER)).extending(OWNER));
  }

  /** Test extends the owner from another package, and Below extends Test. */
  private void addProtectedMemberCases(MemberAccess use) {
    ClassBuilder owner = use.declareMember(use.buildOwnerClass(OWNER), ACC_PROTECTED);
    for (String named : List.of(OWNER, TEST, "r/Below")) {
      String name = "protected " + use + " by a subclass through " + named;
      if (named.equals(OWNER) && !use.isStatic()) {
        String narrowed =
            use.opcode() == GETFIELD
                ? "(LTest;)I"
                : use.opcode() == PUTFIELD ? "(LTest;I)V" : "(LTest;)V";
        add(
            HANDLE_PROTECTED_MEMBER,
            name,
            REJECTED.or(prints(narrowed)),
            owner,
            buildTestClass(pushConstant(use.createHandle(named)).andThen(printHandleType()))
                .extending(OWNER));
      } else {
        add(
            HANDLE_MEMBER_RESOLVED,
            name,
            getOutcomeOfBoth(prints(DONE)),
            owner,
            classFile("r/Below").extending(TEST),
            buildResolvingClass(use.createHandle(named)).extending(OWNER));
      }
    }
  }

  private void addSpecialCases() {
    Function<String, Handle> toInterface =
        name -> new Handle(H_INVOKESPECIAL, name, "x", "()V", true);
    ClassBuilder owner =
        CALL_SPECIAL.declareMember(CALL_SPECIAL.buildOwnerClass(OWNER), ACC_PUBLIC);
    add(
        HANDLE_SPECIAL_CLASS,
        "invokespecial through an unrelated class",
        getOutcomeOfBoth(REJECTED),
        owner,
        buildResolvingClass(CALL_SPECIAL.createHandle(OWNER)));
    add(
        HANDLE_SPECIAL_CLASS,
        "invokespecial through a subclass",
        getOutcomeOfBoth(REJECTED),
        CALL_SPECIAL.declareMember(classFile("Sub").extending(TEST), ACC_PUBLIC),
        buildResolvingClass(CALL_SPECIAL.createHandle("Sub")));
    ClassBuilder i = CALL_INTERFACE.declareMember(interfaceFile("I"), ACC_PUBLIC);
    add(
        HANDLE_SPECIAL_CLASS,
        "invokespecial through an indirect superinterface",
        getOutcomeOfBoth(REJECTED),
        i,
        interfaceFile("J").implementing("I"),
        buildResolvingClass(toInterface.apply("I")).implementing("J"));
    add(
        HANDLE_TYPE,
        "the type for invokespecial of the interface's own method",
        prints("(LI;)V"),
        withEntryPoint(
            CALL_INTERFACE.declareMember(interfaceFile("I"), ACC_PRIVATE),
            pushConstant(toInterface.apply("I")).andThen(printHandleType())));
    add(
        HANDLE_NEEDS_INSTANCE,
        "a handle for invokespecial of a member of the other kind",
        getOutcomeOfBoth(REJECTED),
        CALL_STATIC.declareMember(classFile(OWNER), ACC_PUBLIC),
        buildResolvingClass(CALL_SPECIAL.createHandle(OWNER)).extending(OWNER));
    add(
        HANDLE_TYPE,
        "the type for invokespecial of the class's own method",
        prints("(LTest;)V"),
        CALL_SPECIAL.declareMember(
            buildTestClass(
                pushConstant(CALL_SPECIAL.createHandle(TEST)).andThen(printHandleType())),
            ACC_PRIVATE));
  }

  private void addArityCases() {
    Consumer<Code> printIsVariable =
        code -> code.invoke(INVOKEVIRTUAL, HANDLE, "isVarargsCollector", "()Z").printValue("Z");
    for (MemberAccess plain : List.of(CALL_STATIC, CALL_VIRTUAL, CALL_INTERFACE, CONSTRUCT)) {
      MemberAccess use = plain.withDescriptor("(I[J)V");
      for (int flag : List.of(0, ACC_VARARGS)) {
        add(
            HANDLE_VARIABLE_ARITY,
            use + (flag == 0 ? " without" : " with") + " ACC_VARARGS",
            prints(flag != 0),
            use.declareMember(use.buildOwnerClass(OWNER), ACC_PUBLIC | flag),
            buildTestClass(pushConstant(use.createHandle(OWNER)).andThen(printIsVariable)));
      }
    }
    // The flag of a transient field has the bit of ACC_VARARGS.
    MemberAccess field = PUT_STATIC.withDescriptor("[J");
    add(
        HANDLE_VARIABLE_ARITY,
        "a transient field",
        prints(false),
        field.declareMember(classFile(OWNER), ACC_PUBLIC | ACC_TRANSIENT),
        buildTestClass(pushConstant(field.createHandle(OWNER)).andThen(printIsVariable)));
    for (String descriptor : List.of("()V", "([JI)V")) {
      MemberAccess use = CALL_STATIC.withDescriptor(descriptor);
      add(
          HANDLE_VARARGS_WITHOUT_ARRAY,
          descriptor.equals("()V") ? "varargs without a parameter" : "varargs without a last array",
          // 5.4.3 admits a subclass, and the one for the other constraints on a handle is the
          // likely one.
          getOutcomeOfBoth(fails(IncompatibleClassChangeError.class))
              .or(getOutcomeOfBoth(REJECTED)),
          use.declareMember(classFile(OWNER), ACC_PUBLIC | ACC_VARARGS),
          buildResolvingClass(use.createHandle(OWNER)));
    }
  }
}
