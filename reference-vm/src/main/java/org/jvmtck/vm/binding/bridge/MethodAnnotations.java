package org.jvmtck.vm.binding.bridge;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.verifier.classfile.AttributeKind.RUNTIME_VISIBLE_ANNOTATIONS;

import java.util.HashSet;
import java.util.Set;
import org.jvmtck.verifier.classfile.Attribute;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Cursor;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;

/**
 * The library's internal annotations on a method.
 *
 * @param isHidden whether stack traces omit it
 * @param isLambdaForm whether it implements a method handle, and so does not count as a caller
 * @param isCallerSensitive whether its behavior depends on the calling class
 */
public record MethodAnnotations(boolean isHidden, boolean isLambdaForm, boolean isCallerSensitive) {
  private static final String PLATFORM_LOADER =
      "jdk/internal/loader/ClassLoaders$PlatformClassLoader";

  public static MethodAnnotations of(GuestMethod method) {
    if (method.getPeer() instanceof MethodAnnotations cached) {
      return cached;
    }
    Set<String> annotationTypes =
        isInLibrary(method.getOwner()) ? readAnnotationTypes(method) : Set.of();
    MethodAnnotations annotations =
        new MethodAnnotations(
            method.getOwner().isHidden()
                || annotationTypes.contains("Ljdk/internal/vm/annotation/Hidden;"),
            annotationTypes.contains("Ljava/lang/invoke/LambdaForm$Compiled;"),
            annotationTypes.contains("Ljdk/internal/reflect/CallerSensitive;"));
    method.setPeer(annotations);
    return annotations;
  }

  /** Whether the bootstrap or the platform loader defined a class. */
  public static boolean isInLibrary(GuestClass type) {
    GuestObject loader = type.getLoader().getObject();
    return loader == null
        || (loader.getType().getLoader().isBootstrap()
            && loader.getType().getName().equals(PLATFORM_LOADER));
  }

  private static Set<String> readAnnotationTypes(GuestMethod method) {
    ClassFile file = requireNonNull(method.getOwner().getClassFile());
    Attribute attribute = method.getDeclaration().findAttribute(RUNTIME_VISIBLE_ANNOTATIONS);
    Set<String> types = new HashSet<>();
    if (attribute != null) {
      Cursor in = attribute.openCursor();
      for (int remaining = in.readU2(); remaining > 0; remaining--) {
        types.add(file.getConstantPool().getUtf8(skipAnnotation(in)));
      }
    }
    return types;
  }

  /** Returns the index of the annotation's type (JVMS 4.7.16). */
  private static int skipAnnotation(Cursor in) {
    int typeIndex = in.readU2();
    for (int pairCount = in.readU2(); pairCount > 0; pairCount--) {
      in.readU2();
      skipValue(in);
    }
    return typeIndex;
  }

  private static void skipValue(Cursor in) {
    switch (in.readU1()) {
      case 'e' -> in.readU4();
      case '@' -> skipAnnotation(in);
      case '[' -> {
        for (int remaining = in.readU2(); remaining > 0; remaining--) {
          skipValue(in);
        }
      }
      default -> in.readU2();
    }
  }
}
