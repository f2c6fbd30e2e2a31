package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ConversionClauses.*;
import static org.jvmtck.tck.cases.instructions.EdgeTable.buildEdgeCases;

import org.jvmtck.tck.cases.support.CaseProvider;

/** Conversions from float and double at their edges. {@link EdgeTable} explains the rows. */
final class FloatingPointConversionCases extends CaseProvider {
  @Override
  protected void addCases() {
    addAll(
        buildEdgeCases(
            F2I,
            F2I_NAN,
            D2I,
            D2I_NAN,
            """
            nan  = 0
            -nan = 0
            """));
    addAll(
        buildEdgeCases(
            F2I,
            F2I_TOWARD_ZERO,
            D2I,
            D2I_TOWARD_ZERO,
            """
            0       = 0
            -0      = 0
            1       = 1
            tiny    = 0
            -tiny   = 0
            0.5     = 0
            -0.5    = 0
            1.5     = 1
            -1.5    = -1
            2.5     = 2
            -2.5    = -2
            -0x1p31 = min
            float:
            0x1.fffffep-1  = 0
            -0x1.fffffep-1 = 0
            0x1.fffffep0   = 1
            -0x1.fffffep0  = -1
            0x1.fffffep22  = 0x7fffff
            -0x1.fffffep22 = -0x7fffff
            0x1.fffffep23  = 0xffffff
            -0x1.fffffep23 = -0xffffff
            0x1.fffffep30  = 0x7fffff80
            -0x1.fffffep30 = -0x7fffff80
            double:
            0x1.fffffffffffffp-1  = 0
            -0x1.fffffffffffffp-1 = 0
            0x1.fffffffffffffp0   = 1
            -0x1.fffffffffffffp0  = -1
            0x1.fffffffffffffp30  = max
            -0x1.fffffffffffffp30 = -0x7fffffff
            -0x1.0000000000001p31 = min
            0x1.fffffffcp30       = max
            0x1.fffffffap30       = 0x7ffffffe
            -0x1.fffffffep30      = -0x7fffffff
            -0x1.00000001p31      = min
            0x1.000001p24         = 0x1000001
            """));
    addAll(
        buildEdgeCases(
            F2I,
            F2I_SATURATES,
            D2I,
            D2I_SATURATES,
            """
            0x1p31  = max
            0x1p32  = max
            -0x1p32 = min
            max     = max
            -max    = min
            inf     = max
            -inf    = min
            0x1p63  = max
            0x1p64  = max
            -0x1p64 = min
            float:
            0x1.000002p31  = max
            -0x1.000002p31 = min
            0x1.000002p32  = max
            -0x1.000002p32 = min
            double:
            0x1.fffffffffffffp51  = max
            -0x1.fffffffffffffp51 = min
            0x1.fffffffffffffp52  = max
            -0x1.fffffffffffffp52 = min
            0x1.0000000000001p31  = max
            0x1.0000000000001p32  = max
            -0x1.0000000000001p32 = min
            -0x1.00000002p31      = min
            0x1.00000005p32       = max
            """));
    addAll(
        buildEdgeCases(
            F2L,
            F2L_NAN,
            D2L,
            D2L_NAN,
            """
            nan  = 0
            -nan = 0
            """));
    addAll(
        buildEdgeCases(
            F2L,
            F2L_TOWARD_ZERO,
            D2L,
            D2L_TOWARD_ZERO,
            """
            0              = 0
            -0             = 0
            1              = 1
            tiny           = 0
            -tiny          = 0
            0.5            = 0
            -0.5           = 0
            1.5            = 1
            -1.5           = -1
            2.5            = 2
            -2.5           = -2
            -0x1p63        = min
            0x1p31         = 0x80000000
            0x1p32         = 0x100000000
            -0x1.000002p31 = -0x80000100
            float:
            0x1.fffffep-1  = 0
            -0x1.fffffep-1 = 0
            0x1.fffffep0   = 1
            -0x1.fffffep0  = -1
            0x1.fffffep22  = 0x7fffff
            -0x1.fffffep22 = -0x7fffff
            0x1.fffffep23  = 0xffffff
            -0x1.fffffep23 = -0xffffff
            0x1.fffffep62  = 0x7fffff8000000000
            -0x1.fffffep62 = -0x7fffff8000000000
            0x1.1b4976p45  = 0x23692ec00000
            double:
            0x1.fffffffffffffp-1  = 0
            -0x1.fffffffffffffp-1 = 0
            0x1.fffffffffffffp0   = 1
            -0x1.fffffffffffffp0  = -1
            0x1.fffffffffffffp51  = 0xfffffffffffff
            -0x1.fffffffffffffp51 = -0xfffffffffffff
            0x1.fffffffffffffp52  = 0x1fffffffffffff
            -0x1.fffffffffffffp52 = -0x1fffffffffffff
            0x1.fffffffffffffp62  = 0x7ffffffffffffc00
            -0x1.fffffffffffffp62 = -0x7ffffffffffffc00
            0x1.f9c4535fef0d5p45  = 0x3f388a6bfde1
            """));
    addAll(
        buildEdgeCases(
            F2L,
            F2L_SATURATES,
            D2L,
            D2L_SATURATES,
            """
            0x1p63  = max
            0x1p64  = max
            -0x1p64 = min
            max     = max
            -max    = min
            inf     = max
            -inf    = min
            float:
            0x1.000002p63  = max
            -0x1.000002p63 = min
            0x1.000002p64  = max
            -0x1.000002p64 = min
            double:
            0x1.0000000000001p63  = max
            -0x1.0000000000001p63 = min
            0x1.0000000000001p64  = max
            -0x1.0000000000001p64 = min
            """));
    addAll(
        buildEdgeCases(
            F2D,
            F2D_EXACT,
            """
            0               = 0
            -0              = -0
            1.5             = 1.5
            -1.5            = -1.5
            0x1.000002p0    = 0x1.000002p0
            0x1.99999ap-4   = 0x1.99999ap-4
            max             = 0x1.fffffep127
            -max            = -0x1.fffffep127
            0x1p-126        = 0x1p-126
            0x1.fffffcp-127 = 0x1.fffffcp-127
            tiny            = 0x1p-149
            -tiny           = -0x1p-149
            0x1.8p-148      = 0x1.8p-148
            inf             = inf
            -inf            = -inf
            """));
    addAll(
        buildEdgeCases(
            F2D,
            F2D_NAN,
            """
            nan  = nan
            -nan = nan
            """));
    addAll(
        buildEdgeCases(
            D2F,
            D2F_NAN,
            """
            nan  = nan
            -nan = nan
            """));
    addAll(
        buildEdgeCases(
            D2F,
            D2F_EXACT,
            """
            0               = 0
            -0              = -0
            1.5             = 1.5
            -0x1.000002p0   = -0x1.000002p0
            0x1.fffffep127  = max
            -0x1.fffffep127 = -max
            0x1p-126        = 0x1p-126
            inf             = inf
            -inf            = -inf
            """));
    addAll(
        buildEdgeCases(
            D2F,
            D2F_TO_NEAREST,
            """
            0x1.000001p0          = 1 : tie goes down to even
            0x1.0000010000001p0   = 0x1.000002p0 : rounds up
            0x1.000000fffffffp0   = 1 : rounds down
            0x1.000003p0          = 0x1.000004p0 : tie goes up to even
            0x1.000002fffffffp0   = 0x1.000002p0 : rounds down
            -0x1.000001p0         = -1 : tie goes down to even
            -0x1.000003p0         = -0x1.000004p0 : tie goes up to even
            -0x1.0000010000001p0  = -0x1.000002p0 : rounds up
            0x1.0000000000001p0   = 1 : rounds down
            0x1.ffffffffffffep-1  = 1 : rounds up
            0x1.ffffffp0          = 2 : tie goes up to even
            0x1.fffffefffffffp0   = 0x1.fffffep0 : rounds down
            0x1.999999999999ap-4  = 0x1.99999ap-4 : rounds up
            0x1.5555555555555p-2  = 0x1.555556p-2 : rounds up
            0x1.fffffefffffffp127 = max : rounds down
            """));
    addAll(
        buildEdgeCases(
            D2F,
            D2F_OVERFLOW,
            """
            0x1.ffffffp127  = inf : tie goes up to even
            -0x1.ffffffp127 = -inf : tie goes up to even
            0x1p128         = inf
            max             = inf
            -max            = -inf
            """));
    addAll(
        buildEdgeCases(
            D2F,
            D2F_UNDERFLOW,
            """
            0x1p-149               = tiny
            -0x1p-149              = -tiny
            0x1.fffffcp-127        = 0x1.fffffcp-127
            0x1p-150               = 0 : tie goes down to even
            -0x1p-150              = -0 : tie goes down to even
            0x1.0000000000001p-150 = tiny : rounds up
            0x1.ffffffffffffep-151 = 0 : rounds down
            0x1.8p-149             = 0x1p-148 : tie goes up to even
            0x1.7ffffffffffffp-149 = tiny : rounds down
            0x1.4p-148             = 0x1p-148 : tie goes down to even
            0x1.4000000000001p-148 = 0x1.8p-148 : rounds up
            0x1.fffffep-127        = 0x1p-126 : tie goes up to even
            0x1.fffffdffffffep-127 = 0x1.fffffcp-127 : rounds down
            0x1p-1022              = 0 : rounds down
            tiny                   = 0 : rounds down
            -tiny                  = -0 : rounds down
            """));
  }
}
