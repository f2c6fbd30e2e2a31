package org.jvmtck.tck.engine;

import java.util.function.Supplier;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;

/**
 * The program of a case, or that of its twin. It holds no class files, so a long history is small.
 *
 * @param source creates the case again
 */
public record ProgramRef(String caseId, boolean isTwin, Supplier<Case> source) {
  Trial createTrial() {
    Case tckCase = source.get();
    return (isTwin && tckCase.twin() != null ? tckCase.twin() : tckCase.trial()).assembled();
  }
}
