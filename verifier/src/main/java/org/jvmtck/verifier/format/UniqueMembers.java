package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.MemberClauses.FIELD_UNIQUE;
import static org.jvmtck.spec.clauses.MemberClauses.METHOD_UNIQUE;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.ConstantTag;
import org.jvmtck.verifier.classfile.Member;

/**
 * No two fields, and no two methods, share both name and descriptor (JVMS 4.5, 4.6). Equal text may
 * stand at different indices, so text is compared, but only once two hashes have been found equal.
 */
final class UniqueMembers {
  private final FormatCheckContext context;
  private final ConstantPool pool;
  private final Utf8Rules texts;

  UniqueMembers(FormatCheckContext context, Utf8Rules texts) {
    this.context = context;
    this.pool = context.pool;
    this.texts = texts;
  }

  void check() {
    context.memberIsMethod = false;
    check(context.file.getFields(), FIELD_UNIQUE);
    context.memberIsMethod = true;
    check(context.file.getMethods(), METHOD_UNIQUE);
  }

  private void check(List<Member> members, Clause clause) {
    if (members.size() > 1 && hasDuplicateHash(members)) {
      compareTexts(members, clause);
    }
  }

  private boolean hasDuplicateHash(List<Member> members) {
    long[] keys = new long[members.size()];
    for (int i = 0; i < keys.length; i++) {
      Member member = members.get(i);
      keys[i] =
          packPair(
              texts.getHash(member.getNameIndex()), texts.getHash(member.getDescriptorIndex()));
    }
    Arrays.sort(keys);
    for (int i = 1; i < keys.length; i++) {
      if (keys[i] == keys[i - 1]) {
        return true;
      }
    }
    return false;
  }

  /** Each text is looked up once, however many members share it. */
  private void compareTexts(List<Member> members, Clause clause) {
    int[] firstWithText = new int[pool.getCount()];
    Map<ByteBuffer, Integer> byText = new HashMap<>();
    for (int index = 1; index < pool.getCount(); index++) {
      if (pool.getTag(index) == ConstantTag.CONSTANT_UTF8) {
        ByteBuffer text =
            ByteBuffer.wrap(context.bytes, pool.getUtf8Start(index), pool.getUtf8Length(index));
        firstWithText[index] = Objects.requireNonNullElse(byText.putIfAbsent(text, index), index);
      }
    }
    Set<Long> memberKeys = new HashSet<>();
    for (Member member : members) {
      long key =
          packPair(
              firstWithText[member.getNameIndex()], firstWithText[member.getDescriptorIndex()]);
      if (!memberKeys.add(key)) {
        context.member = member;
        throw context.createError(clause, "the member is declared twice");
      }
    }
  }

  private static long packPair(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }
}
