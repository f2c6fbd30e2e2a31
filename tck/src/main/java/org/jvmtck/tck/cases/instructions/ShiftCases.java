package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.IntegerArithmeticClauses.*;
import static org.jvmtck.tck.cases.instructions.EdgeTable.buildEdgeCases;

import org.jvmtck.tck.cases.support.CaseProvider;

/** Shifts of ints and longs at their edges. {@link EdgeTable} explains the rows. */
final class ShiftCases extends CaseProvider {
  @Override
  protected void addCases() {
    addAll(
        buildEdgeCases(
            ISHL,
            ISHL_SHIFTS,
            LSHL,
            LSHL_SHIFTS,
            """
            1   0 = 1
            1   1 = 2
            -1  0 = -1
            -1  1 = -2
            min 0 = min
            min 1 = 0
            max 0 = max
            max 1 = -2
            -7  1 = -14
            0   5 = 0
            int:
            0xfedcba99 0  = 0xfedcba99
            0xfedcba99 1  = 0xfdb97532
            0xfedcba99 15 = 0x5d4c8000
            0xfedcba99 16 = 0xba990000
            0xfedcba99 17 = 0x75320000
            0xfedcba99 31 = min
            0x12345678 0  = 0x12345678
            0x12345678 1  = 0x2468acf0
            0x12345678 15 = 0x2b3c0000
            0x12345678 16 = 0x56780000
            0x12345678 17 = 0xacf00000
            0x12345678 31 = 0
            1          31 = min
            -1         31 = min
            min        31 = 0
            max        31 = min
            0x8000     1  = 0x10000
            0x10000    1  = 0x20000
            long:
            0xfedcba9876543211 0  = 0xfedcba9876543211
            0xfedcba9876543211 1  = 0xfdb97530eca86422
            0xfedcba9876543211 31 = 0x3b2a190880000000
            0xfedcba9876543211 32 = 0x7654321100000000
            0xfedcba9876543211 33 = 0xeca8642200000000
            0xfedcba9876543211 63 = min
            0x123456789abcdef1 0  = 0x123456789abcdef1
            0x123456789abcdef1 1  = 0x2468acf13579bde2
            0x123456789abcdef1 31 = 0x4d5e6f7880000000
            0x123456789abcdef1 32 = 0x9abcdef100000000
            0x123456789abcdef1 33 = 0x3579bde200000000
            0x123456789abcdef1 63 = min
            1                  63 = min
            -1                 63 = min
            min                63 = 0
            max                63 = min
            0x80000000         1  = 0x100000000
            0x100000000        1  = 0x200000000
            """));
    addAll(
        buildEdgeCases(
            ISHL,
            ISHL_DISTANCE,
            LSHL,
            LSHL_DISTANCE,
            """
            int:
            0xfedcba99 32  = 0xfedcba99
            0xfedcba99 33  = 0xfdb97532
            0xfedcba99 63  = min
            0xfedcba99 64  = 0xfedcba99
            0xfedcba99 68  = 0xedcba990
            0xfedcba99 255 = min
            0xfedcba99 256 = 0xfedcba99
            0xfedcba99 -1  = min
            0xfedcba99 -16 = 0xba990000
            0xfedcba99 -32 = 0xfedcba99
            0xfedcba99 -33 = min
            0xfedcba99 min = 0xfedcba99
            0xfedcba99 max = min
            1          32  = 1
            -1         32  = -1
            min        32  = min
            0x12345678 36  = 0x23456780
            0x12345678 -4  = min
            long:
            0xfedcba9876543211 64  = 0xfedcba9876543211
            0xfedcba9876543211 65  = 0xfdb97530eca86422
            0xfedcba9876543211 127 = min
            0xfedcba9876543211 128 = 0xfedcba9876543211
            0xfedcba9876543211 132 = 0xedcba98765432110
            0xfedcba9876543211 255 = min
            0xfedcba9876543211 256 = 0xfedcba9876543211
            0xfedcba9876543211 -1  = min
            0xfedcba9876543211 -32 = 0x7654321100000000
            0xfedcba9876543211 -64 = 0xfedcba9876543211
            0xfedcba9876543211 -65 = min
            0xfedcba9876543211 min = 0xfedcba9876543211
            0xfedcba9876543211 max = min
            1                  64  = 1
            -1                 64  = -1
            min                64  = min
            0x123456789abcdef1 68  = 0x23456789abcdef10
            0x123456789abcdef1 -4  = 0x1000000000000000
            """));
    addAll(
        buildEdgeCases(
            ISHR,
            ISHR_SHIFTS,
            LSHR,
            LSHR_SHIFTS,
            """
            1   0 = 1
            1   1 = 0
            -1  0 = -1
            -1  1 = -1
            min 0 = min
            max 0 = max
            -7  1 = -4
            0   5 = 0
            int:
            0xfedcba99 0  = 0xfedcba99
            0xfedcba99 1  = 0xff6e5d4c
            0xfedcba99 15 = 0xfffffdb9
            0xfedcba99 16 = 0xfffffedc
            0xfedcba99 17 = 0xffffff6e
            0xfedcba99 31 = -1
            0x12345678 0  = 0x12345678
            0x12345678 1  = 0x91a2b3c
            0x12345678 15 = 0x2468
            0x12345678 16 = 0x1234
            0x12345678 17 = 0x91a
            0x12345678 31 = 0
            1          31 = 0
            -1         31 = -1
            min        1  = 0xc0000000
            min        31 = -1
            max        1  = 0x3fffffff
            max        31 = 0
            0x8000     1  = 0x4000
            0x10000    1  = 0x8000
            long:
            0xfedcba9876543211 0  = 0xfedcba9876543211
            0xfedcba9876543211 1  = 0xff6e5d4c3b2a1908
            0xfedcba9876543211 31 = 0xfffffffffdb97530
            0xfedcba9876543211 32 = 0xfffffffffedcba98
            0xfedcba9876543211 33 = 0xffffffffff6e5d4c
            0xfedcba9876543211 63 = -1
            0x123456789abcdef1 0  = 0x123456789abcdef1
            0x123456789abcdef1 1  = 0x91a2b3c4d5e6f78
            0x123456789abcdef1 31 = 0x2468acf1
            0x123456789abcdef1 32 = 0x12345678
            0x123456789abcdef1 33 = 0x91a2b3c
            0x123456789abcdef1 63 = 0
            1                  63 = 0
            -1                 63 = -1
            min                1  = 0xc000000000000000
            min                63 = -1
            max                1  = 0x3fffffffffffffff
            max                63 = 0
            0x80000000         1  = 0x40000000
            0x100000000        1  = 0x80000000
            """));
    addAll(
        buildEdgeCases(
            ISHR,
            ISHR_DISTANCE,
            LSHR,
            LSHR_DISTANCE,
            """
            int:
            0xfedcba99 32  = 0xfedcba99
            0xfedcba99 33  = 0xff6e5d4c
            0xfedcba99 63  = -1
            0xfedcba99 64  = 0xfedcba99
            0xfedcba99 68  = 0xffedcba9
            0xfedcba99 255 = -1
            0xfedcba99 256 = 0xfedcba99
            0xfedcba99 -1  = -1
            0xfedcba99 -16 = 0xfffffedc
            0xfedcba99 -32 = 0xfedcba99
            0xfedcba99 -33 = -1
            0xfedcba99 min = 0xfedcba99
            0xfedcba99 max = -1
            1          32  = 1
            -1         32  = -1
            min        32  = min
            0x12345678 36  = 0x1234567
            0x12345678 -4  = 1
            long:
            0xfedcba9876543211 64  = 0xfedcba9876543211
            0xfedcba9876543211 65  = 0xff6e5d4c3b2a1908
            0xfedcba9876543211 127 = -1
            0xfedcba9876543211 128 = 0xfedcba9876543211
            0xfedcba9876543211 132 = 0xffedcba987654321
            0xfedcba9876543211 255 = -1
            0xfedcba9876543211 256 = 0xfedcba9876543211
            0xfedcba9876543211 -1  = -1
            0xfedcba9876543211 -32 = 0xfffffffffedcba98
            0xfedcba9876543211 -64 = 0xfedcba9876543211
            0xfedcba9876543211 -65 = -1
            0xfedcba9876543211 min = 0xfedcba9876543211
            0xfedcba9876543211 max = -1
            1                  64  = 1
            -1                 64  = -1
            min                64  = min
            0x123456789abcdef1 68  = 0x123456789abcdef
            0x123456789abcdef1 -4  = 1
            """));
    addAll(
        buildEdgeCases(
            IUSHR,
            IUSHR_SHIFTS,
            LUSHR,
            LUSHR_SHIFTS,
            """
            1   0 = 1
            1   1 = 0
            -1  0 = -1
            -1  1 = max
            min 0 = min
            max 0 = max
            0   5 = 0
            int:
            0xfedcba99 0  = 0xfedcba99
            0xfedcba99 1  = 0x7f6e5d4c
            0xfedcba99 15 = 0x1fdb9
            0xfedcba99 16 = 0xfedc
            0xfedcba99 17 = 0x7f6e
            0xfedcba99 31 = 1
            0x12345678 0  = 0x12345678
            0x12345678 1  = 0x91a2b3c
            0x12345678 15 = 0x2468
            0x12345678 16 = 0x1234
            0x12345678 17 = 0x91a
            0x12345678 31 = 0
            1          31 = 0
            -1         31 = 1
            min        1  = 0x40000000
            min        31 = 1
            max        1  = 0x3fffffff
            max        31 = 0
            -7         1  = 0x7ffffffc
            0x8000     1  = 0x4000
            0x10000    1  = 0x8000
            long:
            0xfedcba9876543211 0  = 0xfedcba9876543211
            0xfedcba9876543211 1  = 0x7f6e5d4c3b2a1908
            0xfedcba9876543211 31 = 0x1fdb97530
            0xfedcba9876543211 32 = 0xfedcba98
            0xfedcba9876543211 33 = 0x7f6e5d4c
            0xfedcba9876543211 63 = 1
            0x123456789abcdef1 0  = 0x123456789abcdef1
            0x123456789abcdef1 1  = 0x91a2b3c4d5e6f78
            0x123456789abcdef1 31 = 0x2468acf1
            0x123456789abcdef1 32 = 0x12345678
            0x123456789abcdef1 33 = 0x91a2b3c
            0x123456789abcdef1 63 = 0
            1                  63 = 0
            -1                 63 = 1
            min                1  = 0x4000000000000000
            min                63 = 1
            max                1  = 0x3fffffffffffffff
            max                63 = 0
            -7                 1  = 0x7ffffffffffffffc
            0x80000000         1  = 0x40000000
            0x100000000        1  = 0x80000000
            """));
    addAll(
        buildEdgeCases(
            IUSHR,
            IUSHR_DISTANCE,
            LUSHR,
            LUSHR_DISTANCE,
            """
            int:
            0xfedcba99 32  = 0xfedcba99
            0xfedcba99 33  = 0x7f6e5d4c
            0xfedcba99 63  = 1
            0xfedcba99 64  = 0xfedcba99
            0xfedcba99 68  = 0xfedcba9
            0xfedcba99 255 = 1
            0xfedcba99 256 = 0xfedcba99
            0xfedcba99 -1  = 1
            0xfedcba99 -16 = 0xfedc
            0xfedcba99 -32 = 0xfedcba99
            0xfedcba99 -33 = 1
            0xfedcba99 min = 0xfedcba99
            0xfedcba99 max = 1
            1          32  = 1
            -1         32  = -1
            min        32  = min
            0x12345678 36  = 0x1234567
            0x12345678 -4  = 1
            long:
            0xfedcba9876543211 64  = 0xfedcba9876543211
            0xfedcba9876543211 65  = 0x7f6e5d4c3b2a1908
            0xfedcba9876543211 127 = 1
            0xfedcba9876543211 128 = 0xfedcba9876543211
            0xfedcba9876543211 132 = 0xfedcba987654321
            0xfedcba9876543211 255 = 1
            0xfedcba9876543211 256 = 0xfedcba9876543211
            0xfedcba9876543211 -1  = 1
            0xfedcba9876543211 -32 = 0xfedcba98
            0xfedcba9876543211 -64 = 0xfedcba9876543211
            0xfedcba9876543211 -65 = 1
            0xfedcba9876543211 min = 0xfedcba9876543211
            0xfedcba9876543211 max = 1
            1                  64  = 1
            -1                 64  = -1
            min                64  = min
            0x123456789abcdef1 68  = 0x123456789abcdef
            0x123456789abcdef1 -4  = 1
            """));
  }
}
