// The summary, the latency histogram and the goroutine table.

function showFigures(selector, figures) {
  const entries = d3.select(selector).selectAll("div").data(Object.entries(figures)).join("div");
  entries.append("dt").text(([name]) => name);
  entries.append("dd").text(([, value]) => value);
}

function showSummary() {
  const marked = (wanted) => count(d3.sum(marks.kind, (kind) => kind === wanted));
  document.title = `Runnext trace of ${trace.pid}`;
  showFigures("#summary", {
    Process: trace.pid,
    Length: duration(trace.duration),
    Events: count(trace.events),
    Dropped: count(trace.dropped),
    Goroutines: count(goroutines.length),
    "Ps busy": d3.format(".0%")(d3.sum(totals.timeIn[RUNNING]) / trace.duration / trace.processors),
    Preemptions: marked(PREEMPTION),
    Handoffs: marked(HANDOFF),
    Steals: marked(STEAL),
    "GC pauses": duration(d3.sum(pauses.length)),
  });
  d3.select("#dropped")
    .property("hidden", trace.dropped === 0)
    .text(`The buffer was full after ${duration(trace.duration)}. ${count(trace.dropped)} later events were dropped.`);
  const legend = d3.select("#legend").selectAll("span").data(MARK_STYLES).join("span");
  legend.append("b").style("color", (mark) => mark.colour).text((mark) => mark.glyph);
  legend.append(({ name }) => document.createTextNode(name));
}

function showLatency() {
  if (waits.length === 0) {
    showFigures("#percentiles", { Waits: 0 });
    return;
  }
  const sorted = Float64Array.from(waits, (row) => spans.length[row]).sort();
  const percentile = (share) => duration(d3.quantileSorted(sorted, share));
  showFigures("#percentiles", {
    Waits: count(waits.length),
    Median: percentile(0.5),
    "90%": percentile(0.9),
    "99%": percentile(0.99),
    Longest: percentile(1),
  });

  const BINS_PER_DECADE = 4;
  const binOf = (nanos) => Math.floor(Math.log10(Math.max(1, nanos)) * BINS_PER_DECADE);
  const edge = (bin) => 10 ** (bin / BINS_PER_DECADE);
  const bins = d3.rollups(
    waits,
    (rows) => ({ size: rows.length, longest: d3.greatest(rows, (row) => spans.length[row]) }),
    (row) => binOf(spans.length[row]),
  );
  const x = d3.scaleLog([edge(binOf(sorted[0])), edge(binOf(sorted.at(-1)) + 1)], [40, 400]).nice();
  // The few long waits matter most, and a linear scale would hide them.
  const y = d3.scaleLog([0.5, Math.max(10, d3.max(bins, ([, bin]) => bin.size))], [195, 12]);
  const decades = (scale) => {
    const [low, high] = scale.domain().map(Math.log10);
    return d3.range(Math.ceil(low - 1e-9), high + 1e-9).map((power) => 10 ** power);
  };

  const svg = d3.select("#histogram");
  svg.append("g").attr("transform", "translate(0,195)").call(d3.axisBottom(x).tickValues(decades(x)).tickFormat(duration));
  svg.append("g").attr("transform", "translate(40,0)").call(d3.axisLeft(y).tickValues(decades(y)).tickFormat(d3.format("~s")));
  svg
    .selectAll(".bin")
    .data(bins)
    .join("rect")
    .attr("class", "bin")
    .attr("fill", QUEUE_COLOUR)
    .attr("x", ([bin]) => x(edge(bin)))
    .attr("width", x(edge(1)) - x(edge(0)) - 1)
    .attr("y", ([, { size }]) => y(size))
    .attr("height", ([, { size }]) => y.range()[0] - y(size))
    .on("mousemove", (event, [bin, { size }]) =>
      showTip(event, `${count(size)} from ${duration(edge(bin))} to ${duration(edge(bin + 1))}`),
    )
    .on("mouseleave", (event) => showTip(event))
    .on("click", (event, [, { longest }]) =>
      timeline.visit(spans.thread[longest], spans.time[longest], spans.time[longest] + spans.length[longest]),
    );
}

function showGoroutines() {
  const MAX_ROWS = 200;
  const time = (nanos) => (nanos === 0 ? "–" : duration(nanos));
  const timeIn = (...states) => (thread) => states.reduce((sum, state) => sum + totals.timeIn[state][thread], 0);
  const columns = [
    { name: "Id", value: (thread) => trace.ids[thread], format: String, ascending: true },
    { name: "Name", value: (thread) => trace.names[thread], format: String, ascending: true },
    { name: "Running", value: timeIn(RUNNING, UNPREEMPTED), format: time },
    { name: "Runnable", value: timeIn(RUNNABLE), format: time },
    { name: "Blocked", value: timeIn(BLOCKED, PINNED), format: time },
    { name: "Syscall", value: timeIn(SYSCALL), format: time },
    { name: "Longest wait", value: (thread) => totals.longestWait[thread], format: time },
    { name: "Runs", value: (thread) => totals.runs[thread], format: count },
    { name: "Preempted", value: (thread) => totals.preemptions[thread], format: count },
  ];
  const headers = d3.select("thead tr").selectAll("th").data(columns).join("th");
  const filter = d3.select("#filter");
  let order = { column: columns[2], ascending: false };

  function visit(thread) {
    const rows = spansOf(thread);
    timeline.visit(thread, spans.time[rows[0]], spans.time[rows.at(-1)] + spans.length[rows.at(-1)]);
  }

  function highlight() {
    d3.selectAll("tbody tr").classed("selected", (thread) => thread === timeline.selected());
  }

  function render() {
    const wanted = filter.property("value").trim().toLowerCase();
    const matches = goroutines.filter((thread) => !wanted || label(thread).toLowerCase().includes(wanted));
    const keys = trace.ids.map((id, thread) => order.column.value(thread));
    const compare = order.ascending ? d3.ascending : d3.descending;
    const shown = matches.sort((a, b) => compare(keys[a], keys[b])).slice(0, MAX_ROWS);
    headers.attr("aria-sort", (column) => (column !== order.column ? null : order.ascending ? "ascending" : "descending"));
    d3.select("#shown").text(shown.length < matches.length ? `The first ${MAX_ROWS} of ${count(matches.length)}.` : "");
    d3.select("tbody")
      .selectAll("tr")
      .data(shown)
      .join("tr")
      .attr("title", label)
      .on("click", (event, thread) => visit(thread))
      .selectAll("td")
      .data((thread) => columns.map((column) => column.format(column.value(thread))))
      .join("td")
      .text((text) => text);
    highlight();
  }

  headers
    .append("button")
    .text((column) => column.name)
    .on("click", (event, column) => {
      order = { column, ascending: column === order.column ? !order.ascending : Boolean(column.ascending) };
      render();
    });
  filter.on("input", render);
  timeline.onSelect(highlight);
  render();
}

showSummary();
showLatency();
showGoroutines();
timeline.start();
