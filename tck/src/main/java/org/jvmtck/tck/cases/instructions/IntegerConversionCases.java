package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ConversionClauses.*;
import static org.jvmtck.tck.cases.instructions.EdgeTable.buildEdgeCases;

import org.jvmtck.tck.cases.support.CaseProvider;

/** Conversions from int and long at their edges. {@link EdgeTable} explains the rows. */
final class IntegerConversionCases extends CaseProvider {
  @Override
  protected void addCases() {
    addAll(
        buildEdgeCases(
            I2B,
            I2B_TRUNCATES,
            """
            0          = 0
            1          = 1
            -1         = -1
            127        = 127
            128        = -128
            255        = -1
            256        = 0
            257        = 1
            -128       = -128
            -129       = 127
            -256       = 0
            min        = 0
            max        = -1
            0x12345678 = 120
            0x1234abcd = -51
            """));
    addAll(
        buildEdgeCases(
            I2C,
            I2C_TRUNCATES,
            """
            0          = 0
            1          = 1
            -1         = 65535
            32767      = 32767
            32768      = 32768
            65535      = 65535
            65536      = 0
            65537      = 1
            -32768     = 32768
            -32769     = 32767
            -65536     = 0
            min        = 0
            max        = 65535
            0x12345678 = 22136
            0x1234abcd = 43981
            128        = 128
            255        = 255
            256        = 256
            """));
    addAll(
        buildEdgeCases(
            I2S,
            I2S_TRUNCATES,
            """
            0          = 0
            1          = 1
            -1         = -1
            32767      = 32767
            32768      = -32768
            65535      = -1
            65536      = 0
            65537      = 1
            -32768     = -32768
            -32769     = 32767
            -65536     = 0
            min        = 0
            max        = -1
            0x12345678 = 22136
            0x1234abcd = -21555
            128        = 128
            255        = 255
            256        = 256
            """));
    addAll(
        buildEdgeCases(
            I2L,
            I2L_SIGN_EXTENDS,
            """
            0          = 0
            1          = 1
            -1         = -1
            max        = 0x7fffffff
            min        = -0x80000000
            65535      = 65535
            -65536     = -65536
            0x12345678 = 0x12345678
            """));
    addAll(
        buildEdgeCases(
            L2I,
            L2I_TRUNCATES,
            """
            0                   = 0
            -1                  = -1
            0x7fffffff          = max
            0x80000000          = min
            -0x80000000         = min
            -0x80000001         = max
            0xffffffff          = -1
            0x100000000         = 0
            0x100000001         = 1
            -0x100000000        = 0
            max                 = -1
            min                 = 0
            0x123456789abcdef0  = -0x65432110
            -0x123456789abcdef0 = 0x65432110
            """));
    addAll(
        buildEdgeCases(
            I2F,
            I2F_EXACT,
            L2F,
            L2F_EXACT,
            """
            0         = 0
            1         = 1
            -1        = -1
            0xffffff  = 0x1.fffffep23
            0x1000000 = 0x1p24
            0x1000002 = 0x1.000002p24
            int:
            min        = -0x1p31
            0x7fffff80 = 0x1.fffffep30
            long:
            min                = -0x1p63
            0x7fffff8000000000 = 0x1.fffffep62
            0x80000000         = 0x1p31
            0x100000000        = 0x1p32
            0x180000000        = 0x1.8p32
            """));
    addAll(
        buildEdgeCases(
            I2F,
            I2F_TO_NEAREST,
            L2F,
            L2F_TO_NEAREST,
            """
            0x1000001  = 0x1p24 : tie goes down to even
            0x1000003  = 0x1.000004p24 : tie goes up to even
            -0x1000001 = -0x1p24 : tie goes down to even
            -0x1000003 = -0x1.000004p24 : tie goes up to even
            0x1ffffff  = 0x1p25 : tie goes up to even
            0x2000001  = 0x1p25 : rounds down
            0x2000002  = 0x1p25 : tie goes down to even
            0x2000003  = 0x1.000002p25 : rounds up
            0x2000006  = 0x1.000004p25 : tie goes up to even
            int:
            max         = 0x1p31 : rounds up
            -0x7fffffff = -0x1p31 : rounds up
            0x7fffffc0  = 0x1p31 : tie goes up to even
            0x7fffffbf  = 0x1.fffffep30 : rounds down
            0x40000040  = 0x1p30 : tie goes down to even
            0x40000041  = 0x1.000002p30 : rounds up
            0x400000bf  = 0x1.000002p30 : rounds down
            0x400000c0  = 0x1.000004p30 : tie goes up to even
            -0x40000041 = -0x1.000002p30 : rounds up
            0x12345678  = 0x1.234568p28 : rounds up
            long:
            max                 = 0x1p63 : rounds up
            -0x7fffffffffffffff = -0x1p63 : rounds up
            0x7fffffc000000000  = 0x1p63 : tie goes up to even
            0x7fffffbfffffffff  = 0x1.fffffep62 : rounds once, not through double
            0x4000004000000000  = 0x1p62 : tie goes down to even
            0x4000004000000001  = 0x1.000002p62 : rounds once, not through double
            0x400000bfffffffff  = 0x1.000002p62 : rounds once, not through double
            0x400000c000000000  = 0x1.000004p62 : tie goes up to even
            -0x4000004000000001 = -0x1.000002p62 : rounds once, not through double
            0x123456789abcdef1  = 0x1.234568p60 : rounds up
            0xffffffff          = 0x1p32 : rounds up
            -0x80000001         = -0x1p31 : rounds down
            0x20000020000001    = 0x1.000002p53 : rounds once, not through double
            0x400000bfffffff    = 0x1.000002p54 : rounds once, not through double
            """));
    addAll(
        buildEdgeCases(
            I2D,
            I2D_EXACT,
            L2D,
            L2D_EXACT,
            """
            0  = 0
            1  = 1
            -1 = -1
            int:
            max         = 0x1.fffffffcp30
            min         = -0x1p31
            -0x7fffffff = -0x1.fffffffcp30
            0x1000001   = 0x1.000001p24
            -0x1000001  = -0x1.000001p24
            0x12345679  = 0x1.2345679p28
            long:
            0x1fffffffffffff   = 0x1.fffffffffffffp52
            0x20000000000000   = 0x1p53
            0x20000000000002   = 0x1.0000000000001p53
            min                = -0x1p63
            0x7ffffffffffffc00 = 0x1.fffffffffffffp62
            0x80000000         = 0x1p31
            0x100000000        = 0x1p32
            0xffffffff         = 0x1.fffffffep31
            -0x80000001        = -0x1.00000002p31
            0x180000000        = 0x1.8p32
            """));
    addAll(
        buildEdgeCases(
            L2D,
            L2D_TO_NEAREST,
            """
            0x20000000000001    = 0x1p53 : tie goes down to even
            0x20000000000003    = 0x1.0000000000002p53 : tie goes up to even
            -0x20000000000001   = -0x1p53 : tie goes down to even
            -0x20000000000003   = -0x1.0000000000002p53 : tie goes up to even
            0x3fffffffffffff    = 0x1p54 : tie goes up to even
            0x40000000000001    = 0x1p54 : rounds down
            0x40000000000002    = 0x1p54 : tie goes down to even
            0x40000000000003    = 0x1.0000000000001p54 : rounds up
            0x40000000000006    = 0x1.0000000000002p54 : tie goes up to even
            max                 = 0x1p63 : rounds up
            -0x7fffffffffffffff = -0x1p63 : rounds up
            0x7ffffffffffffe00  = 0x1p63 : tie goes up to even
            0x7ffffffffffffdff  = 0x1.fffffffffffffp62 : rounds down
            0x4000000000000200  = 0x1p62 : tie goes down to even
            0x4000000000000201  = 0x1.0000000000001p62 : rounds up
            0x40000000000005ff  = 0x1.0000000000001p62 : rounds down
            0x4000000000000600  = 0x1.0000000000002p62 : tie goes up to even
            -0x4000000000000201 = -0x1.0000000000001p62 : rounds up
            0x123456789abcdef1  = 0x1.23456789abcdfp60 : rounds up
            """));
  }
}
