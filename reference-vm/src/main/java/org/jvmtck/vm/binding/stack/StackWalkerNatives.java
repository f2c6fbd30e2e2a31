package org.jvmtck.vm.binding.stack;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.Backtrace;
import org.jvmtck.vm.binding.bridge.GuestExceptions;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.LibraryClass;
import org.jvmtck.vm.binding.bridge.MethodAnnotations;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.binding.invoke.MemberNames;
import org.jvmtck.vm.binding.reflect.ReflectionMembers;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.Frame;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/** {@code StackWalker}, which fetches frames in batches while the frames below it do not change. */
public final class StackWalkerNatives extends Natives {
  private static final String WALKER = "java/lang/StackStreamFactory$AbstractStackWalker";
  private static final String FRAME_INFO = "java/lang/StackFrameInfo";

  private static final int CLASSES_ONLY = 0x2;
  private static final int GET_CALLER_CLASS = 0x4;
  private static final int SHOW_HIDDEN_FRAMES = 0x20;

  private final LibraryClass frameInfo;
  private final MemberNames memberNames;
  private final StackTraceElements elements;

  /** JDK 25 counts in buffer sizes and numbers of frames, where 17 and 21 count in indices. */
  private final boolean usesFrameCounts;

  private final Map<Long, Walk> walks = new HashMap<>();
  private long lastAnchor;

  private static final class Walk {
    final long mode;
    @Nullable Frame next;

    Walk(long mode, @Nullable Frame next) {
      this.mode = mode;
      this.next = next;
    }
  }

  public StackWalkerNatives(GuestRuntime guest) {
    super(guest, WALKER, FRAME_INFO, "java/lang/StackStreamFactory", "java/lang/StackTraceElement");
    this.frameInfo = guest.getLibraryClass(FRAME_INFO);
    this.memberNames = new MemberNames(guest);
    this.elements = new StackTraceElements(guest);
    this.usesFrameCounts = guest.getJdk().getRelease() >= 25;
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (method.getName()) {
      case "checkStackWalkModes" -> bindConstant(true);
      case "callStackWalk" -> this::walkStack;
      case "fetchStackFrames" -> this::fetchFrames;
      case "expandStackFrameInfo" -> bindVoid(call -> expandFrameInfo(call.receiver()));
      case "initStackTraceElement" ->
          bindVoid(call ->
              elements.fillElement(call.getNonNull(0), getBacktraceEntry(call.getNonNull(1))));
      default -> null;
    };
  }

  private @Nullable Object walkStack(Arguments call) {
    LibraryClass walker = guest.getLibraryClass(WALKER);
    Frame frame = call.thread().getTopFrame();
    while (frame != null
        && (frame.method().getOwner().getName().equals("java/lang/StackWalker")
            || frame.method().getOwner().isAssignableTo(walker.getType()))) {
      frame = frame.getCaller();
    }
    int skipCount = call.getInt(2);
    for (int i = 0; i < skipCount && frame != null; i++) {
      frame = frame.getCaller();
    }
    Walk walk = new Walk(usesFrameCounts ? call.getInt(1) : call.getLong(1), frame);
    long anchor = ++lastAnchor;
    walks.put(anchor, walk);
    try {
      int start = call.getInt(getLastArgumentIndex(call) - 1);
      int count = fillBuffer(walk, call);
      int size = usesFrameCounts ? count : call.getInt(getLastArgumentIndex(call) - 2);
      return walker.callMethod(
          "doStackWalk", call.receiver(), anchor, skipCount, size, start, start + count);
    } finally {
      walks.remove(anchor);
    }
  }

  private int fetchFrames(Arguments call) {
    int count = fillBuffer(requireNonNull(walks.get(call.getLong(2))), call);
    return usesFrameCounts ? count : call.getInt(getLastArgumentIndex(call) - 1) + count;
  }

  private static int getLastArgumentIndex(Arguments call) {
    return call.method().getParameterDescriptors().size();
  }

  /** The last three arguments of both natives are a size, a start and the buffer to fill. */
  private int fillBuffer(Walk walk, Arguments call) {
    int size = call.getInt(getLastArgumentIndex(call) - 2);
    int start = call.getInt(getLastArgumentIndex(call) - 1);
    GuestObject buffer = call.getNonNull(getLastArgumentIndex(call));
    boolean isCallerQuery = !usesFrameCounts && (walk.mode & GET_CALLER_CLASS) != 0;
    boolean showsHidden = (walk.mode & SHOW_HIDDEN_FRAMES) != 0 && !isCallerQuery;
    int index = start;
    Frame frame = walk.next;
    for (;
        frame != null && index < (usesFrameCounts ? size : start + size);
        frame = frame.getCaller()) {
      MethodAnnotations annotations = MethodAnnotations.of(frame.method());
      if (annotations.isHidden() && !showsHidden) {
        continue;
      }
      if (isCallerQuery && index == start && annotations.isCallerSensitive()) {
        throw GuestExceptions.newUnsupportedOperationException(
            "StackWalker::getCallerClass called from @CallerSensitive method");
      }
      if (!usesFrameCounts && (walk.mode & CLASSES_ONLY) != 0) {
        buffer.getReferences()[index++] = frame.method().getOwner().getMirror();
      } else {
        fillFrameInfo(requireNonNull(buffer.getReferences()[index++]), frame, annotations);
      }
    }
    walk.next = frame;
    return index - start;
  }

  private void fillFrameInfo(GuestObject info, Frame frame, MethodAnnotations annotations) {
    GuestMethod method = frame.method();
    info.setPeer(new Backtrace(List.of(new Backtrace.Entry(method, frame.getOffset())), false));
    boolean isDetailed = info.getType().isAssignableTo(frameInfo.getType());
    if (isDetailed) {
      frameInfo.setLong(info, "bci", Math.max(0, frame.getOffset()));
    }
    if (!usesFrameCounts) {
      memberNames.initMemberName(frameInfo.requireReference(info, "memberName"), method);
      return;
    }
    GuestObject holder = method.getOwner().getMirror();
    if (isDetailed) {
      LibraryClass resolved = guest.getLibraryClass("java/lang/invoke/ResolvedMethodName");
      holder = resolved.allocateInstance();
      resolved.setReference(holder, "vmholder", method.getOwner().getMirror());
    }
    frameInfo.setReference(info, "classOrMemberName", holder);
    int flags =
        ReflectionMembers.getModifiers(method)
            | (annotations.isHidden() ? MemberNames.HIDDEN_MEMBER : 0)
            | (annotations.isCallerSensitive() ? MemberNames.CALLER_SENSITIVE : 0);
    frameInfo.setLong(info, "flags", (frameInfo.getInt(info, "flags") & 0xff000000) | flags);
  }

  private void expandFrameInfo(GuestObject info) {
    GuestMethod method = getBacktraceEntry(info).method();
    frameInfo.setReference(info, "name", guest.getMachine().internString(method.getName()));
    if (frameInfo.getReference(info, "type") == null) {
      frameInfo.setReference(info, "type", guest.newString(method.getDescriptor()));
    }
  }

  private static Backtrace.Entry getBacktraceEntry(GuestObject info) {
    return ((Backtrace) requireNonNull(info.getPeer())).entries().getFirst();
  }
}
