/** The edge-triggered netpoller on which sockets, pipes and selectors park. */
@NullMarked
package dev.runnext.internal.netpoll;

import org.jspecify.annotations.NullMarked;
