package org.jvmtck.vm.binding.boot;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.verdict.Rules;

/**
 * One program to run.
 *
 * @param main the binary name of its initial class, or the path of its jar
 * @param rules the edition and dialect for its classes, and the witness
 */
public record LaunchRequest(
    String main, List<String> arguments, Rules rules, long maxSteps, @Nullable Duration timeout) {}
