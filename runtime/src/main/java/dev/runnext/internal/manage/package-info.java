/** Shows adopted threads to monitoring tools: {@code ThreadMXBean} and the thread dump. */
@NullMarked
package dev.runnext.internal.manage;

import org.jspecify.annotations.NullMarked;
