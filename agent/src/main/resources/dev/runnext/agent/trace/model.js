// The trace's tables, as Timeline.java describes them, and what the views derive from them.
// A thread is an index into trace.ids and trace.names. Names reach the page only as text.

const trace = JSON.parse(document.getElementById("data").textContent);
document.getElementById("data").remove();
const { spans, marks, queues, pauses } = trace;
for (const table of [spans, marks, queues, pauses]) {
  table.time = d3.cumsum(table.time);
}

const [RUNNING, RUNNABLE, BLOCKED, SYSCALL, PINNED, UNPREEMPTED] = trace.states.keys();
const [PREEMPTION, HANDOFF, STEAL] = [0, 1, 2];
const GLOBAL_QUEUE = -1;

const count = d3.format(",");

function duration(nanos) {
  const [unit, name] = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"]].find(([size]) => nanos >= size) ?? [1, "ns"];
  return `${d3.format(".3~r")(nanos / unit)} ${name}`;
}

const abridge = (text, letters) => (text.length <= letters ? text : `${text.slice(0, letters - 1)}…`);

/** The indices of a table's rows for each key. */
function rowsBy(table, key) {
  const groups = new d3.InternMap();
  for (let row = 0; row < table.time.length; row++) {
    const group = key(row);
    if (!groups.has(group)) groups.set(group, []);
    groups.get(group).push(row);
  }
  return (group) => groups.get(group) ?? [];
}

const runsOn = rowsBy(spans, (row) => (spans.state[row] === RUNNING ? spans.detail[row] : null));
const marksOn = rowsBy(marks, (row) => `${marks.processor[row]} ${marks.kind[row]}`);
const samplesOf = rowsBy(queues, (row) => queues.processor[row]);

const perThread = () => new Float64Array(trace.ids.length);
const totals = {
  timeIn: trace.states.map(perThread),
  spans: perThread(),
  runs: perThread(),
  preemptions: perThread(),
  longestWait: perThread(),
};

/** For each span, the same goroutine's one before it, or -1. */
const spanBefore = new Int32Array(spans.time.length);
const lastSpan = new Int32Array(trace.ids.length).fill(-1);

/** The runnable spans that ended in a run. */
const waits = [];

spans.thread.forEach((thread, row) => {
  const before = (spanBefore[row] = lastSpan[thread]);
  const state = spans.state[row];
  lastSpan[thread] = row;
  totals.spans[thread]++;
  totals.timeIn[state][thread] += spans.length[row];
  if (state === RUNNABLE) {
    totals.longestWait[thread] = Math.max(totals.longestWait[thread], spans.length[row]);
  } else if (state === RUNNING) {
    totals.runs[thread]++;
    if (spans.state[before] === RUNNABLE) waits.push(before);
  }
});
marks.kind.forEach((kind, row) => {
  if (kind === PREEMPTION) totals.preemptions[marks.subject[row]]++;
});

const goroutines = d3.range(trace.ids.length).filter((thread) => totals.spans[thread] > 0);

function spansOf(thread) {
  const rows = [];
  for (let row = lastSpan[thread]; row >= 0; row = spanBefore[row]) rows.push(row);
  return rows.reverse();
}

function label(thread) {
  return `${totals.spans[thread] > 0 ? "G" : "thread "}${trace.ids[thread]} ${trace.names[thread]}`.trim();
}

function cause(runnableSpan) {
  const detail = spans.detail[runnableSpan];
  return detail < 0 ? trace.causes[~detail] : `woken by ${label(detail)}`;
}

function describeSpan(row) {
  const state = spans.state[row];
  const lines = [label(spans.thread[row]), `${trace.states[state]} for ${duration(spans.length[row])}`];
  const before = spanBefore[row];
  if (state === RUNNABLE) lines.push(cause(row));
  if (state === RUNNING) lines[1] += ` on P${spans.detail[row]}`;
  if (state === RUNNING && spans.state[before] === RUNNABLE) {
    lines.push(`${cause(before)}, then waited ${duration(spans.length[before])}`);
  }
  return lines.join("\n");
}

function describeMark(row) {
  const subject = marks.subject[row];
  switch (marks.kind[row]) {
    case PREEMPTION:
      return `Preempted ${label(subject)}`;
    case HANDOFF:
      return `Handoff: ${label(subject)} is ${trace.states[marks.detail[row]]}`;
    default:
      return `Stole ${count(marks.detail[row])} from P${subject}`;
  }
}
