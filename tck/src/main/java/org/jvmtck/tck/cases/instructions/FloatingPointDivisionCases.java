package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.DoubleArithmeticClauses.*;
import static org.jvmtck.spec.clauses.FloatArithmeticClauses.*;
import static org.jvmtck.tck.cases.instructions.EdgeTable.buildEdgeCases;

import org.jvmtck.tck.cases.support.CaseProvider;

/** Quotients of floats and doubles at their edges. {@link EdgeTable} explains the rows. */
final class FloatingPointDivisionCases extends CaseProvider {
  @Override
  protected void addCases() {
    addAll(
        buildEdgeCases(
            FDIV,
            FDIV_UNDERFLOW,
            DDIV,
            DDIV_UNDERFLOW,
            """
            tiny  2    = 0 : tie goes down to even
            -tiny 2    = -0 : tie goes down to even
            tiny  1.5  = tiny : rounds up
            tiny  3    = 0 : rounds down
            tiny  tiny = 1
            tiny  1    = tiny
            float:
            0x1.74c9dep-123 0x1.119a72p5 = 0x1.5ccdc8p-128 : rounds once, straight to a subnormal
            0x1.48db42p-123 0x1.b774eap5 = 0x1.7f247p-129 : rounds once, straight to a subnormal
            0x1.641546p-123 0x1.eab476p5 = 0x1.73893p-129 : rounds once, straight to a subnormal
            0x1p-126        2            = 0x1p-127
            0x1p-126        3            = 0x1.555558p-128 : rounds up
            tiny            0x1.fffffep0 = tiny : rounds up
            0x1.8p-148      2            = 0x1p-148 : tie goes up to even
            0x1.4p-147      -2           = -0x1p-148 : tie goes down to even
            1               max          = 0x1p-128 : rounds down
            1               0x1p127      = 0x1p-127
            0x1p-126        max          = 0 : rounds down
            -0x1p-126       max          = -0 : rounds down
            tiny            0x1p-126     = 0x1p-23
            0x1.8p-148      0x1p-148     = 1.5
            0x1p-126        0x1.000002p0 = 0x1.fffffcp-127 : rounds down
            0x1.fffffep-126 2            = 0x1p-126 : tie goes up to even
            double:
            0x1.ea1bcffc740d1p-1019 0x1.bdaaec3270eb5p5 = 0x1.19871a2fc640cp-1024 : rounds once, straight to a subnormal
            0x1.cb888c0734525p-1019 0x1.18e4a87fc611dp5 = 0x1.a2cf0e97205c4p-1024 : rounds once, straight to a subnormal
            0x1.6674d862dc805p-1019 0x1.5adeced5a9c1dp5 = 0x1.088d04b36dc54p-1024 : rounds once, straight to a subnormal
            0x1p-1022               2                   = 0x1p-1023
            0x1p-1022               3                   = 0x1.5555555555554p-1024 : rounds down
            tiny                    0x1.fffffffffffffp0 = tiny : rounds up
            0x1.8p-1073             2                   = 0x1p-1073 : tie goes up to even
            0x1.4p-1072             -2                  = -0x1p-1073 : tie goes down to even
            1                       max                 = 0x1p-1024 : rounds down
            1                       0x1p1023            = 0x1p-1023
            0x1p-1022               max                 = 0 : rounds down
            -0x1p-1022              max                 = -0 : rounds down
            tiny                    0x1p-1022           = 0x1p-52
            0x1.8p-1073             0x1p-1073           = 1.5
            0x1p-1022               0x1.0000000000001p0 = 0x1.ffffffffffffep-1023 : rounds down
            0x1.fffffffffffffp-1022 2                   = 0x1p-1022 : tie goes up to even
            """));
    addAll(
        buildEdgeCases(
            FDIV,
            FDIV_TO_NEAREST,
            DDIV,
            DDIV_TO_NEAREST,
            """
            6   3   = 2 : exact
            max max = 1 : exact
            float:
            30           28            = 0x1.124924p0 : not by the reciprocal
            54           30            = 0x1.ccccccp0 : not by the reciprocal
            38           23            = 0x1.a6f4dep0 : not by the reciprocal
            1            3             = 0x1.555556p-2 : rounds up
            -1           3             = -0x1.555556p-2 : rounds up
            2            3             = 0x1.555556p-1 : rounds up
            1            10            = 0x1.99999ap-4 : rounds up
            1            0x1.000002p0  = 0x1.fffffcp-1 : rounds down
            1            0x1.fffffep-1 = 0x1.000002p0 : rounds up
            0x1.000002p0 0x1.fffffep-1 = 0x1.000004p0 : rounds up
            0x1.fffffep0 0x1.fffffcp0  = 0x1.000002p0 : rounds up
            max          2             = 0x1.fffffep126 : exact
            max          0x1.000002p0  = 0x1.fffffap127 : rounds down
            1            0x1p-126      = 0x1p126 : exact
            0x1.f3fe3ap0 0x1.202036p0  = 0x1.bc3e84p0 : rounds up
            0x1.b0c432p9 0x1.dbf4aap0  = 0x1.d18a38p8 : rounds down
            0x1.83f73ep0 -0x1.f341e2p0 = -0x1.8dde3p-1 : rounds up
            0x1.9e1a8ep9 -0x1.a7abe2p0 = -0x1.f47006p8 : rounds down
            double:
            0x1.92d34f44841d1p0 0x1.a9992a0f4665bp0  = 0x1.e49a9ceb7ff2dp-1 : rounds once, not through 64 bits
            0x1.e88016bb969ddp0 0x1.08094ac88a727p0  = 0x1.d9a1d6f77d47bp0 : rounds once, not through 64 bits
            0x1.70918196dde19p0 0x1.e487638d9dde7p0  = 0x1.8577076183925p-1 : rounds once, not through 64 bits
            13                  45                   = 0x1.27d27d27d27d2p-2 : not by the reciprocal
            29                  40                   = 0x1.7333333333333p-1 : not by the reciprocal
            52                  14                   = 0x1.db6db6db6db6ep1 : not by the reciprocal
            1                   3                    = 0x1.5555555555555p-2 : rounds down
            -1                  3                    = -0x1.5555555555555p-2 : rounds down
            2                   3                    = 0x1.5555555555555p-1 : rounds down
            1                   10                   = 0x1.999999999999ap-4 : rounds up
            1                   0x1.0000000000001p0  = 0x1.ffffffffffffep-1 : rounds down
            1                   0x1.fffffffffffffp-1 = 0x1.0000000000001p0 : rounds up
            0x1.0000000000001p0 0x1.fffffffffffffp-1 = 0x1.0000000000002p0 : rounds up
            0x1.fffffffffffffp0 0x1.ffffffffffffep0  = 0x1.0000000000001p0 : rounds up
            max                 2                    = 0x1.fffffffffffffp1022 : exact
            max                 0x1.0000000000001p0  = 0x1.ffffffffffffdp1023 : rounds down
            1                   0x1p-1022            = 0x1p1022 : exact
            0x1.e1785c2de24c3p0 0x1.4e53fe63b3561p0  = 0x1.70ab3a7e0b6e8p0 : rounds up
            0x1.da5eb7b3ebb63p9 0x1.2f5dc62aa835fp0  = 0x1.904dccf14afcp9 : rounds down
            0x1.866653aef54a9p0 -0x1.1c42959eb4be1p0 = -0x1.5f966d71c761p0 : rounds up
            0x1.5bd4e29fe7e4bp9 -0x1.e294712b6f7d5p0 = -0x1.7109720120234p8 : rounds down
            """));
    addAll(buildEdgeCases(FDIV, FDIV_NAN, DDIV, DDIV_NAN, EdgeTable.NAN_OPERANDS));
    addAll(
        buildEdgeCases(
            FDIV,
            FDIV_INFINITIES,
            DDIV,
            DDIV_INFINITIES,
            """
            inf  inf  = nan
            inf  -inf = nan
            -inf inf  = nan
            -inf -inf = nan
            """));
    addAll(
        buildEdgeCases(
            FDIV,
            FDIV_INFINITE_DIVIDEND,
            DDIV,
            DDIV_INFINITE_DIVIDEND,
            """
            inf  0    = inf
            inf  -0   = -inf
            inf  1.5  = inf
            inf  -1.5 = -inf
            -inf 0    = -inf
            -inf -0   = inf
            -inf 1.5  = -inf
            -inf -1.5 = inf
            inf  max  = inf
            """));
    addAll(
        buildEdgeCases(
            FDIV,
            FDIV_INFINITE_DIVISOR,
            DDIV,
            DDIV_INFINITE_DIVISOR,
            """
            0    inf  = 0
            0    -inf = -0
            -0   inf  = -0
            -0   -inf = 0
            1.5  inf  = 0
            1.5  -inf = -0
            -1.5 inf  = -0
            -1.5 -inf = 0
            max  -inf = -0
            """));
    addAll(
        buildEdgeCases(
            FDIV,
            FDIV_ZEROS,
            DDIV,
            DDIV_ZEROS,
            """
            0  0  = nan
            0  -0 = nan
            -0 0  = nan
            -0 -0 = nan
            """));
    addAll(
        buildEdgeCases(
            FDIV,
            FDIV_ZERO_DIVIDEND,
            DDIV,
            DDIV_ZERO_DIVIDEND,
            """
            0  1.5  = 0
            0  -1.5 = -0
            -0 1.5  = -0
            -0 -1.5 = 0
            0  tiny = 0
            -0 max  = -0
            """));
    addAll(
        buildEdgeCases(
            FDIV,
            FDIV_ZERO_DIVISOR,
            DDIV,
            DDIV_ZERO_DIVISOR,
            """
            1.5  0  = inf
            1.5  -0 = -inf
            -1.5 0  = -inf
            -1.5 -0 = inf
            tiny 0  = inf
            -max 0  = -inf
            """));
    addAll(
        buildEdgeCases(
            FDIV,
            FDIV_SIGN,
            DDIV,
            DDIV_SIGN,
            """
            1.5  1.5  = 1
            1.5  -1.5 = -1
            -1.5 1.5  = -1
            -1.5 -1.5 = 1
            """));
    addAll(
        buildEdgeCases(
            FDIV,
            FDIV_OVERFLOW,
            DDIV,
            DDIV_OVERFLOW,
            """
            max  0.5  = inf
            max  -0.5 = -inf
            1    tiny = inf
            -max tiny = -inf
            float:
            max 0x1.fffffep-1 = inf
            4   0x1p-126      = inf
            double:
            max 0x1.fffffffffffffp-1 = inf
            4   0x1p-1022            = inf
            """));
  }
}
