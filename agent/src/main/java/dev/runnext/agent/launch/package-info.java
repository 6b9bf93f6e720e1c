/** The few classes that run outside the agent's module, to get the rest into it. */
@NullMarked
package dev.runnext.agent.launch;

import org.jspecify.annotations.NullMarked;
