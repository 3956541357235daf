// One node's neighbourhood: a row for each edge, with its bar, and a stream as wide as its weight.
/* global element, dot, fixed, counted, changeOf, edgeOffsets */
/* exported Neighbourhood, barScale, writeBar, writeFan */

const STREAM = 36; // per cent of the picture's height that a weight of 1 takes
const SECOND_HOP = 14; // nodes in a row
const STILL_UP_TO = 13; // edges

// The edges into one node, under one layer, head and K.
class Neighbourhood {
  constructor(nodes, edges, node, attention) {
    Object.assign(this, { nodes, edges, node, attention });
    const { weights, kept, present, scoreOf } = attention;
    const offsets = edgeOffsets(edges);
    const rows = Array.from({ length: offsets[node + 1] - offsets[node] }, (_, place) => offsets[node] + place);
    this.all = rows.filter((row) => !present || present[row]).map((row) => {
      const [source, score] = [edges.source[row], scoreOf?.(row) ?? 0];
      return { row, source, score, weight: weights[row], isKept: !kept || kept[row] > 0, isLoop: source === node, isAdded: edges.added[row] > 0 };
    }).sort((a, b) => b.weight - a.weight || b.isKept - a.isKept || b.score - a.score);
    this.kept = this.all.filter((edge) => edge.isKept);
    this.uniform = 1 / this.all.length;
  }

  // The named edge, or else the strongest from another node.
  chosen(id) {
    return this.all.find((edge) => this.nodes.ids[edge.source] === id) ?? this.all.find((edge) => !edge.isLoop) ?? this.all[0];
  }

  // The strongest, and the chosen one. A few keep an order that no layer, head, K or model changes.
  // Which of a hub's are shown changes anyway, so those go by weight.
  shown(most, chosen) {
    const { labels } = this.nodes;
    const few = this.all.length <= most + 1 ? this.all : this.all.filter((edge, n) => n < most || edge === chosen);
    if (few !== this.all || few.length > STILL_UP_TO) return few;
    const isOther = (edge) => labels[edge.source] !== labels[this.node];
    return few.toSorted((a, b) => b.isLoop - a.isLoop || isOther(a) - isOther(b) || labels[a.source] - labels[b.source] || a.source - b.source);
  }
}

// As panels.bar_scale has it.
function barScale(edges, largest) {
  let top = 1;
  while (top / 2 >= Math.max(largest, 2 / Math.max(edges, 1))) top /= 2;
  return top;
}

function writeBar(parent, weight, top, uniform) {
  const track = element("span", parent, { className: "track" });
  element("i", track, { className: "bar" }).style.width = `${Math.min((100 * weight) / top, 100)}%`;
  element("i", track, { className: "tick" }).style.left = `${(100 * uniform) / top}%`;
}

function writeFan(parent, hood, { chosen, most, hops, caption, showsScores }) {
  const { nodes, all, node } = hood;
  const shown = hood.shown(most, chosen);
  const rest = all.filter((edge) => !shown.includes(edge));
  const top = barScale(all.length, all[0]?.weight ?? 0);
  const heading = element("p", parent, { className: "fan-heading" });
  element("span", heading, { className: "drawn", textContent: caption });
  if (!all.length) return;
  const key = element("span", heading, { className: "faint" });
  element("i", key, { className: "tick" });
  key.append(` equal share ${fixed(hood.uniform)}${top < 1 ? `; bars end at ${fixed(top)}` : ""}`);

  const fan = element("div", element("div", parent, { className: "fan-frame" }), { className: "fan" });
  const rows = element("div", fan, { className: "rows" });
  fan.style.setProperty("--rows", shown.length + Math.sign(rest.length));
  fan.classList.toggle("crowded", shown.length > 8);
  for (const edge of shown) {
    const { source, weight, isKept, isLoop, isAdded } = edge;
    const row = element("div", rows, { className: "edge" });
    row.classList.toggle("dropped", !isKept);
    row.classList.toggle("chosen", edge === chosen);
    row.classList.toggle("strongest", edge === all[0] && all.length > 1 && weight > 1.1 * hood.uniform);
    row.dataset.id = nodes.ids[source];
    row.dataset.go = changeOf({ source: nodes.ids[source] });
    if (hops === 2) writeSecondHop(row, hood, source);
    const name = element("button", row, { className: "source", title: `${nodes.label(source)} (${nodes.className(source)})` });
    if (isAdded) element("small", name, { className: "added", textContent: "✕ false " });
    name.append(isLoop ? "Itself" : nodes.label(source));
    if (showsScores) element("span", row, { className: "score faint", textContent: fixed(edge.score, 2), title: "Its score" });
    element("span", row, { className: "weight", textContent: isKept ? fixed(weight) : "dropped" });
    writeBar(row, weight, top, hood.uniform);
    const visit = element("button", row, { className: "visit", ariaLabel: `Go to ${nodes.label(source)}`, title: `Go to this ${nodes.noun}` });
    visit.dataset.go = changeOf({ node: nodes.ids[source], source: "" });
    dot(visit, nodes.colour(source));
  }
  const streams = [...shown];
  if (rest.length) {
    const weight = rest.reduce((sum, edge) => sum + edge.weight, 0);
    const isKept = rest.some((edge) => edge.isKept);
    const row = element("div", rows, { className: "edge rest" });
    row.dataset.go = "all=true";
    element("button", row, { className: "source", textContent: `${counted(rest.length, "more edge")}${isKept ? ", together" : ""}`, title: "Show them" });
    element("span", row, { className: "weight", textContent: isKept ? fixed(weight) : "dropped" });
    streams.push({ weight, isKept, isRest: true });
  }
  writeStreams(element("div", fan, { className: "streams" }), streams, chosen, nodes.colour(node));
}

// The streams stack up at the listener, so one sees that they add up to the whole.
function writeStreams(parent, streams, chosen, colour) {
  const rowHeight = 100 / streams.length;
  const whole = streams.reduce((sum, { weight }) => sum + weight, 0);
  const unit = STREAM / Math.max(whole, 1);
  let to = 50 - (unit * whole) / 2;
  const paths = streams.map((stream, n) => {
    const [from, width] = [(n + 0.5) * rowHeight, unit * stream.weight];
    if (!stream.isKept) return `<path class="cut" d="M0 ${from} h18"/>`;
    const half = Math.min(width, 0.8 * rowHeight) / 2;
    const [above, below] = [to, (to += width)];
    const kind = stream === chosen ? "chosen" : stream.isRest ? "rest" : "";
    return `<path class="${kind}" d="M0 ${from - half} C55 ${from - half} 45 ${above} 100 ${above} V${below} C45 ${below} 55 ${from + half} 0 ${from + half}z"/>`;
  });
  parent.innerHTML = `<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">${paths.join("")}</svg>`;
  const listener = element("div", parent, { className: "listener", textContent: "›" });
  Object.assign(listener.style, { background: colour, height: `${STREAM + 4}%` });
}

// Whom a neighbour listens to in its turn: a segment each, as wide as its weight.
function writeSecondHop(row, hood, source) {
  const { nodes, edges, attention } = hood;
  const strip = element("span", row, { className: "second-hop" });
  if (source === hood.node || !edges.isComplete[source]) return;
  const further = new Neighbourhood(nodes, edges, source, attention);
  for (const edge of further.shown(SECOND_HOP).filter((each) => each.isKept)) {
    const segment = element("button", strip, { title: `${nodes.label(edge.source)}: ${fixed(edge.weight)}`, tabIndex: -1 });
    Object.assign(segment.style, { background: nodes.colour(edge.source), width: `${100 * edge.weight}%` });
    segment.dataset.go = changeOf({ node: nodes.ids[source], source: nodes.ids[edge.source] });
  }
}
