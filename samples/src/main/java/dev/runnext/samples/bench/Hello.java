package dev.runnext.samples.bench;

/** The smallest program, for timing start-up. */
public final class Hello {
  private Hello() {}

  public static void main(String[] args) {
    System.out.println("Hello, world");
  }
}
