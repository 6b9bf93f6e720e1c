// The kinds of lane. Each has a height, draw(context, x) with its top at 0, and at(time, slack),
// which tells what is under the pointer. Spans and marks are found by bisection, pixel by pixel,
// so that a frame's cost follows the width of the window and not the size of the trace.

const STATE_COLOURS = ["#2f9e62", "#f0a92e", "#cfd7e0", "#8a5cd6", "#b0689a", "#d9480f", "#6b7f95"];
const THREAD_COLOURS = ["#3b76c4", "#2a9189", "#6672d0", "#4b9451", "#2589b5", "#8a6bbd", "#52779b", "#7f8c35"];
const MARK_STYLES = [
  { name: "preemption", glyph: "▼", colour: "#d6336c" },
  { name: "handoff", glyph: "◆", colour: "#8a5cd6" },
  { name: "steal", glyph: "●", colour: "#e8890c" },
];
const GC_COLOUR = "#e5484d";
const QUEUE_COLOUR = "#f0b44c";
const FAINT_COLOUR = "#c3cedb";

/** For rows that do not overlap. The style gives a row's colour, text, description and thread. */
function spanLane(name, height, table, rows, style) {
  const starts = Float64Array.from(rows, (row) => table.time[row]);
  const ends = Float64Array.from(rows, (row) => table.time[row] + table.length[row]);
  const filled = d3.cumsum(rows, (row) => (style.counts?.(row) ?? true ? table.length[row] : 0));

  function filledBefore(time) {
    const i = d3.bisectRight(starts, time) - 1;
    if (i < 0) return 0;
    return Math.max(filled[i - 1] ?? 0, filled[i] - Math.max(0, ends[i] - time));
  }

  function drawSpan(context, row, left, right) {
    context.fillStyle = style.colour(row);
    context.fillRect(left, 0, Math.max(1, right - left - (right - left > 4 ? 0.5 : 0)), height);
    const letters = Math.floor((right - left - 8) / 6.6);
    if (letters >= 4) {
      context.fillStyle = d3.lab(style.colour(row)).l > 66 ? "#1d2733" : "#fff";
      context.fillText(abridge(style.text(row), letters), left + 4, height / 2, right - left - 8);
    }
  }

  /** A pixel that several spans share is a bar as tall as the part of it that they fill. */
  function drawCrowd(context, row, pixel, from, to) {
    const share = (filledBefore(to) - filledBefore(from)) / (to - from);
    const tall = Math.max(2, share * height);
    context.fillStyle = style.crowdColour(row);
    context.fillRect(pixel, height - tall, 1, tall);
  }

  function draw(context, x) {
    const [from, to] = x.domain();
    for (let i = d3.bisectRight(ends, from); i < rows.length && starts[i] < to; ) {
      const left = x(Math.max(starts[i], from));
      const right = x(Math.min(ends[i], to));
      const pixel = Math.floor(left);
      const pixelEnd = x.invert(pixel + 1);
      if (right - left >= 1 || !(starts[i + 1] < pixelEnd)) {
        drawSpan(context, rows[i++], left, right);
      } else {
        drawCrowd(context, rows[i], pixel, x.invert(pixel), pixelEnd);
        // The last span that starts here may reach far beyond.
        const last = d3.bisectLeft(starts, pixelEnd) - 1;
        i = x(ends[last]) - x(starts[last]) >= 1 ? Math.max(last, i + 1) : last + 1;
      }
    }
  }

  function at(time, slack) {
    const exact = d3.bisectRight(ends, time);
    const i = starts[exact] <= time ? exact : d3.bisectRight(ends, time - slack);
    return starts[i] <= time + slack ? { text: style.describe(rows[i]), thread: style.thread?.(rows[i]) } : null;
  }

  return { name, height, draw, at };
}

function processorLane(p, height, selected) {
  const threadColour = (row) => THREAD_COLOURS[spans.thread[row] % THREAD_COLOURS.length];
  return spanLane(`P${p}`, height, spans, runsOn(p), {
    colour: (row) => (selected() === null || selected() === spans.thread[row] ? threadColour(row) : FAINT_COLOUR),
    crowdColour: () => (selected() === null ? "#5b88bf" : FAINT_COLOUR),
    text: (row) => label(spans.thread[row]),
    describe: describeSpan,
    thread: (row) => spans.thread[row],
  });
}

/** A click on a runnable span follows whoever woke the goroutine. */
function goroutineLane(thread) {
  const waker = (row) => (spans.state[row] === RUNNABLE ? spans.detail[row] : -1);
  return spanLane(label(thread), 24, spans, spansOf(thread), {
    colour: (row) => STATE_COLOURS[spans.state[row]],
    counts: (row) => spans.state[row] === RUNNING,
    crowdColour: () => STATE_COLOURS[RUNNING],
    text: (row) => trace.states[spans.state[row]],
    describe: describeSpan,
    thread: (row) => (totals.spans[waker(row)] > 0 ? waker(row) : thread),
  });
}

function gcLane() {
  return spanLane("GC pauses", 14, pauses, d3.range(pauses.time.length), {
    colour: () => GC_COLOUR,
    crowdColour: () => GC_COLOUR,
    text: (row) => duration(pauses.length[row]),
    describe: (row) => `GC pause of about ${duration(pauses.length[row])}`,
  });
}

function markLane(p) {
  const GLYPH_WIDTH = 9;
  // Steals are drawn first: they are the commonest, and would hide the others.
  const kinds = [STEAL, PREEMPTION, HANDOFF].map((kind) => {
    const rows = marksOn(`${p} ${kind}`);
    return { ...MARK_STYLES[kind], rows, times: Float64Array.from(rows, (row) => marks.time[row]) };
  });

  function draw(context, x) {
    const [from, to] = x.domain();
    context.textAlign = "center";
    context.font = "9px system-ui, sans-serif";
    for (const { glyph, colour, times } of kinds) {
      context.fillStyle = colour;
      for (let i = d3.bisectLeft(times, from); times[i] <= to; ) {
        context.fillText(glyph, x(times[i]), 7);
        i = d3.bisectRight(times, x.invert(x(times[i]) + GLYPH_WIDTH), i + 1);
      }
    }
  }

  function at(time, slack) {
    const near = kinds.flatMap(({ rows, times }) => {
      const i = d3.bisectCenter(times, time);
      return Math.abs(times[i] - time) <= 2 * slack ? [describeMark(rows[i])] : [];
    });
    return near.length > 0 ? { text: near.join("\n") } : null;
  }

  return { name: "", height: 12, bare: true, draw, at };
}

function queueLane(name, queue, height) {
  const rows = samplesOf(queue);
  const times = Float64Array.from(rows, (row) => queues.time[row]);
  const lengths = Int32Array.from(rows, (row) => queues.queued[row]);
  const peak = d3.max(lengths) ?? 0;

  function draw(context, x) {
    const [left, right] = x.range();
    let next = d3.bisectRight(times, x.invert(left));
    context.fillStyle = QUEUE_COLOUR;
    for (let pixel = left; pixel < right; pixel++) {
      let longest = lengths[next - 1] ?? 0;
      for (const end = x.invert(pixel + 1); times[next] < end; next++) longest = Math.max(longest, lengths[next]);
      const tall = longest === 0 ? 0 : Math.max(1, (longest / peak) * height);
      context.fillRect(pixel, height - tall, 1, tall);
    }
  }

  const at = (time) => ({ text: `${count(lengths[d3.bisectRight(times, time) - 1] ?? 0)} waiting to run` });
  return { name: `${name}, 0–${count(peak)}`, height, minor: true, draw, at };
}
