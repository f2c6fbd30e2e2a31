package org.jvmtck.vm.binding.reflect;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.EnclosingMethod;
import org.jvmtck.verifier.classfile.InnerClass;
import org.jvmtck.vm.binding.bridge.GuestExceptions;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.Mirrors;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/** The natives of {@code Class} that query a class's type, related classes and attributes. */
public final class ClassNatives extends Natives {
  public ClassNatives(GuestRuntime guest) {
    super(guest, "java/lang/Class", "java/io/ObjectStreamClass", "jdk/internal/reflect/Reflection");
  }

  /** A native whose first argument, or receiver, is a {@code Class}. */
  private interface Query extends NativeMethod {
    @Nullable Object queryClass(GuestClass type);

    @Override
    default @Nullable Object call(Arguments call) {
      return queryClass(Mirrors.toClass(call, 0));
    }
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (name) {
      case "Class.getPrimitiveClass" ->
          call -> getPrimitiveClass(guest.getText(call, 0)).getMirror();
      case "Class.isInstance" -> call -> isInstance(Mirrors.toClass(call, 0), call.getReference(1));
      case "Class.isAssignableFrom" ->
          call -> Mirrors.toClass(call, 1).isAssignableTo(Mirrors.toClass(call, 0));
      case "Reflection.areNestMates" ->
          call ->
              Mirrors.toClass(call, 0)
                  .getNestHost(call.thread())
                  .equals(Mirrors.toClass(call, 1).getNestHost(call.thread()));
      default -> findClassQuery(name);
    };
  }

  private @Nullable Query findClassQuery(String name) {
    return switch (name) {
      case "Class.isInterface" -> GuestClass::isInterface;
      case "Class.isArray" -> GuestClass::isArray;
      case "Class.isPrimitive" -> GuestClass::isPrimitive;
      case "Class.isHidden" -> GuestClass::isHidden;
      case "Class.initClassName" -> this::initName;
      case "Class.getSuperclass" ->
          type -> type.isInterface() ? null : Mirrors.toMirror(type.getSuperclass());
      case "Class.getInterfaces0" -> type -> guest.newClassArray(type.getInterfaces());
      case "Class.getModifiers" -> Mirrors::getModifiers;
      case "Class.getClassAccessFlagsRaw0", "Reflection.getClassAccessFlags" ->
          type ->
              type.getClassFile() == null
                  ? Mirrors.getModifiers(type)
                  : Mirrors.getClassFlags(type);
      case "Class.getClassFileVersion0" -> this::getClassFileVersion;
      case "Class.getNestHost0" -> type -> getNestHost(type).getMirror();
      case "Class.getNestMembers0" -> this::getNestMembers;
      case "Class.getPermittedSubclasses0" -> this::getPermittedSubclasses;
      case "Class.getDeclaringClass0" -> this::getDeclaringClass;
      case "Class.getDeclaredClasses0" -> this::getDeclaredClasses;
      case "Class.getSimpleBinaryName0" -> this::getSimpleName;
      case "Class.getEnclosingMethod0" -> this::getEnclosingMethod;
      case "ObjectStreamClass.hasStaticInitializer" ->
          type -> type.findDeclaredMethod("<clinit>", "()V") != null;
      default -> null;
    };
  }

  private static boolean isInstance(GuestClass type, @Nullable GuestObject object) {
    return object != null && object.getType().isAssignableTo(type);
  }

  private GuestClass getPrimitiveClass(String name) {
    char descriptor =
        switch (name) {
          case "boolean" -> 'Z';
          case "long" -> 'J';
          default -> Character.toUpperCase(name.charAt(0));
        };
    return guest.getMachine().getPrimitiveType(descriptor);
  }

  private GuestObject initName(GuestClass type) {
    GuestObject name = guest.getMachine().internString(type.getBinaryName());
    guest.getLibraryClass("java/lang/Class").setReference(type.getMirror(), "name", name);
    return name;
  }

  private int getClassFileVersion(GuestClass type) {
    ClassFile file = type.getClassFile();
    return file == null
        ? Edition.ofRelease(guest.getJdk().getRelease()).highestVersion()
        : file.getMinorVersion() << Short.SIZE | file.getMajorVersion();
  }

  private GuestClass getNestHost(GuestClass type) {
    return type.getClassFile() == null ? type : type.getNestHost(guest.getThread());
  }

  private GuestObject getNestMembers(GuestClass type) {
    GuestClass host = getNestHost(type);
    List<GuestClass> members = new ArrayList<>(List.of(host));
    for (GuestClass member :
        loadAvailableClasses(host, requireNonNull(host.getClassFile()).getNestMemberNames())) {
      if (getNestHost(member).equals(host)) {
        members.add(member);
      }
    }
    return guest.newClassArray(members);
  }

  private @Nullable GuestObject getPermittedSubclasses(GuestClass type) {
    ClassFile file = type.getClassFile();
    List<String> names = file == null ? null : file.getPermittedSubclassNames();
    return names == null ? null : guest.newClassArray(loadAvailableClasses(type, names));
  }

  /** Reflection leaves out the classes of such a list that cannot be loaded. */
  private List<GuestClass> loadAvailableClasses(GuestClass referrer, List<String> names) {
    List<GuestClass> classes = new ArrayList<>();
    for (String name : names) {
      try {
        classes.add(referrer.getLoader().loadClass(guest.getThread(), name));
      } catch (GuestException failure) {
        if (failure.isInstanceOf(guest.getThread(), "java/lang/VirtualMachineError")) {
          throw failure;
        }
      }
    }
    return classes;
  }

  private @Nullable GuestObject getDeclaringClass(GuestClass type) {
    InnerClass entry = Mirrors.findOwnInnerClassEntry(type);
    if (entry == null || entry.outerClassIndex() == 0) {
      return null;
    }
    GuestClass outer = type.resolveClass(guest.getThread(), entry.outerClassIndex());
    ClassFile file = outer.getClassFile();
    if (file != null && !type.isHidden()) {
      for (InnerClass listed : file.getInnerClasses()) {
        if (file.getConstantPool().getClassName(listed.innerClassIndex()).equals(type.getName())) {
          return outer.getMirror();
        }
      }
    }
    throw GuestExceptions.newIncompatibleClassChangeError(
        outer.getBinaryName()
            + " and "
            + type.getBinaryName()
            + " disagree on InnerClasses attribute");
  }

  private GuestObject getDeclaredClasses(GuestClass type) {
    List<GuestClass> members = new ArrayList<>();
    ClassFile file = type.getClassFile();
    if (file != null) {
      for (InnerClass entry : file.getInnerClasses()) {
        int outer = entry.outerClassIndex();
        if (outer != 0 && file.getConstantPool().getClassName(outer).equals(file.getName())) {
          members.add(type.resolveClass(guest.getThread(), entry.innerClassIndex()));
        }
      }
    }
    return guest.newClassArray(members);
  }

  private @Nullable GuestObject getSimpleName(GuestClass type) {
    InnerClass entry = Mirrors.findOwnInnerClassEntry(type);
    return entry == null || entry.nameIndex() == 0
        ? null
        : guest
            .getMachine()
            .internString(
                requireNonNull(type.getClassFile()).getConstantPool().getUtf8(entry.nameIndex()));
  }

  private @Nullable GuestObject getEnclosingMethod(GuestClass type) {
    ClassFile file = type.getClassFile();
    EnclosingMethod enclosing = file == null ? null : file.getEnclosingMethod();
    if (file == null || enclosing == null) {
      return null;
    }
    ConstantPool pool = file.getConstantPool();
    int method = enclosing.methodIndex();
    return guest.newArray(
        "java/lang/Object",
        Arrays.asList(
            type.resolveClass(guest.getThread(), enclosing.classIndex()).getMirror(),
            method == 0 ? null : guest.newString(pool.getUtf8(pool.getNameIndex(method))),
            method == 0 ? null : guest.newString(pool.getUtf8(pool.getDescriptorIndex(method)))));
  }
}
