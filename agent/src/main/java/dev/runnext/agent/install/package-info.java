/** Installation: the class file transformers, and which classes each one touches. */
@NullMarked
package dev.runnext.agent.install;

import org.jspecify.annotations.NullMarked;
