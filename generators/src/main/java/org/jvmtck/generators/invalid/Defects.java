package org.jvmtck.generators.invalid;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every defect that can be injected. */
final class Defects {
  /** Shuffled, so that any short range includes all areas. */
  static final List<Defect> ALL =
      Stream.of(
              ClassFileDefects.listDefects(),
              ConstantDefects.listDefects(),
              NameDefects.listDefects(),
              MemberDefects.listDefects(),
              AttributeDefects.listDefects(),
              ConstraintDefects.listDefects(),
              OperandDefects.listDefects(),
              ObjectDefects.listDefects(),
              FlowDefects.listDefects(),
              SharedRuleDefects.listDefects(),
              LoadingDefects.listDefects(),
              ResolutionDefects.listDefects(),
              BootstrapDefects.listDefects())
          .flatMap(List::stream)
          .collect(
              Collectors.collectingAndThen(
                  Collectors.toCollection(ArrayList::new), Defects::shuffleDefects));

  private Defects() {}

  private static List<Defect> shuffleDefects(List<Defect> defects) {
    Collections.shuffle(defects, new Random(0));
    return List.copyOf(defects);
  }
}
