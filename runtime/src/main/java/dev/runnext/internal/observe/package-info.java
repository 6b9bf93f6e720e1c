/** What the tools share: their deferred definition, the counts of rewriting, and stderr. */
@NullMarked
package dev.runnext.internal.observe;

import org.jspecify.annotations.NullMarked;
