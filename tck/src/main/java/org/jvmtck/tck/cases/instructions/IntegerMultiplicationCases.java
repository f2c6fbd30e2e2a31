package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.IntegerArithmeticClauses.*;
import static org.jvmtck.tck.cases.instructions.EdgeTable.buildEdgeCases;

import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Products, quotients and remainders of ints and longs at their edges. {@link EdgeTable} explains
 * the rows.
 */
final class IntegerMultiplicationCases extends CaseProvider {
  private static final String ZERO_DIVISOR =
      """
      1   0 = ArithmeticException
      0   0 = ArithmeticException
      -1  0 = ArithmeticException
      min 0 = ArithmeticException
      max 0 = ArithmeticException
      """;

  @Override
  protected void addCases() {
    addAll(
        buildEdgeCases(
            IMUL,
            IMUL_PRODUCT,
            LMUL,
            LMUL_PRODUCT,
            """
            6   7   = 42
            -6  7   = -42
            6   -7  = -42
            -1  -1  = 1
            0   min = 0
            0   -5  = 0
            max 1   = max
            1   min = min
            int:
            max         -1    = -0x7fffffff
            46340       46340 = 0x7ffea810
            -46340      46340 = -0x7ffea810
            32768       65535 = 0x7fff8000
            -65536      32768 = min
            65537       3     = 0x30003
            3           65537 = 0x30003
            32768       2     = 65536
            0x1000001   3     = 0x3000003
            -0x40000000 2     = min
            long:
            max                 -1          = -0x7fffffffffffffff
            0xb504f333          0xb504f333  = 0x7ffffffe9ea1dc29
            -0xb504f333         0xb504f333  = -0x7ffffffe9ea1dc29
            0x80000000          0xffffffff  = 0x7fffffff80000000
            -0x100000000        0x80000000  = min
            0x100000001         3           = 0x300000003
            3                   0x100000001 = 0x300000003
            0x80000000          2           = 0x100000000
            0x20000000000001    3           = 0x60000000000003
            -0x4000000000000000 2           = min
            """));
    addAll(
        buildEdgeCases(
            IMUL,
            IMUL_OVERFLOW,
            LMUL,
            LMUL_OVERFLOW,
            """
            max 2   = -2
            max max = 1
            min min = 0
            min -1  = min
            -1  min = min
            min 2   = 0
            min max = min
            int:
            46341       46341      = -0x7fffede7
            65536       65536      = 0
            65535       65535      = -0x1ffff
            65537       65537      = 0x20001
            65536       32768      = min
            max         3          = 0x7ffffffd
            0x12345678  -0x1234567 = 0x473addb8
            0x12345678  0x12345678 = 0x1df4d840
            -0x12345678 0x7ffffffd = 0x369d0368
            long:
            0xb504f334          0xb504f334         = -0x7ffffffff7543d70
            0x100000000         0x100000000        = 0
            0xffffffff          0xffffffff         = -0x1ffffffff
            0x100000001         0x100000001        = 0x200000001
            0x100000000         0x80000000         = min
            max                 3                  = 0x7ffffffffffffffd
            0x123456789abcdef1  -0x123456789abcdef = 0x347e9a0f6729e001
            0x123456789abcdef1  0x123456789abcdef1 = -0x35b54a7dd7e1211f
            -0x123456789abcdef1 0x7ffffffffffffffd = -0x4962fc962fc9632d
            """));
    addAll(
        buildEdgeCases(
            IDIV,
            IDIV_TOWARD_ZERO,
            LDIV,
            LDIV_TOWARD_ZERO,
            """
            7   2   = 3
            -7  2   = -3
            7   -2  = -3
            -7  -2  = 3
            6   3   = 2
            -6  3   = -2
            0   5   = 0
            0   -1  = 0
            1   2   = 0
            -1  2   = 0
            -1  4   = 0
            -8  4   = -2
            -9  4   = -2
            -1  3   = 0
            2   -3  = 0
            5   -1  = -5
            max 1   = max
            max max = 1
            max min = 0
            min 1   = min
            min max = -1
            min min = 1
            -1  min = 0
            1   min = 0
            int:
            max         -1         = -0x7fffffff
            max         2          = 0x3fffffff
            0x7ffffffe  max        = 0
            min         2          = -0x40000000
            min         -2         = 0x40000000
            min         3          = -0x2aaaaaaa
            -0x7fffffff -1         = max
            -0x7fffffff min        = 0
            max         10         = 0xccccccc
            max         65536      = 32767
            -0x7fffffff 65536      = -32767
            0x12345678  65537      = 4660
            -0x1234567  65535      = -291
            0x1000001   1          = 0x1000001
            max         0x40000000 = 1
            0x12345678  7          = 0x299c335
            7           65536      = 0
            65536       -32768     = -2
            long:
            max                 -1                 = -0x7fffffffffffffff
            max                 2                  = 0x3fffffffffffffff
            0x7ffffffffffffffe  max                = 0
            min                 2                  = -0x4000000000000000
            min                 -2                 = 0x4000000000000000
            min                 3                  = -0x2aaaaaaaaaaaaaaa
            -0x7fffffffffffffff -1                 = max
            -0x7fffffffffffffff min                = 0
            max                 10                 = 0xccccccccccccccc
            max                 0x100000000        = 0x7fffffff
            -0x7fffffffffffffff 0x100000000        = -0x7fffffff
            0x123456789abcdef1  0x100000001        = 0x12345678
            -0x123456789abcdef  0xffffffff         = -0x1234567
            0x20000000000001    1                  = 0x20000000000001
            max                 0x4000000000000000 = 1
            0x123456789abcdef1  7                  = 0x299c335ccf668fd
            7                   0x100000000        = 0
            0x100000000         -0x80000000        = -2
            -0x80000000         -1                 = 0x80000000
            5                   0xffffffff         = 0
            min                 0xffffffff         = -0x80000000
            """));
    addAll(
        buildEdgeCases(
            IDIV,
            IDIV_OVERFLOW,
            LDIV,
            LDIV_OVERFLOW,
            """
            min -1 = min
            """));
    addAll(buildEdgeCases(IDIV, IDIV_ZERO_DIVISOR, LDIV, LDIV_ZERO_DIVISOR, ZERO_DIVISOR));
    addAll(
        buildEdgeCases(
            IREM,
            IREM_REMAINDER,
            LREM,
            LREM_REMAINDER,
            """
            7   2   = 1
            -7  2   = -1
            7   -2  = 1
            -7  -2  = -1
            6   3   = 0
            -6  3   = 0
            0   5   = 0
            0   -1  = 0
            1   2   = 1
            -1  2   = -1
            -1  4   = -1
            -8  4   = 0
            -9  4   = -1
            -1  3   = -1
            2   -3  = 2
            5   -1  = 0
            max 1   = 0
            max -1  = 0
            max 2   = 1
            max max = 0
            max min = max
            min 1   = 0
            min 2   = 0
            min -2  = 0
            min 3   = -2
            min max = -1
            min min = 0
            -1  min = -1
            1   min = 1
            max 10  = 7
            int:
            0x7ffffffe  max        = 0x7ffffffe
            -0x7fffffff -1         = 0
            -0x7fffffff min        = -0x7fffffff
            max         65536      = 65535
            -0x7fffffff 65536      = -65535
            0x12345678  65537      = 17476
            -0x1234567  65535      = -18058
            0x1000001   1          = 0
            max         0x40000000 = 0x3fffffff
            0x12345678  7          = 5
            7           65536      = 7
            65536       -32768     = 0
            long:
            0x7ffffffffffffffe  max                = 0x7ffffffffffffffe
            -0x7fffffffffffffff -1                 = 0
            -0x7fffffffffffffff min                = -0x7fffffffffffffff
            max                 0x100000000        = 0xffffffff
            -0x7fffffffffffffff 0x100000000        = -0xffffffff
            0x123456789abcdef1  0x100000001        = 0x88888879
            -0x123456789abcdef  0xffffffff         = -0x8acf1356
            0x20000000000001    1                  = 0
            max                 0x4000000000000000 = 0x3fffffffffffffff
            0x123456789abcdef1  7                  = 6
            7                   0x100000000        = 7
            0x100000000         -0x80000000        = 0
            -0x80000000         -1                 = 0
            5                   0xffffffff         = 5
            min                 0xffffffff         = -0x80000000
            """));
    addAll(
        buildEdgeCases(
            IREM,
            IREM_OVERFLOW,
            LREM,
            LREM_OVERFLOW,
            """
            min -1 = 0
            """));
    addAll(buildEdgeCases(IREM, IREM_ZERO_DIVISOR, LREM, LREM_ZERO_DIVISOR, ZERO_DIVISOR));
  }
}
