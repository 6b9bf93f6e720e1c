package dev.runnext.internal.preempt;

import dev.runnext.internal.sched.Clock;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;

/**
 * The sites that are compiled in, and their way back to dormancy.
 *
 * <p>A check in a tight loop always answers before one further out, so hits cannot show which is
 * needed. Instead there are <em>trials</em>: every site is muted, which recompiles nothing, and the
 * armer then unmutes only the cheapest that make the Gs yield. A site left muted goes dormant.
 * Trials grow rarer while nothing new is armed, and a site that keeps coming back stays longer, so
 * recompilation settles.
 *
 * <p>Only the armer's thread calls this, except for {@link #raise}.
 */
final class ArmedSites {
  /** Long enough for the JIT to recompile a loop, which makes its outer check answer in time. */
  private static final long FIRST_TRIAL = 400 * Clock.MILLISECOND;

  private static final long RAREST_TRIAL = 60 * Clock.SECOND;
  private static final long FIRST_MUTE = Clock.SECOND;
  private static final int MAX_MUTE_DOUBLINGS = 8;

  private final List<Site> compiledIn = new ArrayList<>();

  /** The same sites for other threads, which may have no memory for an iterator. */
  private volatile Site[] raisable = {};

  private long trialInterval = FIRST_TRIAL;
  private long nextTrial = Clock.NEVER;

  /** For sysmon, and for a thread that cuts a slice short. */
  void raise(boolean requestsPending) {
    for (Site site : raisable) {
      boolean lowered = !requestsPending || !site.armed;
      if (site.lowered != lowered) {
        site.lowered = lowered;
      }
    }
    VarHandle.fullFence(); // whoever lowers the flags then looks for new requests
  }

  void arm(Site site) {
    if (!site.isCompiledIn()) {
      compiledIn.add(site);
      publish();
      site.setCompiledIn(true);
      site.timesCompiledIn++;
      trialInterval = FIRST_TRIAL;
    }
    site.armed = true; // only now, since the above can run out of memory
    site.lowered = false;
    site.changedAt = Clock.now();
    nextTrial = Math.min(nextTrial, site.changedAt + trialInterval);
  }

  /** Holds a trial and disarms sites, as is due. Returns when there is next something to do. */
  long review(long now) {
    if (now >= nextTrial) {
      muteAll(now);
    }
    long next = nextTrial;
    for (Site site : raisable) {
      long due =
          site.changedAt + (FIRST_MUTE << Math.min(site.timesCompiledIn - 1, MAX_MUTE_DOUBLINGS));
      if (!site.armed && now >= due) {
        site.setCompiledIn(false);
        compiledIn.remove(site);
        publish();
      } else if (!site.armed) {
        next = Math.min(next, due);
      }
    }
    return next;
  }

  private void muteAll(long now) {
    for (Site site : compiledIn) {
      if (site.armed) {
        site.armed = false;
        site.lowered = true;
        site.changedAt = now;
      }
    }
    nextTrial = Clock.NEVER;
    trialInterval = Math.min(trialInterval * 2, RAREST_TRIAL);
  }

  private void publish() {
    raisable = compiledIn.toArray(new Site[0]);
  }
}
