/** What {@code java -jar runnext-agent.jar} does. */
@NullMarked
package dev.runnext.agent.cli;

import org.jspecify.annotations.NullMarked;
