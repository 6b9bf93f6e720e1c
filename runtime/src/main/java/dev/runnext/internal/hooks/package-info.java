/** All that rewritten code calls. */
@NullMarked
package dev.runnext.internal.hooks;

import org.jspecify.annotations.NullMarked;
