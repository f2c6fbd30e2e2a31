package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ControlTransferClauses.*;
import static org.jvmtck.tck.cases.instructions.EdgeTable.buildEdgeCases;

import org.jvmtck.tck.cases.support.CaseProvider;

/** The comparison instructions at their edges. {@link EdgeTable} explains the rows. */
final class ComparisonCases extends CaseProvider {
  private static final String ORDER =
      """
      1.5   1.5   = 0
      inf   inf   = 0
      -inf  -inf  = 0
      tiny  tiny  = 0
      1     2     = -1
      2     1     = 1
      -2    -1    = -1
      -1    -2    = 1
      -1    1     = -1
      1     -1    = 1
      0     tiny  = -1
      tiny  0     = 1
      -tiny -0    = -1
      -0    -tiny = 1
      -max  max   = -1
      max   -max  = 1
      max   inf   = -1
      inf   max   = 1
      -inf  -max  = -1
      -max  -inf  = 1
      -inf  inf   = -1
      inf   -inf  = 1
      float:
      1            0x1.000002p0 = -1
      0x1.000002p0 1            = 1
      tiny         0x1p-148     = -1
      0x1p-148     tiny         = 1
      double:
      1                   0x1.0000000000001p0 = -1
      0x1.0000000000001p0 1                   = 1
      tiny                0x1p-1073           = -1
      0x1p-1073           tiny                = 1
      """;

  private static final String ZEROS =
      """
      0  0  = 0
      0  -0 = 0
      -0 0  = 0
      -0 -0 = 0
      """;

  @Override
  protected void addCases() {
    addAll(
        buildEdgeCases(
            LCMP,
            LCMP_ORDER,
            """
            0                   0                   = 0
            min                 min                 = 0
            max                 max                 = 0
            -1                  -1                  = 0
            0x100000000         0x100000000         = 0
            0                   1                   = -1
            1                   0                   = 1
            2                   100                 = -1
            100                 2                   = 1
            -1                  0                   = -1
            0                   -1                  = 1
            -1                  1                   = -1
            1                   -1                  = 1
            min                 max                 = -1
            max                 min                 = 1
            min                 1                   = -1
            1                   min                 = 1
            -1                  max                 = -1
            max                 -1                  = 1
            min                 0                   = -1
            0                   min                 = 1
            min                 -0x7fffffffffffffff = -1
            -0x7fffffffffffffff min                 = 1
            0x7ffffffffffffffe  max                 = -1
            max                 0x7ffffffffffffffe  = 1
            0                   0x100000000         = -1
            0x100000000         0                   = 1
            1                   0x80000000          = -1
            0x80000000          1                   = 1
            0xffffffff          0x100000000         = -1
            0x100000000         0xffffffff          = 1
            0x100000001         0x180000000         = -1
            0x180000000         0x100000001         = 1
            -0x100000000        -1                  = -1
            -1                  -0x100000000        = 1
            0x20000000000000    0x20000000000001    = -1
            0x20000000000001    0x20000000000000    = 1
            """));
    addAll(buildEdgeCases(FCMPL, FCMP_ORDER, DCMPL, DCMP_ORDER, ORDER));
    addAll(buildEdgeCases(FCMPL, FCMP_ZEROS, DCMPL, DCMP_ZEROS, ZEROS));
    addAll(
        buildEdgeCases(
            FCMPL,
            FCMP_NAN_LESS,
            DCMPL,
            DCMP_NAN_LESS,
            """
            nan  1    = -1
            1    nan  = -1
            nan  nan  = -1
            nan  inf  = -1
            inf  nan  = -1
            nan  -inf = -1
            -inf nan  = -1
            0    nan  = -1
            -nan 0    = -1
            0    -nan = -1
            """));
    addAll(buildEdgeCases(FCMPG, FCMP_ORDER, DCMPG, DCMP_ORDER, ORDER));
    addAll(buildEdgeCases(FCMPG, FCMP_ZEROS, DCMPG, DCMP_ZEROS, ZEROS));
    addAll(
        buildEdgeCases(
            FCMPG,
            FCMP_NAN_GREATER,
            DCMPG,
            DCMP_NAN_GREATER,
            """
            nan  1    = 1
            1    nan  = 1
            nan  nan  = 1
            nan  inf  = 1
            inf  nan  = 1
            nan  -inf = 1
            -inf nan  = 1
            0    nan  = 1
            -nan 0    = 1
            0    -nan = 1
            """));
  }
}
