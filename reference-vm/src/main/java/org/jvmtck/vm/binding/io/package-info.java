/**
 * The natives of files, channels and compression. They replace POSIX and zlib, on the file system
 * that the embedder supplied, and implement no JVMS section. Read {@link
 * org.jvmtck.vm.binding.io.StreamNatives} first.
 */
@NullMarked
package org.jvmtck.vm.binding.io;

import org.jspecify.annotations.NullMarked;
