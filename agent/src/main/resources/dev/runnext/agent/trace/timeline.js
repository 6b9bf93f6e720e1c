// Stacks the lanes on one canvas, and handles zooming, pointing and the selected goroutine.

const timeline = (() => {
  const GUTTER = 150;
  const GAP = 3;
  const POINTER_SLACK = 3;
  const NARROWEST_VIEW = 1000;

  const canvas = d3.select("#lanes");
  const context = canvas.node().getContext("2d");
  const whole = d3.scaleLinear().domain([0, trace.duration]);
  const zoom = d3.zoom().scaleExtent([1, Math.max(1, trace.duration / NARROWEST_VIEW)]);
  const listeners = d3.dispatch("select");
  let x = whole;
  let selected = null;
  let lanes = [];
  let frame = 0;

  const roomy = trace.processors <= 4;
  const fixedLanes = [
    gcLane(),
    queueLane("global queue", GLOBAL_QUEUE, 34),
    ...d3.range(trace.processors).flatMap((p) => [
      markLane(p),
      processorLane(p, roomy ? 34 : 18, () => selected),
      queueLane("queue", p, roomy ? 18 : 10),
    ]),
  ];

  function layOut() {
    lanes = selected === null ? fixedLanes : [goroutineLane(selected), ...fixedLanes];
    let height = 0;
    for (const lane of lanes) {
      lane.top = height;
      height += lane.height + GAP;
    }
    canvas.style("height", `${height}px`);
    const width = canvas.node().clientWidth;
    // Browsers refuse a canvas much taller than this.
    const density = Math.min(devicePixelRatio, 32000 / height);
    canvas.attr("width", width * density).attr("height", height * density);
    context.scale(density, density);
    const view = x.domain();
    const extent = [[GUTTER, 0], [width, height]];
    whole.range([GUTTER, width]);
    zoom.extent(extent).translateExtent(extent);
    show(...view);
  }

  function show(from, to) {
    const scale = Math.min(trace.duration / (to - from), zoom.scaleExtent()[1]);
    const wanted = d3.zoomIdentity.translate(GUTTER, 0).scale(Math.max(1, scale)).translate(-whole(from), 0);
    canvas.call(zoom.transform, zoom.constrain()(wanted, zoom.extent()(), zoom.translateExtent()));
  }

  function drawAxis() {
    const [from, to] = x.domain();
    const ticks = (x.range()[1] - GUTTER) / 130;
    const [unit, name] = d3.tickStep(from, to, ticks) >= 1e8 ? [1e9, "s"] : [1e6, "ms"];
    const scale = x.copy().domain([from / unit, to / unit]);
    const format = scale.tickFormat(ticks, ",f");
    d3.select("#axis")
      .selectAll("g.ticks")
      .data([0])
      .join("g")
      .attr("class", "ticks")
      .attr("transform", "translate(0,21)")
      .call(d3.axisTop(scale).ticks(ticks).tickFormat((value) => `${format(value)} ${name}`));
  }

  function drawLane(lane, width) {
    context.save();
    context.translate(0, lane.top);
    context.textBaseline = "middle";
    context.font = `${lane.minor ? "" : "600 "}11px system-ui, sans-serif`;
    context.fillStyle = lane.minor ? "#5d6b7b" : "#1d2733";
    context.fillText(abridge(lane.name, 26), 0, lane.height / 2, GUTTER - 8);
    context.beginPath();
    context.rect(GUTTER, 0, width - GUTTER, lane.height);
    context.clip();
    context.fillStyle = lane.bare ? "#fff" : "#f5f7fa";
    context.fill();
    context.font = "11px system-ui, sans-serif";
    lane.draw(context, x);
    context.restore();
  }

  function draw() {
    const { scrollTop, clientHeight, clientWidth } = document.getElementById("scroller");
    context.clearRect(0, scrollTop, clientWidth, clientHeight);
    for (const lane of lanes) {
      if (lane.top + lane.height > scrollTop && lane.top < scrollTop + clientHeight) drawLane(lane, clientWidth);
    }
    drawAxis();
  }

  function drawSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  }

  function under(event) {
    const [left, top] = d3.pointer(event);
    const lane = lanes.find((each) => top >= each.top && top < each.top + each.height);
    const time = x.invert(left);
    return left >= GUTTER ? lane?.at(time, x.invert(left + POINTER_SLACK) - time) : null;
  }

  function select(thread) {
    selected = thread;
    layOut();
    listeners.call("select", null, thread);
  }

  /** Selects a goroutine, and brings a stretch of its life into view. */
  function visit(thread, from, to) {
    const margin = Math.max((to - from) / 4, NARROWEST_VIEW);
    select(thread);
    show(from - margin, to + margin);
    document.getElementById("scroller").scrollTop = 0;
  }

  function press(event) {
    const step = 100 / d3.zoomTransform(canvas.node()).k;
    const key = event.key.toLowerCase();
    if (key === "w" || key === "s") canvas.call(zoom.scaleBy, key === "w" ? 1.5 : 1 / 1.5);
    if (key === "a" || key === "d") canvas.call(zoom.translateBy, key === "a" ? step : -step, 0);
    if (key === "escape") select(null);
  }

  // Over the names, the wheel scrolls the lanes.
  zoom.filter((event) => !event.button && (event.type !== "wheel" || d3.pointer(event)[0] >= GUTTER));
  zoom.on("zoom", ({ transform }) => {
    x = transform.rescaleX(whole);
    drawSoon();
  });
  canvas
    .call(zoom)
    .on("mousemove", (event) => showTip(event, under(event)?.text))
    .on("mouseleave", showTip)
    .on("click", (event) => select(under(event)?.thread ?? null))
    .on("keydown", press);
  d3.select("#scroller").on("scroll", drawSoon);
  d3.select("#reset").on("click", () => {
    select(null);
    show(0, trace.duration);
  });
  addEventListener("resize", layOut);

  function start() {
    layOut();
    draw();
  }

  return { start, draw, show, visit, selected: () => selected, onSelect: (listener) => listeners.on("select", listener) };
})();

/** With no text, hides the tip. */
function showTip(event, text) {
  const tip = d3.select("#tip").property("hidden", !text).text(text);
  const left = Math.min(event.clientX + 14, innerWidth - tip.node().offsetWidth - 20);
  tip.style("left", `${left}px`).style("top", `${event.clientY + 16}px`);
}
