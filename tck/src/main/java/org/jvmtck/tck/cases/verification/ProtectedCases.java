package org.jvmtck.tck.cases.verification;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.spec.Opcode;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * The check on protected members (4.9.2, 4.10.1.8).
 *
 * <pre>
 * p/Top  <-  p/Middle  <-  Test  <-  Below        p/Middle  <-  Peer        p/Stranger
 * </pre>
 */
final class ProtectedCases extends CaseProvider {
  /** An instruction on a member, with places for the class and the member's name. */
  private record Use(Clause clause, String mnemonic, String code) {
    String formatAccess(String receiver, String owner, String member) {
      return "aconst_null, checkcast "
          + receiver
          + ", "
          + code.formatted(owner, member)
          + ", return";
    }
  }

  private static final List<Use> USES =
      List.of(
          new Use(PROTECTED_GETFIELD, "getfield", "getfield %s.%s:J"),
          new Use(PROTECTED_PUTFIELD, "putfield", "lconst_0, putfield %s.%s:J"),
          new Use(PROTECTED_INVOKEVIRTUAL, "invokevirtual", "lconst_0, invokevirtual %s.%s(J)V"));

  private static final String TOP = "p/Top";
  private static final String MIDDLE = "p/Middle";
  private static final String OBJECT = "java/lang/Object";
  private static final String CLONE = ".clone()Ljava/lang/Object;, return";

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    MethodCaseBuilder child =
        method
            .extending(MIDDLE)
            .withClasses(
                buildTopClass(),
                buildMiddleClass(),
                withMembers(withConstructors("p/Stranger", OBJECT), ACC_PROTECTED, "middle"),
                classFile("Peer").extending(MIDDLE),
                classFile("Below").extending("Test"));
    for (Use use : USES) {
      addReceiverCases(child, use);
      addExemptionCases(child, use);
      addPackageCases(method, use);
    }
    addOtherInstructionCases(child);
    addObjectMemberCases(method);
  }

  private static ClassBuilder buildTopClass() {
    ClassBuilder top = withConstructors(TOP, OBJECT);
    withMembers(top, ACC_PROTECTED, "top", "opened");
    withMembers(top, ACC_PUBLIC, "closed");

    return top.method(ACC_PROTECTED, "<init>", "(F)V", ProtectedCases::emitThrow);
  }

  /** It declares two members of the top class again, with the other access. */
  private static ClassBuilder buildMiddleClass() {
    ClassBuilder middle = withConstructors(MIDDLE, TOP);
    withMembers(middle, ACC_PROTECTED, "middle", "closed");
    withMembers(middle, ACC_PUBLIC, "opened");
    return middle
        .field(ACC_PUBLIC, "middle", "I")
        .method(ACC_PUBLIC | ACC_NATIVE, "middle", "()V")
        .field(ACC_PROTECTED | ACC_STATIC, "shared", "I")
        .method(ACC_PROTECTED | ACC_STATIC | ACC_NATIVE, "shared", "()V");
  }

  /**
   * The class has a public constructor that takes nothing, and a protected one that takes an int.
   */
  private static ClassBuilder withConstructors(String name, String superclass) {
    return classFile(name)
        .extending(superclass)
        .constructor()
        .method(ACC_PROTECTED, "<init>", "(I)V", ProtectedCases::emitThrow);
  }

  private static void emitThrow(Code code) {
    code.op(Opcode.ACONST_NULL, Opcode.ATHROW);
  }

  private static ClassBuilder withMembers(ClassBuilder owner, int access, String... names) {
    for (String name : names) {
      owner.field(access, name, "J").method(access | ACC_NATIVE, name, "(J)V");
    }
    return owner;
  }

  private static void addReceiverCases(MethodCaseBuilder child, Use use) {
    for (String receiver : List.of(TOP, MIDDLE, "Peer")) {
      String choice = "{" + receiver + "|Test}";
      String on = " on " + receiver;
      child.addRejected(
          use.clause(),
          use.mnemonic() + " two classes up" + on,
          use.formatAccess(choice, TOP, "top"));
      if (!receiver.equals(TOP)) {
        child.addRejected(
            use.clause(), use.mnemonic() + on, use.formatAccess(choice, MIDDLE, "middle"));
      }
    }
    child.addAccepted(
        use.clause(),
        use.mnemonic() + " on a subclass",
        use.formatAccess("Below", MIDDLE, "middle"));
    child.addAccepted(
        use.clause(),
        use.mnemonic() + " on null",
        "aconst_null, " + use.code().formatted(MIDDLE, "middle") + ", return");
    child.addRejected(
        use.clause(),
        use.mnemonic() + " on the superclass after one on a subclass",
        use.formatAccess("Below", MIDDLE, "middle")
            .replace("return", use.formatAccess("{p/Middle|Below}", MIDDLE, "middle")));
    child.addRejected(
        use.clause(),
        use.mnemonic() + " of a member that the class of the receiver makes public",
        use.formatAccess(MIDDLE, "{p/Top|p/Middle}", "opened"));
    child.addRejected(
        use.clause(),
        use.mnemonic() + " of a member that is public further up",
        use.formatAccess(MIDDLE, "{p/Middle|p/Top}", "closed"));
    // 4.9.2 forbids this, but the Prolog looks only at what the named class itself declares.
    String inherited = use.mnemonic() + " of a member that the named class inherits";
    child
        .withTypeInference()
        .addRejected(use.clause(), inherited, use.formatAccess("{p/Middle|Test}", MIDDLE, "top"));
    child
        .withTypeChecking()
        .addOptionallyRejected(use.clause(), inherited, use.formatAccess(MIDDLE, MIDDLE, "top"));
  }

  private static void addExemptionCases(MethodCaseBuilder child, Use use) {
    child.addAccepted(
        PROTECTED_CHECK_EXEMPT,
        use.mnemonic() + " in a class that is no superclass",
        use.formatAccess("p/Stranger", "p/Stranger", "middle"));
    // The prose passes this, but the Prolog has no case for a superclass that lacks the member.
    String absent = use.mnemonic() + " of a member that no class declares";
    child
        .withTypeInference()
        .addAccepted(PROTECTED_CHECK_EXEMPT, absent, use.formatAccess(MIDDLE, MIDDLE, "absent"));
    child
        .withTypeChecking()
        .addOptionallyRejected(
            PROTECTED_CHECK_EXEMPT, absent, use.formatAccess(MIDDLE, MIDDLE, "absent"));
  }

  /** A package is neither its parent, nor its child, nor one whose name starts alike. */
  private static void addPackageCases(MethodCaseBuilder method, Use use) {
    for (String pair :
        List.of(
            "p/Test p/Top",
            "Test Top",
            "p/q/Test p/Top",
            "p/Test p/q/Top",
            "p/Test pp/Top",
            "p/Test Top")) {
      String test = pair.substring(0, pair.indexOf(' '));
      String top = pair.substring(pair.indexOf(' ') + 1);
      MethodCaseBuilder child =
          method
              .inClass(test)
              .extending(top)
              .withClasses(withMembers(classFile(top), ACC_PROTECTED, "top"));
      String title = use.mnemonic() + " from " + test + " on " + top;
      if (test.replace("Test", "Top").equals(top)) {
        child.addAccepted(PROTECTED_CHECK_EXEMPT, title, use.formatAccess(top, top, "top"));
      } else if (use.clause().equals(PROTECTED_INVOKEVIRTUAL)) {
        child.addRejected(
            use.clause(), title, use.formatAccess("{" + top + "|" + test + "}", top, "top"));
      }
    }
  }

  private static void addOtherInstructionCases(MethodCaseBuilder child) {
    Clause exempt = PROTECTED_CHECK_EXEMPT;
    child.addAccepted(
        exempt,
        "public members with the name of protected ones",
        "aconst_null, checkcast p/Middle, dup, invokevirtual p/Middle.middle()V, getfield p/Middle.middle:I, return");
    child.addAccepted(
        exempt,
        "static members have no receiver to check",
        "getstatic p/Middle.shared:I, putstatic p/Middle.shared:I, invokestatic p/Middle.shared()V, return");
    child
        .asInstanceMethod()
        .addAccepted(
            exempt,
            "invokespecial on this",
            "aload_0, lconst_0, invokespecial p/Middle.middle(J)V, return");
    for (String named : List.of(MIDDLE, TOP)) {
      child.addRejected(
          PROTECTED_INIT,
          "new " + named + " by its protected init",
          "new " + named + ", {iconst_0|}, invokespecial " + named + ".<init>({I|})V, return");
    }
    child
        .asConstructor()
        .addAccepted(
            exempt,
            "a constructor calls a protected init on this",
            "aload_0, iconst_0, invokespecial p/Middle.<init>(I)V, return");
    child.addAccepted(
        exempt,
        "new of a class that is no superclass by its protected init",
        "new p/Stranger, iconst_0, invokespecial p/Stranger.<init>(I)V, return");
    child
        .inClass("p/Test")
        .withClasses(withConstructors(MIDDLE, OBJECT))
        .addAccepted(
            exempt,
            "new of a superclass in the same package by its protected init",
            "new p/Middle, iconst_0, invokespecial p/Middle.<init>(I)V, return");

    // The Prolog passes this, but 4.9.2 speaks of any protected method that a superclass declares.
    child.addOptionallyRejected(
        PROTECTED_INIT,
        "a protected init that only a class above the named one has",
        "new p/Middle, fconst_0, invokespecial p/Middle.<init>(F)V, return");
  }

  private static void addObjectMemberCases(MethodCaseBuilder method) {
    for (String receiver : List.of(OBJECT, "java/lang/String", "Face")) {
      method.addRejected(
          PROTECTED_INVOKEVIRTUAL,
          "clone on " + receiver,
          "aconst_null, checkcast {" + receiver + "|Test}, invokevirtual " + OBJECT + CLONE);
    }
    method.addRejected(
        PROTECTED_INVOKEVIRTUAL,
        "finalize on an array",
        "aconst_null, checkcast {[I|Test}, invokevirtual java/lang/Object.finalize()V, return");
    for (String array : List.of("[I", "[[LBase;")) {
      String call = "aconst_null, checkcast " + array + ", invokevirtual ";
      String title = "clone on " + Value.formatTitle(array);
      method.addAccepted(PROTECTED_ARRAY_CLONE, title + " names the array", call + array + CLONE);
      method.addOptionallyRejected(
          PROTECTED_ARRAY_CLONE, title + " names Object", call + OBJECT + CLONE);
    }
    // 4.9.2 forbids this, but the Prolog asks only for the package of the class that is named.
    MethodCaseBuilder adjacent = method.extending("Parent").withClasses(classFile("Parent"));
    String inherited = "clone that a superclass in the same package inherits";
    String onParent = "aconst_null, checkcast {Parent|Test}, invokevirtual Parent" + CLONE;
    adjacent.withTypeInference().addRejected(PROTECTED_INVOKEVIRTUAL, inherited, onParent);
    adjacent
        .withTypeChecking()
        .addOptionallyRejected(
            PROTECTED_INVOKEVIRTUAL, inherited, MethodCaseBuilder.selectInvalid(onParent));
    // SE 8 wants a subclass of the current class, which an interface cannot have.
    method
        .inInterface()
        .since(Edition.SE_11)
        .withClasses(classFile("Below").implementing("Test"))
        .addAccepted(
            PROTECTED_INVOKEVIRTUAL,
            "an interface calls clone on a class that implements it",
            "aconst_null, checkcast Below, invokevirtual " + OBJECT + CLONE);
    // 4.9.2 forbids these, but to the Prolog any class is assignable to an interface.
    for (String receiver : List.of(OBJECT, "java/lang/String")) {
      method
          .inInterface()
          .addOptionallyRejected(
              PROTECTED_INVOKEVIRTUAL,
              "an interface calls clone on " + receiver,
              "aconst_null, checkcast " + receiver + ", invokevirtual " + OBJECT + CLONE);
    }
  }
}
