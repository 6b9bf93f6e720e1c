/** Records an execution trace. {@code dev.runnext.agent.trace} turns a recording into a file. */
@NullMarked
package dev.runnext.internal.trace;

import org.jspecify.annotations.NullMarked;
