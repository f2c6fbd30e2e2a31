package org.jvmtck.vm.core;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields or the methods that one class declares. */
final class Members<M extends GuestMember> {
  private static final int MAX_LINEAR_SEARCH = 32;

  private final List<M> members = new ArrayList<>();
  private final Map<String, List<M>> membersByName = new HashMap<>();

  /**
   * The overloads of a name beyond the first {@link #MAX_LINEAR_SEARCH}, by descriptor and name.
   */
  private final Map<String, M> overloads = new HashMap<>();

  void addMember(M member) {
    members.add(member);
    List<M> sameNameMembers = membersByName.get(member.name);
    if (sameNameMembers == null) {
      sameNameMembers = new ArrayList<>(1);
      membersByName.put(member.name, sameNameMembers);
    }
    sameNameMembers.add(member);
    if (sameNameMembers.size() > MAX_LINEAR_SEARCH) {
      overloads.put(member.descriptor + "." + member.name, member);
    }
  }

  /** In the order of the class file. */
  List<M> getAll() {
    return Collections.unmodifiableList(members);
  }

  int getCount() {
    return members.size();
  }

  List<M> findByName(String name) {
    return membersByName.getOrDefault(name, List.of());
  }

  @Nullable M findMember(String name, String descriptor) {
    List<M> sameNameMembers = findByName(name);
    for (int i = 0; i < Math.min(sameNameMembers.size(), MAX_LINEAR_SEARCH); i++) {
      if (sameNameMembers.get(i).descriptor.equals(descriptor)) {
        return sameNameMembers.get(i);
      }
    }
    return sameNameMembers.size() > MAX_LINEAR_SEARCH
        ? overloads.get(descriptor + "." + name)
        : null;
  }
}
