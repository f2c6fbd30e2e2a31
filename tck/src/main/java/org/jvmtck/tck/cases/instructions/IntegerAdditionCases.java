package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.IntegerArithmeticClauses.*;
import static org.jvmtck.tck.cases.instructions.EdgeTable.buildEdgeCases;

import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Sums, differences and negations of ints and longs at their edges. {@link EdgeTable} explains the
 * rows.
 */
final class IntegerAdditionCases extends CaseProvider {
  @Override
  protected void addCases() {
    addAll(
        buildEdgeCases(
            IADD,
            IADD_SUM,
            LADD,
            LADD_SUM,
            """
            0   0   = 0
            1   2   = 3
            -1  1   = 0
            -5  3   = -2
            -1  -1  = -2
            max 0   = max
            0   min = min
            max min = -1
            int:
            max         -1         = 0x7ffffffe
            min         1          = -0x7fffffff
            0x7ffffffe  1          = max
            -0x7fffffff -1         = min
            65535       1          = 65536
            32767       1          = 32768
            32768       32768      = 65536
            -65536      -1         = -65537
            65535       65535      = 0x1fffe
            0x1000000   1          = 0x1000001
            0x12345678  -0x1234567 = 0x11111111
            long:
            max                 -1                 = 0x7ffffffffffffffe
            min                 1                  = -0x7fffffffffffffff
            0x7ffffffffffffffe  1                  = max
            -0x7fffffffffffffff -1                 = min
            0xffffffff          1                  = 0x100000000
            0x7fffffff          1                  = 0x80000000
            0x80000000          0x80000000         = 0x100000000
            -0x100000000        -1                 = -0x100000001
            0xffffffff          0xffffffff         = 0x1fffffffe
            0x20000000000000    1                  = 0x20000000000001
            0x123456789abcdef1  -0x123456789abcdef = 0x1111111111111102
            """));
    addAll(
        buildEdgeCases(
            IADD,
            IADD_OVERFLOW,
            LADD,
            LADD_OVERFLOW,
            """
            max 1   = min
            1   max = min
            max max = -2
            min -1  = max
            -1  min = max
            min min = 0
            int:
            0x40000000  0x40000000 = min
            -0x7fffffff -2         = max
            max         0x12345678 = -0x6dcba989
            long:
            0x4000000000000000  0x4000000000000000 = min
            -0x7fffffffffffffff -2                 = max
            max                 0x123456789abcdef1 = -0x6dcba98765432110
            """));
    addAll(
        buildEdgeCases(
            ISUB,
            ISUB_DIFFERENCE,
            LSUB,
            LSUB_DIFFERENCE,
            """
            0   0   = 0
            7   2   = 5
            2   7   = -5
            -1  1   = -2
            1   -1  = 2
            -1  max = min
            -1  min = max
            min min = 0
            max max = 0
            min 0   = min
            int:
            0          max        = -0x7fffffff
            min        -1         = -0x7fffffff
            65536      1          = 65535
            32768      1          = 32767
            0          65536      = -65536
            65536      32768      = 32768
            -32768     1          = -32769
            0x1000000  -1         = 0x1000001
            0x12345678 -0x1234567 = 0x13579bdf
            long:
            0                  max                = -0x7fffffffffffffff
            min                -1                 = -0x7fffffffffffffff
            0x100000000        1                  = 0xffffffff
            0x80000000         1                  = 0x7fffffff
            0                  0x100000000        = -0x100000000
            0x100000000        0x80000000         = 0x80000000
            -0x80000000        1                  = -0x80000001
            0x20000000000000   -1                 = 0x20000000000001
            0x123456789abcdef1 -0x123456789abcdef = 0x13579be02468ace0
            """));
    addAll(
        buildEdgeCases(
            ISUB,
            ISUB_OVERFLOW,
            LSUB,
            LSUB_OVERFLOW,
            """
            min 1   = max
            max -1  = min
            0   min = min
            max min = -1
            min max = 1
            -2  max = max
            int:
            1   min        = -0x7fffffff
            min 0x12345678 = 0x6dcba988
            long:
            1   min                = -0x7fffffffffffffff
            min 0x123456789abcdef1 = 0x6dcba9876543210f
            """));
    addAll(
        buildEdgeCases(
            INEG,
            INEG_NEGATION,
            LNEG,
            LNEG_NEGATION,
            """
            0  = 0
            1  = -1
            -1 = 1
            int:
            max         = -0x7fffffff
            -0x7fffffff = max
            65536       = -65536
            -65536      = 65536
            32768       = -32768
            -32768      = 32768
            65535       = -65535
            0x12345678  = -0x12345678
            long:
            max                 = -0x7fffffffffffffff
            -0x7fffffffffffffff = max
            0x100000000         = -0x100000000
            -0x100000000        = 0x100000000
            0x80000000          = -0x80000000
            -0x80000000         = 0x80000000
            0xffffffff          = -0xffffffff
            0x123456789abcdef1  = -0x123456789abcdef1
            """));
    addAll(
        buildEdgeCases(
            INEG,
            INEG_OVERFLOW,
            LNEG,
            LNEG_OVERFLOW,
            """
            min = min
            """));
  }
}
