package org.jvmtck.vm.binding.bridge;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.core.Frame;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.ReferenceHolder;

/**
 * A snapshot of the visible frames of a stack, top frame first.
 *
 * @param isTopFrameHidden whether the top frame was omitted
 */
public record Backtrace(List<Entry> entries, boolean isTopFrameHidden) implements ReferenceHolder {
  /** HotSpot's limit. */
  private static final int MAX_FRAMES = 1024;

  /** A method and the offset of an instruction in it. */
  public record Entry(GuestMethod method, int offset) {}

  public static Backtrace captureFrom(@Nullable Frame top) {
    List<Entry> entries = new ArrayList<>();
    for (Frame frame = top;
        frame != null && entries.size() < MAX_FRAMES;
        frame = frame.getCaller()) {
      if (!MethodAnnotations.of(frame.method()).isHidden()) {
        entries.add(new Entry(frame.method(), frame.getOffset()));
      }
    }
    return new Backtrace(entries, top != null && MethodAnnotations.of(top.method()).isHidden());
  }

  @Override
  public void visitReferences(Consumer<@Nullable GuestObject> visitor) {
    for (Entry entry : entries) {
      visitor.accept(entry.method().getOwner().getLoader().getObject());
    }
  }
}
