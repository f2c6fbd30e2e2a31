package org.jvmtck.tck.store;

import static java.util.Objects.requireNonNullElse;
import static org.jvmtck.tck.store.JsonFileReader.requireKey;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.result.TargetInfo;

/** A {@link TargetInfo} under the keys of docs/formats.md. */
record StoredTarget(
    String name,
    @Nullable String vm,
    @Nullable String vmVersion,
    @Nullable String commandChecksum,
    @Nullable String buildChecksum,
    Integer edition,
    @Nullable List<String> capabilities) {

  StoredTarget {
    requireKey(name, "name");
    Edition.ofRelease(requireKey(edition, "edition"));
  }

  static StoredTarget of(TargetInfo target) {
    return new StoredTarget(
        target.name(),
        target.vm(),
        target.vmVersion(),
        target.commandChecksum(),
        target.buildChecksum(),
        target.edition().release(),
        target.capabilities());
  }

  TargetInfo toTargetInfo() {
    return new TargetInfo(
        name,
        requireNonNullElse(vm, ""),
        requireNonNullElse(vmVersion, ""),
        "",
        requireNonNullElse(commandChecksum, ""),
        requireNonNullElse(buildChecksum, ""),
        Edition.ofRelease(edition),
        requireNonNullElse(capabilities, List.of()));
  }
}
