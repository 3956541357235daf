// The whole graph on a canvas: what its nodes' colours show, and which edges get ink.
/* global element, VIEWS, View, SceneView, Nodes, edgeOffsets, changeOf, HEARD, DROPPED, NEGATIVE */
/* exported GraphMap, attentionInk */

const MAX_SELECTED = 6;
const MAX_INKED = 300; // edges; more would be a hairball
const [FAINT_AT, STRONG_AT] = [1.25, 3]; // times an equal share
const MARKS = ["#8b93a355", "#8b5cf6", "#0d9488"];

// `tone` is from 1 to 255 where an edge stands out, and 0 where it does not.
function inkOf(digest, value, kind, tone, legend) {
  const tally = new Int32Array(256);
  for (let e = 0; e < tone.length; e++) tally[tone[e]]++;
  let [least, count] = [255, tally[255]];
  while (least > 1 && count + tally[least - 1] <= MAX_INKED) count += tally[--least];
  const strong = [];
  const stride = Math.ceil(count / MAX_INKED); // above 1 only where too many are at the top of the scale
  for (let e = 0, seen = 0; e < tone.length; e++) if (tone[e] >= least && seen++ % stride === 0) strong.push(e);
  return { digest, value, kind, tone, strong, legend };
}

function attentionInk(digest, { weights, kept }, edges) {
  const offsets = edgeOffsets(edges);
  const [tone, kind] = [new Uint8ClampedArray(weights.length), new Uint8Array(weights.length)];
  const { source, target } = edges;
  const scale = 255 / Math.log(STRONG_AT / FAINT_AT);
  for (let e = 0; e < weights.length; e++) {
    const times = weights[e] * (offsets[target[e] + 1] - offsets[target[e]]);
    if (times > FAINT_AT && source[e] !== target[e]) tone[e] = scale * Math.log(times / FAINT_AT);
    kind[e] = kept[e] ? HEARD : DROPPED;
  }
  return inkOf(digest, weights, kind, tone, [{ label: "furthest above an equal share", mark: "edge" }]);
}

class GraphMap {
  constructor(parent, view, selection) {
    const pick = ({ node, source = "", extend }) => {
      const others = extend ? selection().filter((other) => other !== node) : [];
      const isRemoved = extend && others.length && selection().includes(node);
      view.stage.go(changeOf({ node: isRemoved ? others : [node, ...others].slice(0, MAX_SELECTED), source }));
    };
    this.stage = view.stage;
    this.root = element("div", parent, { className: "scene" });
    this.root.view = this.scene = new SceneView(this.root, view.lifetime.signal, pick);
    this.root.querySelector(".tools").classList.add("unsaved");
    const sizes = new ResizeObserver(() => this.scene.draw());
    sizes.observe(this.scene.stage);
    view.lifetime.signal.addEventListener("abort", () => sizes.disconnect());
  }

  show(parts, ids, { colour = "class", marks, ink }) {
    const nodes = Nodes.of(this.stage.part(parts.graph));
    if (!nodes.xy) return;
    const nodesDigest = [parts.graph, parts.outcome, colour, marks].join();
    if (nodesDigest !== this.look?.nodesDigest) {
      this.look = { nodesDigest, ...nodeLook(nodes, this.stage.part(parts.outcome), colour, this.stage.part(marks)) };
    }
    const edges = this.stage.part(parts.edges);
    const { ids: all, xy, key, total, noun, title } = nodes;
    const outline = {
      ...edges, ids: all, xy, key, offsets: edgeOffsets(edges), digest: parts.graph + parts.edges,
      name: (n) => nodes.label(n), label: `Map of ${title}`, radius: Math.min(0.5 / Math.sqrt(all.length), 0.06),
      sample: edges.isComplete.includes(0) ? `${all.length.toLocaleString("en-US")} of ${total.toLocaleString("en-US")} ${noun}s, and only nearby edges` : "",
    };
    const legend = [...this.look.legend, ...(ink?.legend ?? [])];
    if (edges.added.includes(1)) legend.push({ label: "false link", mark: "added" });
    const selected = ids.map((id) => nodes.places.get(id)).filter((n) => n !== undefined);
    const paint = { ...this.look, ...ink, legend, digest: nodesDigest + ink?.digest };
    this.scene.update(outline, paint, selected.map((place) => ({ place, x: xy[2 * place], y: xy[2 * place + 1] })));
  }
}

function nodeLook(nodes, outcome, colouring, marks) {
  const names = [...nodes.classes, "unlabelled"];
  const labels = Int32Array.from(nodes.labels, (label) => (label < 0 ? nodes.classes.length : label));
  const look = { colour: labels, palette: nodes.palette, facts: [{ label: "True class", index: labels, names }] };
  let keys = names;
  if (outcome?.width) {
    const predicted = labels.map((_, n) => outcome.likeliest[n * outcome.width]);
    look.facts.push({ label: "Predicted", index: predicted, names }, { label: "Split", index: outcome.split, names: ["none", "train", "val", "test"] });
    look.square = outcome.split.map((part) => part === Nodes.TRAINING);
    if (colouring === "prediction") look.colour = predicted;
    if (colouring === "error") {
      const colour = labels.map((label, n) => (nodes.labels[n] < 0 ? 2 : label !== predicted[n]));
      Object.assign(look, { colour, palette: ["#a9c6dd", "#d55e00", "#9aa0aa"], large: colour.map((each) => each === 1) });
      keys = ["right", "wrong", "unlabelled"];
    }
  }
  if (marks) {
    const { group } = marks;
    Object.assign(look, { colour: group, palette: MARKS, large: group.map((each) => each > 0), square: group.map((each) => each === 2) });
    keys = ["the rest", ...marks.names];
  }
  const used = new Set(look.colour);
  look.legend = keys.map((label, n) => ({ label, colour: look.palette[n], mark: marks && n === 2 ? "square" : undefined })).filter((_, n) => used.has(n));
  if (!marks && look.square?.includes(1)) look.legend.push({ label: `training ${nodes.noun}`, mark: "square" });
  return look;
}

VIEWS.Map = class extends View {
  start() {
    this.map = new GraphMap(this.root, this, () => this.stage.nodes(this.block.nodes));
  }

  follow() {
    const { parts, nodes, colour, marks, ink } = this.block;
    const part = this.stage.part(ink);
    if (part) part.ink ??= this.ink(ink, part);
    this.map.show(parts, this.stage.nodes(nodes), { colour: this.stage.value("colour") ?? colour, marks, ink: part?.ink });
  }

  ink(name, { values, names }) {
    const kind = Uint8Array.from(values, (value) => (value < 0 ? NEGATIVE : HEARD));
    const legend = names.map((label, n) => ({ label, mark: ["edge", "negative"][n] }));
    const tone = Uint8ClampedArray.from(values, (value) => 255 * (4 * Math.abs(value) - 0.05));
    return inkOf(name, values, kind, tone, legend);
  }
};
