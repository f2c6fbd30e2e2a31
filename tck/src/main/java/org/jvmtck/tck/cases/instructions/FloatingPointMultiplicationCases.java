package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.DoubleArithmeticClauses.*;
import static org.jvmtck.spec.clauses.FloatArithmeticClauses.*;
import static org.jvmtck.tck.cases.instructions.EdgeTable.buildEdgeCases;

import org.jvmtck.tck.cases.support.CaseProvider;

/** Products of floats and doubles at their edges. {@link EdgeTable} explains the rows. */
final class FloatingPointMultiplicationCases extends CaseProvider {
  @Override
  protected void addCases() {
    addAll(
        buildEdgeCases(
            FMUL,
            FMUL_UNDERFLOW,
            DMUL,
            DMUL_UNDERFLOW,
            """
            tiny  0.5  = 0 : tie goes down to even
            -tiny 0.5  = -0 : tie goes down to even
            tiny  0.75 = tiny : rounds up
            tiny  tiny = 0 : rounds down
            -tiny tiny = -0 : rounds down
            tiny  1    = tiny
            float:
            0x1.93bd06p-123 0x1.95e60ap-6 = 0x1.401268p-128 : rounds once, straight to a subnormal
            0x1.506bf2p-123 0x1.7731aep-6 = 0x1.ed0f7p-129 : rounds once, straight to a subnormal
            0x1.faecbep-123 0x1.12bd4ap-6 = 0x1.100418p-128 : rounds once, straight to a subnormal
            0x1p-126        0.5           = 0x1p-127
            0x1p-126        0x1p-23       = tiny
            tiny            0x1.000002p-1 = tiny : rounds up
            tiny            1.5           = 0x1p-148 : tie goes up to even
            tiny            2.5           = 0x1p-148 : tie goes down to even
            0x1.8p-148      -0.5          = -0x1p-148 : tie goes up to even
            0x1p-126        0x1p-126      = 0 : rounds down
            0x1p-126        -0x1p-126     = -0 : rounds down
            tiny            0x1p24        = 0x1p-125
            tiny            max           = 0x1.fffffep-22
            0x1p-126        0x1.fffffep-1 = 0x1p-126 : tie goes up to even
            0x1.fffffcp-127 0x1.000002p0  = 0x1p-126 : rounds up
            double:
            0x1.42cce134a3d89p-1019 0x1.ee73000777babp-6 = 0x1.37bc2e5314b24p-1024 : rounds once, straight to a subnormal
            0x1.5172fdf3a72bbp-1019 0x1.8729ee1b024b9p-6 = 0x1.01cef393294ccp-1024 : rounds once, straight to a subnormal
            0x1.2e0cfd42c2a1bp-1019 0x1.b5a06972eca1dp-6 = 0x1.022cb86e1669cp-1024 : rounds once, straight to a subnormal
            0x1p-1022               0.5                  = 0x1p-1023
            0x1p-1022               0x1p-52              = tiny
            tiny                    0x1.0000000000001p-1 = tiny : rounds up
            tiny                    1.5                  = 0x1p-1073 : tie goes up to even
            tiny                    2.5                  = 0x1p-1073 : tie goes down to even
            0x1.8p-1073             -0.5                 = -0x1p-1073 : tie goes up to even
            0x1p-1022               0x1p-1022            = 0 : rounds down
            0x1p-1022               -0x1p-1022           = -0 : rounds down
            tiny                    0x1p53               = 0x1p-1021
            tiny                    max                  = 0x1.fffffffffffffp-51
            0x1p-1022               0x1.fffffffffffffp-1 = 0x1p-1022 : tie goes up to even
            0x1.ffffffffffffep-1023 0x1.0000000000001p0  = 0x1p-1022 : rounds up
            """));
    addAll(buildEdgeCases(FMUL, FMUL_NAN, DMUL, DMUL_NAN, EdgeTable.NAN_OPERANDS));
    addAll(
        buildEdgeCases(
            FMUL,
            FMUL_INFINITY,
            DMUL,
            DMUL_INFINITY,
            """
            inf   inf  = inf
            inf   -inf = -inf
            inf   1.5  = inf
            inf   -1.5 = -inf
            -inf  inf  = -inf
            -inf  -inf = inf
            -inf  1.5  = -inf
            -inf  -1.5 = inf
            1.5   inf  = inf
            1.5   -inf = -inf
            -1.5  inf  = -inf
            -1.5  -inf = inf
            inf   tiny = inf
            -tiny inf  = -inf
            """));
    addAll(
        buildEdgeCases(
            FMUL,
            FMUL_INFINITY_BY_ZERO,
            DMUL,
            DMUL_INFINITY_BY_ZERO,
            """
            inf  0    = nan
            inf  -0   = nan
            -inf 0    = nan
            -inf -0   = nan
            0    inf  = nan
            0    -inf = nan
            -0   inf  = nan
            -0   -inf = nan
            """));
    addAll(
        buildEdgeCases(
            FMUL,
            FMUL_SIGN,
            DMUL,
            DMUL_SIGN,
            """
            0     0    = 0
            0     -0   = -0
            0     1.5  = 0
            0     -1.5 = -0
            -0    0    = -0
            -0    -0   = 0
            -0    1.5  = -0
            -0    -1.5 = 0
            1.5   0    = 0
            1.5   -0   = -0
            1.5   1.5  = 2.25
            1.5   -1.5 = -2.25
            -1.5  0    = -0
            -1.5  -0   = 0
            -1.5  1.5  = -2.25
            -1.5  -1.5 = 2.25
            max   -0   = -0
            -tiny 0    = -0
            """));
    addAll(
        buildEdgeCases(
            FMUL,
            FMUL_TO_NEAREST,
            DMUL,
            DMUL_TO_NEAREST,
            """
            3   7 = 21 : exact
            max 1 = max : exact
            float:
            0x1.000002p0  0x1.000002p0  = 0x1.000004p0 : rounds down
            0x1.000002p0  1.5           = 0x1.800004p0 : tie goes up to even
            0x1.000006p0  1.5           = 0x1.800008p0 : tie goes down to even
            -0x1.000002p0 1.5           = -0x1.800004p0 : tie goes up to even
            0x1.000006p0  -1.5          = -0x1.800008p0 : tie goes down to even
            0x1.fffffep0  0x1.fffffep0  = 0x1.fffffcp1 : rounds down
            0x1.000002p0  0x1.fffffep-1 = 1 : rounds down
            0x1.000002p0  0x1.fffffcp0  = 2 : rounds up
            max           0.5           = 0x1.fffffep126 : exact
            max           0x1.fffffep-1 = 0x1.fffffcp127 : rounds down
            max           0x1p-126      = 0x1.fffffep1 : exact
            0x1.99999ap-4 10            = 1 : rounds down
            0x1.fffffep63 0x1p64        = max : exact
            0x1.1e398ep-3 0x1.830e06p0  = 0x1.b0c0bp-3 : rounds up
            0x1.6b0a1ap0  0x1.2a3af6p0  = 0x1.a6ed6p0 : rounds up
            0x1.c1d3fep9  0x1.5790fap0  = 0x1.2dd8e4p10 : rounds up
            0x1.26e876p-3 -0x1.eeeacap0 = -0x1.1d1186p-2 : rounds down
            0x1.7d2caep0  -0x1.6bf46ep0 = -0x1.0ef526p1 : rounds down
            0x1.0a097ep9  -0x1.f646e2p0 = -0x1.04fc24p10 : rounds up
            double:
            0x1.be6ebda879759p0   0x1.4a857e563ab9bp0  = 0x1.2031c62a4b071p1 : rounds once, not through 64 bits
            0x1.1de0787b353b1p0   0x1.b52167ff2da57p0  = 0x1.e8257bbc1fca7p0 : rounds once, not through 64 bits
            0x1.6afda3b3399b5p0   0x1.0cea39d247a5bp0  = 0x1.7d4da533e53bbp0 : rounds once, not through 64 bits
            0x1.0000000000001p0   0x1.0000000000001p0  = 0x1.0000000000002p0 : rounds down
            0x1.0000000000001p0   1.5                  = 0x1.8000000000002p0 : tie goes up to even
            0x1.0000000000003p0   1.5                  = 0x1.8000000000004p0 : tie goes down to even
            -0x1.0000000000001p0  1.5                  = -0x1.8000000000002p0 : tie goes up to even
            0x1.0000000000003p0   -1.5                 = -0x1.8000000000004p0 : tie goes down to even
            0x1.fffffffffffffp0   0x1.fffffffffffffp0  = 0x1.ffffffffffffep1 : rounds down
            0x1.0000000000001p0   0x1.fffffffffffffp-1 = 1 : rounds down
            0x1.0000000000001p0   0x1.ffffffffffffep0  = 2 : rounds up
            max                   0.5                  = 0x1.fffffffffffffp1022 : exact
            max                   0x1.fffffffffffffp-1 = 0x1.ffffffffffffep1023 : rounds down
            max                   0x1p-1022            = 0x1.fffffffffffffp1 : exact
            0x1.999999999999ap-4  10                   = 1 : rounds down
            0x1.fffffffffffffp511 0x1p512              = max : exact
            0x1.2b8576eaf5e7bp-3  0x1.93fb75ee4f277p0  = 0x1.d8a9500a4b852p-3 : rounds up
            0x1.c858f9adf89bfp0   0x1.7d182827142efp0  = 0x1.53abbdc171edap1 : rounds up
            0x1.8128a9e1eee0bp9   0x1.8c9f70e564ff7p0  = 0x1.2a5d6472f63efp10 : rounds down
            0x1.d5ddc21e22cdbp-3  -0x1.6f05d58abd321p0 = -0x1.50d1cf4712e4fp-2 : rounds up
            0x1.7b0ed9ed705dfp0   -0x1.ebc44071c622dp0 = -0x1.6c140962b6dc6p1 : rounds down
            0x1.709401d9f58e1p9   -0x1.e5dc5bfe3a37fp0 = -0x1.5dc2d593146ccp10 : rounds down
            """));
    addAll(
        buildEdgeCases(
            FMUL,
            FMUL_OVERFLOW,
            DMUL,
            DMUL_OVERFLOW,
            """
            max  2    = inf
            max  -2   = -inf
            -max -max = inf
            float:
            max            0x1.000002p0 = inf
            0x1p64         0x1p64       = inf
            0x1.fffffcp127 0x1.000002p0 = inf : rounds up
            double:
            max                    0x1.0000000000001p0 = inf
            0x1p512                0x1p512             = inf
            0x1.ffffffffffffep1023 0x1.0000000000001p0 = inf : rounds up
            """));
  }
}
