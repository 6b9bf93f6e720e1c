package dev.runnext.samples.bench;

/** One row of the table: a number that a benchmark reports. */
record Figure(String title, Unit unit) {}
