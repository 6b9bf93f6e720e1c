/** Plain Java programs that run with or without the agent and show the difference. */
@NullMarked
package dev.runnext.samples;

import org.jspecify.annotations.NullMarked;
