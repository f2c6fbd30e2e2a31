package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.DoubleArithmeticClauses.*;
import static org.jvmtck.spec.clauses.FloatArithmeticClauses.*;
import static org.jvmtck.tck.cases.instructions.EdgeTable.buildEdgeCases;

import org.jvmtck.tck.cases.support.CaseProvider;

/** Remainders of floats and doubles at their edges. {@link EdgeTable} explains the rows. */
final class FloatingPointRemainderCases extends CaseProvider {
  @Override
  protected void addCases() {
    addAll(buildEdgeCases(FREM, FREM_NAN, DREM, DREM_NAN, EdgeTable.NAN_OPERANDS));
    addAll(
        buildEdgeCases(
            FREM,
            FREM_INFINITE_DIVIDEND,
            DREM,
            DREM_INFINITE_DIVIDEND,
            """
            inf  inf  = nan
            inf  -inf = nan
            inf  0    = nan
            inf  -0   = nan
            inf  1.5  = nan
            inf  -1.5 = nan
            -inf inf  = nan
            -inf -inf = nan
            -inf 0    = nan
            -inf -0   = nan
            -inf 1.5  = nan
            -inf -1.5 = nan
            """));
    addAll(
        buildEdgeCases(
            FREM,
            FREM_INFINITE_DIVISOR,
            DREM,
            DREM_INFINITE_DIVISOR,
            """
            0     inf  = 0
            0     -inf = 0
            -0    inf  = -0
            -0    -inf = -0
            1.5   inf  = 1.5
            1.5   -inf = 1.5
            -1.5  inf  = -1.5
            -1.5  -inf = -1.5
            max   inf  = max
            -tiny inf  = -tiny
            """));
    addAll(
        buildEdgeCases(
            FREM,
            FREM_ZERO_DIVISOR,
            DREM,
            DREM_ZERO_DIVISOR,
            """
            0    0  = nan
            0    -0 = nan
            -0   0  = nan
            -0   -0 = nan
            1.5  0  = nan
            1.5  -0 = nan
            -1.5 0  = nan
            -1.5 -0 = nan
            tiny 0  = nan
            """));
    addAll(
        buildEdgeCases(
            FREM,
            FREM_ZERO_DIVIDEND,
            DREM,
            DREM_ZERO_DIVIDEND,
            """
            0  1.5  = 0
            0  -1.5 = 0
            -0 1.5  = -0
            -0 -1.5 = -0
            -0 tiny = -0
            """));
    addAll(
        buildEdgeCases(
            FREM,
            FREM_TRUNCATING,
            DREM,
            DREM_TRUNCATING,
            """
            1.5     1.5  = 0
            5       3    = 2
            7       2    = 1
            5       2    = 1
            6       3    = 0
            5.5     2    = 1.5
            2       3    = 2
            0.75    0.5  = 0.25
            0x1p31  3    = 2
            0x1p32  7    = 4
            0x1p63  3    = 2
            0x1p64  7    = 2
            0x1p100 10   = 6
            max     max  = 0
            max     tiny = 0
            tiny    max  = tiny
            float:
            1              0x1.99999ap-4   = 0x1.999996p-4
            6              0x1.99999ap-3   = 0x1.99998ep-3
            0x1.000002p24  3               = 0
            max            3               = 0
            -max           11              = -9
            max            0x1.fffffcp127  = 0x1p104
            0x1.fffffcp127 max             = 0x1.fffffcp127
            max            0x1.cp-147      = 0
            max            0x1.000002p-126 = 0x1.8p-148
            1              0x1.8p-148      = 0x1p-148
            0x1.8p-148     0x1p-148        = tiny
            0x1p-126       0x1.8p-148      = 0x1p-148
            0x1.000002p0   1               = 0x1p-23
            0x1.fffffep0   1               = 0x1.fffffcp-1
            max            0x1.ad1b72p0    = 0x1.83649ep0
            0x1.bd628ap70  0x1.0dd27ap-20  = 0x1.d2ddb4p-21
            double:
            1                      0x1.999999999999ap-4    = 0x1.9999999999996p-4
            6                      0x1.999999999999ap-3    = 0x1.999999999998ep-3
            0x1.0000000000001p53   3                       = 1
            max                    3                       = 2
            -max                   11                      = -3
            max                    0x1.ffffffffffffep1023  = 0x1p971
            0x1.ffffffffffffep1023 max                     = 0x1.ffffffffffffep1023
            max                    0x1.cp-1072             = 0x1.4p-1072
            max                    0x1.0000000000001p-1022 = 0x1.8p-1056
            1                      0x1.8p-1073             = tiny
            0x1.8p-1073            0x1p-1073               = tiny
            0x1p-1022              0x1.8p-1073             = tiny
            0x1.0000000000001p0    1                       = 0x1p-52
            0x1.fffffffffffffp0    1                       = 0x1.ffffffffffffep-1
            max                    0x1.60004af3a59b7p0     = 0x1.f31eafcf6b88ep-1
            0x1.144105f2b1537p70   0x1.3627998842defp-20   = 0x1.6358f84b2ddc8p-23
            """));
    addAll(
        buildEdgeCases(
            FREM,
            FREM_SIGN,
            DREM,
            DREM_SIGN,
            """
            1.5   -1.5 = 0
            -1.5  1.5  = -0
            -1.5  -1.5 = -0
            -5    3    = -2
            5     -3   = 2
            -5    -3   = -2
            -6    3    = -0
            6     -3   = 0
            -1    3    = -1
            -max  2    = -0
            -tiny tiny = -0
            """));
  }
}
