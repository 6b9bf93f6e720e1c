package tiny;

/** Shows that the jar was built. */
public final class Tiny {
  private Tiny() {}

  public static void main(String[] args) {
    System.out.println("Built by Maven");
  }
}
