package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.DoubleArithmeticClauses.*;
import static org.jvmtck.spec.clauses.FloatArithmeticClauses.*;
import static org.jvmtck.tck.cases.instructions.EdgeTable.buildEdgeCases;

import org.jvmtck.tck.cases.support.CaseProvider;

/** Sums and negations of floats and doubles at their edges. {@link EdgeTable} explains the rows. */
final class FloatingPointAdditionCases extends CaseProvider {
  @Override
  protected void addCases() {
    addAll(buildEdgeCases(FADD, FADD_NAN, DADD, DADD_NAN, EdgeTable.NAN_OPERANDS));
    addAll(
        buildEdgeCases(
            FADD,
            FADD_INFINITY,
            DADD,
            DADD_INFINITY,
            """
            inf  inf  = inf
            inf  0    = inf
            inf  -0   = inf
            inf  1.5  = inf
            inf  -1.5 = inf
            -inf -inf = -inf
            -inf 0    = -inf
            -inf -0   = -inf
            -inf 1.5  = -inf
            -inf -1.5 = -inf
            0    inf  = inf
            0    -inf = -inf
            -0   inf  = inf
            -0   -inf = -inf
            1.5  inf  = inf
            1.5  -inf = -inf
            -1.5 inf  = inf
            -1.5 -inf = -inf
            inf  -max = inf
            max  -inf = -inf
            """));
    addAll(
        buildEdgeCases(
            FADD,
            FADD_OPPOSITE_INFINITIES,
            DADD,
            DADD_OPPOSITE_INFINITIES,
            """
            inf  -inf = nan
            -inf inf  = nan
            """));
    addAll(
        buildEdgeCases(
            FADD,
            FADD_ZEROS,
            DADD,
            DADD_ZEROS,
            """
            0  0  = 0
            0  -0 = 0
            -0 0  = 0
            -0 -0 = -0
            """));
    addAll(
        buildEdgeCases(
            FADD,
            FADD_ZERO_OPERAND,
            DADD,
            DADD_ZERO_OPERAND,
            """
            0    1.5   = 1.5
            0    -1.5  = -1.5
            -0   1.5   = 1.5
            -0   -1.5  = -1.5
            1.5  0     = 1.5
            1.5  -0    = 1.5
            -1.5 0     = -1.5
            -1.5 -0    = -1.5
            tiny 0     = tiny
            -0   -tiny = -tiny
            """));
    addAll(
        buildEdgeCases(
            FADD,
            FADD_TO_NEAREST,
            DADD,
            DADD_TO_NEAREST,
            """
            1.5  1.5  = 3 : exact
            -1.5 -1.5 = -3 : exact
            1    2    = 3 : exact
            max  1    = max : rounds down
            float:
            1              0x1p-23         = 0x1.000002p0 : exact
            1              0x1p-24         = 1 : tie goes down to even
            0x1.000002p0   0x1p-24         = 0x1.000004p0 : tie goes up to even
            -1             -0x1p-24        = -1 : tie goes down to even
            -0x1.000002p0  -0x1p-24        = -0x1.000004p0 : tie goes up to even
            1              0x1.000002p-24  = 0x1.000002p0 : rounds up
            0x1.000002p0   0x1.fffffep-25  = 0x1.000002p0 : rounds down
            1              -0x1p-25        = 1 : tie goes up to even
            1              -0x1.000002p-25 = 0x1.fffffep-1 : rounds down
            1              -0x1p-24        = 0x1.fffffep-1 : exact
            0x1.fffffep0   0x1p-24         = 2 : tie goes up to even
            0x1p24         1               = 0x1p24 : tie goes down to even
            0x1p24         3               = 0x1.000004p24 : tie goes up to even
            0x1.000002p0   -1              = 0x1p-23 : exact
            1              -0x1.fffffep-1  = 0x1p-24 : exact
            1              0x1p-126        = 1 : rounds down
            1              -0x1p-126       = 1 : rounds up
            -1             0x1p-126        = -1 : rounds up
            max            0x1.fffffep102  = max : rounds down
            max            -0x1p103        = 0x1.fffffcp127 : tie goes down to even
            0x1.fffffep126 0x1.fffffep126  = max : exact
            0x1.99999ap-4  0x1.99999ap-3   = 0x1.333334p-2 : rounds up
            0x1.52e6b6p3   0x1.f2a74ep-4   = 0x1.56cc04p3 : rounds down
            0x1.269e0ep3   0x1.651326p0    = 0x1.534072p3 : rounds down
            0x1.a6a3a6p3   0x1.0c5c7ep2    = 0x1.1668f2p4 : rounds down
            0x1.128b2ep3   -0x1.d23f0ap-4  = 0x1.0ee6bp3 : rounds up
            0x1.892f92p3   -0x1.1818eap0   = 0x1.662c74p3 : rounds down
            0x1.5d9dcap3   -0x1.95319ap2   = 0x1.2609fap2 : exact
            double:
            1                      0x1.0000008p-53        = 0x1.0000000000001p0 : rounds once, not through 64 bits
            0x1.0000000000001p53   0x1.fffep-1            = 0x1.0000000000001p53 : rounds once, not through 64 bits
            1                      0x1p-52                = 0x1.0000000000001p0 : exact
            1                      0x1p-53                = 1 : tie goes down to even
            0x1.0000000000001p0    0x1p-53                = 0x1.0000000000002p0 : tie goes up to even
            -1                     -0x1p-53               = -1 : tie goes down to even
            -0x1.0000000000001p0   -0x1p-53               = -0x1.0000000000002p0 : tie goes up to even
            1                      0x1.0000000000001p-53  = 0x1.0000000000001p0 : rounds up
            0x1.0000000000001p0    0x1.fffffffffffffp-54  = 0x1.0000000000001p0 : rounds down
            1                      -0x1p-54               = 1 : tie goes up to even
            1                      -0x1.0000000000001p-54 = 0x1.fffffffffffffp-1 : rounds down
            1                      -0x1p-53               = 0x1.fffffffffffffp-1 : exact
            0x1.fffffffffffffp0    0x1p-53                = 2 : tie goes up to even
            0x1p53                 1                      = 0x1p53 : tie goes down to even
            0x1p53                 3                      = 0x1.0000000000002p53 : tie goes up to even
            0x1.0000000000001p0    -1                     = 0x1p-52 : exact
            1                      -0x1.fffffffffffffp-1  = 0x1p-53 : exact
            1                      0x1p-1022              = 1 : rounds down
            1                      -0x1p-1022             = 1 : rounds up
            -1                     0x1p-1022              = -1 : rounds up
            max                    0x1.fffffffffffffp969  = max : rounds down
            max                    -0x1p970               = 0x1.ffffffffffffep1023 : tie goes down to even
            0x1.fffffffffffffp1022 0x1.fffffffffffffp1022 = max : exact
            0x1.999999999999ap-4   0x1.999999999999ap-3   = 0x1.3333333333334p-2 : tie goes up to even
            0x1.e647c74e69a5dp3    0x1.c7ac1def88335p-4   = 0x1.e9d71f8a48b63p3 : rounds down
            0x1.dfe01f3aed0b7p3    0x1.cc416ae3a2b7fp0    = 0x1.0cb4264bb0b13p4 : rounds down
            0x1.6472f8f2c6ec9p3    0x1.6623765e7e423p2    = 0x1.0bc25a110306dp4 : rounds down
            0x1.1a81664e50cadp3    -0x1.a260c7b45145dp-4  = 0x1.173ca4bee8284p3 : rounds down
            0x1.0fef766836887p3    -0x1.113db30cbc97dp0   = 0x1.db8f800d3deafp2 : rounds up
            0x1.35718fc132d0dp3    -0x1.298cb70ccec31p2   = 0x1.4156687596de9p2 : exact
            """));
    addAll(
        buildEdgeCases(
            FADD,
            FADD_CANCELLATION,
            DADD,
            DADD_CANCELLATION,
            """
            1.5   -1.5 = 0
            -1.5  1.5  = 0
            max   -max = 0
            -tiny tiny = 0
            """));
    addAll(
        buildEdgeCases(
            FADD,
            FADD_OVERFLOW,
            DADD,
            DADD_OVERFLOW,
            """
            max  max  = inf
            -max -max = -inf
            float:
            max     0x1p104  = inf
            max     0x1p103  = inf : tie goes up to even
            -max    -0x1p103 = -inf : tie goes up to even
            0x1p127 0x1p127  = inf
            double:
            max      0x1p971  = inf
            max      0x1p970  = inf : tie goes up to even
            -max     -0x1p970 = -inf : tie goes up to even
            0x1p1023 0x1p1023 = inf
            """));
    addAll(
        buildEdgeCases(
            FADD,
            FADD_SUBNORMAL,
            DADD,
            DADD_SUBNORMAL,
            """
            1 tiny = 1 : rounds down
            float:
            tiny             tiny       = 0x1p-148
            -tiny            -tiny      = -0x1p-148
            0x1p-126         -tiny      = 0x1.fffffcp-127
            0x1.fffffcp-127  tiny       = 0x1p-126
            0x1.000002p-126  -0x1p-126  = tiny
            -0x1.000002p-126 0x1p-126   = -tiny
            0x1p-126         tiny       = 0x1.000002p-126
            0x1.8p-148       -0x1p-148  = tiny
            0x1p-125         tiny       = 0x1p-125 : tie goes down to even
            0x1p-125         0x1.8p-148 = 0x1.000004p-125 : tie goes up to even
            0x1.8p-126       -0x1p-126  = 0x1p-127
            double:
            tiny                     tiny        = 0x1p-1073
            -tiny                    -tiny       = -0x1p-1073
            0x1p-1022                -tiny       = 0x1.ffffffffffffep-1023
            0x1.ffffffffffffep-1023  tiny        = 0x1p-1022
            0x1.0000000000001p-1022  -0x1p-1022  = tiny
            -0x1.0000000000001p-1022 0x1p-1022   = -tiny
            0x1p-1022                tiny        = 0x1.0000000000001p-1022
            0x1.8p-1073              -0x1p-1073  = tiny
            0x1p-1021                tiny        = 0x1p-1021 : tie goes down to even
            0x1p-1021                0x1.8p-1073 = 0x1.0000000000002p-1021 : tie goes up to even
            0x1.8p-1022              -0x1p-1022  = 0x1p-1023
            """));
    addAll(
        buildEdgeCases(
            FNEG,
            FNEG_NEGATION,
            DNEG,
            DNEG_NEGATION,
            """
            1.5   = -1.5
            -1.5  = 1.5
            max   = -max
            -max  = max
            tiny  = -tiny
            -tiny = tiny
            float:
            0x1.000002p0 = -0x1.000002p0
            double:
            0x1.0000000000001p0 = -0x1.0000000000001p0
            """));
    addAll(
        buildEdgeCases(
            FNEG,
            FNEG_INFINITY,
            DNEG,
            DNEG_INFINITY,
            """
            inf  = -inf
            -inf = inf
            """));
    addAll(
        buildEdgeCases(
            FNEG,
            FNEG_ZERO,
            DNEG,
            DNEG_ZERO,
            """
            0  = -0
            -0 = 0
            """));
    addAll(
        buildEdgeCases(
            FNEG,
            FNEG_NAN,
            DNEG,
            DNEG_NAN,
            """
            nan  = nan
            -nan = nan
            """));
  }
}
