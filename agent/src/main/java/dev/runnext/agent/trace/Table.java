package dev.runnext.agent.trace;

import java.util.ArrayList;
import java.util.List;

/** Rows of numbers. Millions of objects would not fit the heap of a small JVM that is exiting. */
final class Table {
  private static final int PAGE_ROWS = 1024;

  final List<String> columns;
  private final List<long[]> pages = new ArrayList<>();
  private int size;

  Table(String... columns) {
    this.columns = List.of(columns);
  }

  int size() {
    return size;
  }

  /** Returns the new row's index. */
  int add(long... row) {
    if (size % PAGE_ROWS == 0) {
      pages.add(new long[PAGE_ROWS * columns.size()]);
    }
    System.arraycopy(row, 0, pages.get(size / PAGE_ROWS), offset(size), columns.size());
    return size++;
  }

  long get(int row, int column) {
    return pages.get(row / PAGE_ROWS)[offset(row) + column];
  }

  void set(int row, int column, long value) {
    pages.get(row / PAGE_ROWS)[offset(row) + column] = value;
  }

  private int offset(int row) {
    return row % PAGE_ROWS * columns.size();
  }
}
