package org.jvmtck.spec;

/** An edition of the specification whose rules the kit can apply. */
public enum Edition {
  SE_8(8),
  SE_11(11),
  SE_17(17),
  SE_21(21),
  SE_25(25),
  SE_26(26);

  public static final Edition LATEST = SE_26;

  private static final int VERSION_OF_RELEASE_ZERO = 44;

  private final int release;

  Edition(int release) {
    this.release = release;
  }

  /** The Java SE release, such as 17. */
  public int release() {
    return release;
  }

  /** The highest class-file major version that this edition defines. */
  public int highestVersion() {
    return VERSION_OF_RELEASE_ZERO + release;
  }

  /** The Java SE release whose compiler writes the class-file major version {@code version}. */
  public static int toRelease(int version) {
    return version - VERSION_OF_RELEASE_ZERO;
  }

  public boolean isAtLeast(Edition other) {
    return release >= other.release;
  }

  /** The edition of a Java SE release, which must have one. */
  public static Edition ofRelease(int release) {
    for (Edition edition : values()) {
      if (edition.release == release) {
        return edition;
      }
    }
    throw new IllegalArgumentException(
        "there is no edition " + release + "; the editions are 8, 11, 17, 21, 25 and 26");
  }

  /** The first edition that defines a class-file major version; the latest for a later version. */
  public static Edition firstDefining(int version) {
    for (Edition edition : values()) {
      if (version <= edition.highestVersion()) {
        return edition;
      }
    }
    return LATEST;
  }

  @Override
  public String toString() {
    return "SE " + release;
  }
}
