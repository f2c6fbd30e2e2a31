package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.IntegerArithmeticClauses.*;
import static org.jvmtck.tck.cases.instructions.EdgeTable.buildEdgeCases;

import org.jvmtck.tck.cases.support.CaseProvider;

/** Bitwise operations on ints and longs at their edges. {@link EdgeTable} explains the rows. */
final class BitwiseCases extends CaseProvider {
  @Override
  protected void addCases() {
    addAll(
        buildEdgeCases(
            IAND,
            IAND_BITWISE,
            LAND,
            LAND_BITWISE,
            """
            min max = 0
            min min = min
            min -1  = min
            int:
            0xcccccccc 0xaaaaaaaa = 0x88888888
            0x33333333 0xaaaaaaaa = 0x22222222
            0xcccccccc 0x55555555 = 0x44444444
            0x33333333 0x55555555 = 0x11111111
            0x12345678 0          = 0
            0x12345678 -1         = 0x12345678
            -1         0xfedcba99 = 0xfedcba99
            0xfedcba99 0xfedcba99 = 0xfedcba99
            0xffff0000 0xffff     = 0
            0x8000     1          = 0
            0xfedcba99 0xffff     = 0xba99
            0x8000     0x8000     = 0x8000
            0x12345678 0xfedcba99 = 0x12141218
            long:
            0xcccccccccccccccc 0xaaaaaaaaaaaaaaaa = 0x8888888888888888
            0x3333333333333333 0xaaaaaaaaaaaaaaaa = 0x2222222222222222
            0xcccccccccccccccc 0x5555555555555555 = 0x4444444444444444
            0x3333333333333333 0x5555555555555555 = 0x1111111111111111
            0x123456789abcdef1 0                  = 0
            0x123456789abcdef1 -1                 = 0x123456789abcdef1
            -1                 0xfedcba9876543211 = 0xfedcba9876543211
            0xfedcba9876543211 0xfedcba9876543211 = 0xfedcba9876543211
            0xffffffff00000000 0xffffffff         = 0
            0x80000000         1                  = 0
            0xfedcba9876543211 0xffffffff         = 0x76543211
            0x80000000         0x80000000         = 0x80000000
            0x123456789abcdef1 0xfedcba9876543211 = 0x1214121812141211
            """));
    addAll(
        buildEdgeCases(
            IOR,
            IOR_BITWISE,
            LOR,
            LOR_BITWISE,
            """
            min max = -1
            min min = min
            min -1  = -1
            int:
            0xcccccccc 0xaaaaaaaa = 0xeeeeeeee
            0x33333333 0xaaaaaaaa = 0xbbbbbbbb
            0xcccccccc 0x55555555 = 0xdddddddd
            0x33333333 0x55555555 = 0x77777777
            0x12345678 0          = 0x12345678
            0x12345678 -1         = -1
            -1         0xfedcba99 = -1
            0xfedcba99 0xfedcba99 = 0xfedcba99
            0xffff0000 0xffff     = -1
            0x8000     1          = 0x8001
            0xfedcba99 0xffff     = 0xfedcffff
            0x8000     0x8000     = 0x8000
            0x12345678 0xfedcba99 = 0xfefcfef9
            long:
            0xcccccccccccccccc 0xaaaaaaaaaaaaaaaa = 0xeeeeeeeeeeeeeeee
            0x3333333333333333 0xaaaaaaaaaaaaaaaa = 0xbbbbbbbbbbbbbbbb
            0xcccccccccccccccc 0x5555555555555555 = 0xdddddddddddddddd
            0x3333333333333333 0x5555555555555555 = 0x7777777777777777
            0x123456789abcdef1 0                  = 0x123456789abcdef1
            0x123456789abcdef1 -1                 = -1
            -1                 0xfedcba9876543211 = -1
            0xfedcba9876543211 0xfedcba9876543211 = 0xfedcba9876543211
            0xffffffff00000000 0xffffffff         = -1
            0x80000000         1                  = 0x80000001
            0xfedcba9876543211 0xffffffff         = 0xfedcba98ffffffff
            0x80000000         0x80000000         = 0x80000000
            0x123456789abcdef1 0xfedcba9876543211 = 0xfefcfef8fefcfef1
            """));
    addAll(
        buildEdgeCases(
            IXOR,
            IXOR_BITWISE,
            LXOR,
            LXOR_BITWISE,
            """
            min max = -1
            min min = 0
            min -1  = max
            int:
            0xcccccccc 0xaaaaaaaa = 0x66666666
            0x33333333 0xaaaaaaaa = 0x99999999
            0xcccccccc 0x55555555 = 0x99999999
            0x33333333 0x55555555 = 0x66666666
            0x12345678 0          = 0x12345678
            0x12345678 -1         = 0xedcba987
            -1         0xfedcba99 = 0x1234566
            0xfedcba99 0xfedcba99 = 0
            0xffff0000 0xffff     = -1
            0x8000     1          = 0x8001
            0xfedcba99 0xffff     = 0xfedc4566
            0x8000     0x8000     = 0
            0x12345678 0xfedcba99 = 0xece8ece1
            long:
            0xcccccccccccccccc 0xaaaaaaaaaaaaaaaa = 0x6666666666666666
            0x3333333333333333 0xaaaaaaaaaaaaaaaa = 0x9999999999999999
            0xcccccccccccccccc 0x5555555555555555 = 0x9999999999999999
            0x3333333333333333 0x5555555555555555 = 0x6666666666666666
            0x123456789abcdef1 0                  = 0x123456789abcdef1
            0x123456789abcdef1 -1                 = 0xedcba9876543210e
            -1                 0xfedcba9876543211 = 0x123456789abcdee
            0xfedcba9876543211 0xfedcba9876543211 = 0
            0xffffffff00000000 0xffffffff         = -1
            0x80000000         1                  = 0x80000001
            0xfedcba9876543211 0xffffffff         = 0xfedcba9889abcdee
            0x80000000         0x80000000         = 0
            0x123456789abcdef1 0xfedcba9876543211 = 0xece8ece0ece8ece0
            """));
  }
}
