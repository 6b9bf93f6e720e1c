package dev.runnext.internal.procs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpusTest {
  /** A quota of zero is none. The JVM's count is derived as HotSpot derives it. */
  private record Container(int usable, double quota) implements Cpus {
    @Override
    public int available() {
      return hasQuota() ? Math.min(usable, (int) Math.ceil(quota)) : usable;
    }

    @Override
    public boolean hasQuota() {
      return quota > 0;
    }
  }

  @ParameterizedTest
  @CsvSource({"8,0,8", "8,2.5,3", "8,16,8", "8,1,2", "8,0.1,2", "1,0.5,1", "1,0,1", "2000,0,1024"})
  void procsAreTheLowerOfTheCpusAndAQuotaOfAtLeastTwo(int usable, double quota, int procs) {
    assertThat(new Container(usable, quota).procs()).isEqualTo(procs);
  }

  @Test
  void affinityMaskOfAnyWidthIsCounted() {
    assertThat(LinuxCpus.countCpus("\t1")).isOne();
    assertThat(LinuxCpus.countCpus("\tf0,00000000,80000001")).isEqualTo(6);
  }
}
