package org.jvmtck.verifier.link;

import static org.jvmtck.verifier.classfile.AccessFlags.ACC_ABSTRACT;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_FINAL;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_INTERFACE;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_NATIVE;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PUBLIC;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_VARARGS;

import java.lang.module.ModuleDescriptor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Member;
import org.jvmtck.verifier.hierarchy.HierarchyView;
import org.jvmtck.verifier.resolution.RuntimeClass;
import org.jvmtck.verifier.source.ClassEntry;

/**
 * The declarations of a class, without its code. It does not change once its loader publishes it.
 */
final class LinkClass implements RuntimeClass {
  /** Comparable, so that the map stays fast on names that were chosen to collide. */
  private record Signature(String name, String descriptor) implements Comparable<Signature> {
    // The generated methods go through invokedynamic, which is slow until it is fully compiled.
    @Override
    public int hashCode() {
      return 31 * name.hashCode() + descriptor.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Signature signature
          && name.equals(signature.name)
          && descriptor.equals(signature.descriptor);
    }

    @Override
    public int compareTo(Signature other) {
      int order = name.compareTo(other.name);
      return order != 0 ? order : descriptor.compareTo(other.descriptor);
    }
  }

  final LinkLoader loader;
  final String name;

  /** For an array class, the entry of {@code Object}. */
  final ClassEntry entry;

  final @Nullable ModuleDescriptor module;
  final @Nullable String nestHostName;
  final Set<String> nestMemberNames;
  final List<LinkMember> methods = new ArrayList<>();
  private final int accessFlags;
  private final Map<Signature, LinkMember> members;
  private final boolean hasSignaturePolymorphicMethods;

  private @Nullable LinkClass superclass;
  private List<LinkClass> interfaces = List.of();
  private volatile @Nullable Collection<? extends RuntimeClass> allInterfaces;

  /** The length of the longest chain of supertypes. */
  int depth;

  /** A class or interface, from a {@code file} that has passed the format check. */
  LinkClass(LinkLoader loader, ClassEntry entry, ClassFile file) {
    this.loader = loader;
    this.name = file.getName();
    this.entry = entry;
    this.module = entry.findModule();
    this.accessFlags = file.getAccessFlags();
    int nestHost = file.getNestHostIndex();
    this.nestHostName = nestHost == 0 ? null : file.getConstantPool().getClassName(nestHost);
    List<String> nestMembers = file.getNestMemberNames();
    this.nestMemberNames = nestMembers.isEmpty() ? Set.of() : new HashSet<>(nestMembers);
    this.hasSignaturePolymorphicMethods =
        name.equals("java/lang/invoke/MethodHandle") || name.equals("java/lang/invoke/VarHandle");
    this.members = HashMap.newHashMap(file.getFields().size() + file.getMethods().size());
    for (Member field : file.getFields()) {
      addMember(new LinkMember(this, field, members.size()));
    }
    for (Member method : file.getMethods()) {
      methods.add(addMember(new LinkMember(this, method, methods.size())));
    }
  }

  /** An array class, which has the methods of {@code object}. */
  LinkClass(String name, LinkClass object) {
    this.loader = object.loader;
    this.name = name;
    this.entry = object.entry;
    this.module = object.module;
    this.accessFlags = ACC_PUBLIC | ACC_FINAL | ACC_ABSTRACT;
    this.nestHostName = null;
    this.nestMemberNames = Set.of();
    this.hasSignaturePolymorphicMethods = false;
    this.members = Map.of();
    this.superclass = object;
  }

  private LinkMember addMember(LinkMember member) {
    members.put(new Signature(member.getName(), member.getDescriptor()), member);
    return member;
  }

  /** {@code supertypes} are the direct ones, with the superclass first. Only Object has none. */
  void setSupertypes(List<LinkClass> supertypes) {
    if (!supertypes.isEmpty()) {
      superclass = supertypes.getFirst();
      interfaces = List.copyOf(supertypes.subList(1, supertypes.size()));
    }
    for (LinkClass supertype : supertypes) {
      depth = Math.max(depth, supertype.depth + 1);
    }
  }

  /** This class, its superclasses and its superinterfaces. */
  List<LinkClass> listSupertypes() {
    List<LinkClass> supertypes = new ArrayList<>();
    for (LinkClass type = this; type != null; type = type.superclass) {
      supertypes.add(type);
    }
    for (RuntimeClass superinterface : getAllInterfaces()) {
      supertypes.add((LinkClass) superinterface);
    }
    return supertypes;
  }

  /** The archive or directory that has the class, or its file if that was named by itself. */
  String getSource() {
    return entry.getContainerLocation();
  }

  boolean isJdk() {
    return entry.getContainer().isJdk();
  }

  /** Whether its code is checked only where it is reachable. */
  boolean isLibrary() {
    return !isJdk() && !entry.getContainer().isApplicationCode();
  }

  boolean isInstantiable() {
    return (accessFlags & (ACC_INTERFACE | ACC_ABSTRACT)) == 0;
  }

  /** The package of {@code className} in the dotted form of module descriptors and manifests. */
  static String getPackageName(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('/'))).replace('/', '.');
  }

  @Override
  public int getAccessFlags() {
    return accessFlags;
  }

  @Override
  public boolean isInterface() {
    return (accessFlags & ACC_INTERFACE) != 0;
  }

  @Override
  public boolean isArray() {
    return name.charAt(0) == '[';
  }

  @Override
  public @Nullable LinkClass getSuperclass() {
    return superclass;
  }

  @Override
  public List<LinkClass> getInterfaces() {
    return interfaces;
  }

  @Override
  public Collection<? extends RuntimeClass> getAllInterfaces() {
    Collection<? extends RuntimeClass> cached = allInterfaces;
    if (cached == null) {
      cached = List.copyOf(RuntimeClass.super.getAllInterfaces());
      allInterfaces = cached;
    }
    return cached;
  }

  @Override
  public @Nullable LinkMember findDeclaredField(String fieldName, String descriptor) {
    return members.get(new Signature(fieldName, descriptor));
  }

  @Override
  public @Nullable LinkMember findDeclaredMethod(String methodName, String descriptor) {
    return members.get(new Signature(methodName, descriptor));
  }

  @Override
  public @Nullable LinkMember findSignaturePolymorphicMethod(String methodName) {
    if (hasSignaturePolymorphicMethods) {
      for (LinkMember method : methods) {
        if (method.getName().equals(methodName) && isSignaturePolymorphic(method)) {
          return method;
        }
      }
    }
    return null;
  }

  boolean isSignaturePolymorphic(LinkMember method) {
    return hasSignaturePolymorphicMethods
        && method.hasAnyFlag(ACC_NATIVE)
        && method.hasAnyFlag(ACC_VARARGS);
  }

  @Override
  public boolean isSubtypeOf(RuntimeClass other) {
    for (LinkClass type = this; type != null; type = type.superclass) {
      if (type.equals(other)) {
        return true;
      }
    }
    return other.isInterface() && getAllInterfaces().contains(other);
  }

  /** The JDK's classes count as those of one loader, and all others as those of another. */
  @Override
  public boolean isInRunTimePackageOf(RuntimeClass other) {
    LinkClass type = (LinkClass) other;
    return isJdk() == type.isJdk() && HierarchyView.isSamePackageName(name, type.name);
  }

  @Override
  public boolean readsModuleOf(RuntimeClass other) {
    return loader.modules.reads(module, ((LinkClass) other).module);
  }

  @Override
  public boolean isExportedTo(RuntimeClass other) {
    return loader.modules.isExported(this, ((LinkClass) other).module);
  }
}
