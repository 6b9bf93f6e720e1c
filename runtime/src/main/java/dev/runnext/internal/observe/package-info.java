/** What the scheduler tells people and tools about itself. */
@NullMarked
package dev.runnext.internal.observe;

import org.jspecify.annotations.NullMarked;
