/** Utilities for all packages: the error that ends a command, escaping, and the shutdown order. */
@NullMarked
package org.jvmtck.tck.text;

import org.jspecify.annotations.NullMarked;
