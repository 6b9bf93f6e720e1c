/** The public API of Runnext. */
@NullMarked
package dev.runnext;

import org.jspecify.annotations.NullMarked;
