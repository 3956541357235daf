// @ts-nocheck
// The whole graph on a canvas: what its nodes' colours show, and which edges get ink.

import { element, onResize } from "../dom.js";
import { fixed } from "../format.js";
import { edgeOffsets, FALSE_LINK } from "../network/edits.js";
import { Nodes, TRAINING } from "../network/nodes.js";
import { headView } from "../network/trace.js";
import { changeOf } from "../stage/address.js";
import { freshContext } from "./canvas.js";
import { ABSENT, DROPPED, HEARD, NEGATIVE } from "./painter.js";
import { SceneView } from "./scene.js";

const MAX_SELECTED = 6;
const MAX_INKED = 300; // edges; more would be a hairball
const [FAINT_AT, STRONG_AT] = [1.25, 3]; // times a uniform weight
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

// [edges] each: the weights of a subject's layer and head, and whether it keeps the edge.
export function wholeAttention({ neighbourhood: { attention, head }, trace }) {
  const views = Array.from(trace.edges.source, (_, row) => headView(attention, row, head));
  return {
    weights: Float32Array.from(views, ({ weight }) => weight),
    kept: Uint8Array.from(views, ({ isKept }) => isKept),
  };
}

// Every link that top-K keeps, so that one sees the graph come apart. Those between classes stand out.
export function keptInk(digest, attention, { edges, nodes: { labels } }) {
  const isAcross = (e) =>
    Math.min(labels[edges.source[e]], labels[edges.target[e]]) >= 0 &&
    labels[edges.source[e]] !== labels[edges.target[e]];
  const links = attention.kept.map((isKept, e) => (!isKept ? ABSENT : isAcross(e) ? NEGATIVE : HEARD));
  const count = (kind) =>
    links.filter((each, e) => each === kind && edges.source[e] !== edges.target[e]).length.toLocaleString("en-US");
  const legend = [
    { label: `${count(HEARD)} kept within a class`, mark: "thin" },
    { label: `${count(NEGATIVE)} kept between classes`, mark: "across" },
  ];
  return { ...attentionInk(digest, attention, edges), links, legend };
}

export function attentionInk(digest, { weights, kept }, edges) {
  const offsets = edgeOffsets(edges);
  const [tone, kind] = [new Uint8ClampedArray(weights.length), new Uint8Array(weights.length)];
  const { source, target } = edges;
  const scale = 255 / Math.log(STRONG_AT / FAINT_AT);
  for (let e = 0; e < weights.length; e++) {
    const times = weights[e] * (offsets[target[e] + 1] - offsets[target[e]]);
    if (times > FAINT_AT && source[e] !== target[e]) tone[e] = scale * Math.log(times / FAINT_AT);
    kind[e] = kept[e] ? HEARD : DROPPED;
  }
  return inkOf(digest, weights, kind, tone, [{ label: "furthest above a uniform weight", mark: "edge" }]);
}

// The ink of a Map block, from a value for each edge and the names of a positive and a negative one.
export function valuesInk(digest, { values, names }) {
  const kind = Uint8Array.from(values, (value) => (value < 0 ? NEGATIVE : HEARD));
  const legend = names.map((label, n) => ({ label, mark: ["edge", "negative"][n] }));
  const tone = Uint8ClampedArray.from(values, (value) => 255 * (4 * Math.abs(value) - 0.05));
  return inkOf(digest, values, kind, tone, legend);
}

export class GraphMap {
  // `onLink(id)` hears of a drag from the chosen node to another.
  constructor(root, stage, signal, selection, onLink) {
    const pick = ({ node, source = "", extend }) => {
      const others = extend ? selection().filter((other) => other !== node) : [];
      const isRemoved = extend && others.length && selection().includes(node);
      stage.go(changeOf({ node: isRemoved ? others : [node, ...others].slice(0, MAX_SELECTED), source }));
    };
    this.stage = stage;
    root.view = this.scene = new SceneView(root, signal, pick, onLink);
    onResize(this.scene.stage, signal, () => this.scene.draw());
  }

  // Of Python's parts.
  show(parts, ids, { colour, marks, ink }) {
    const [nodes, edges, outcome] = [
      Nodes.of(this.stage.part(parts.graph)),
      this.stage.part(parts.edges),
      this.stage.part(parts.outcome),
    ];
    const look = this.lookOf([parts.graph, parts.outcome, colour, marks].join(), () =>
      nodeLook(nodes, outcome, colour, this.stage.part(marks)),
    );
    this.draw(nodes, edges, parts.graph + parts.edges, ids, look, ink);
  }

  showTrace(trace, ids, { colour, ink }) {
    const { nodes, edges, split, key, isWhole } = trace;
    const look = this.lookOf([key, isWhole, colour].join(), () => {
      const likeliest = isWhole && trace.likeliest(0).length ? nodes.ids.map((_, n) => trace.likeliest(n)[0][0]) : null;
      return nodeLook(nodes, likeliest && { split, width: 1, likeliest }, colour);
    });
    this.draw(nodes, edges, key, ids, look, ink);
  }

  // Nodes alone, in the shades of a palette.
  showShades(nodes, node, { cosines, digest, ...look }) {
    const none = { source: [], target: [], added: [], isComplete: new Uint8Array(nodes.ids.length).fill(1) };
    const facts = [
      { label: "Class", text: (n) => nodes.className(n) },
      { label: "Cosine", text: (n) => fixed(cosines[n], 2) },
    ];
    this.draw(nodes, none, nodes.key, [nodes.ids[node]], {
      ...look,
      facts,
      legend: [],
      nodesDigest: digest,
      isBold: true,
    });
  }

  lookOf(nodesDigest, make) {
    if (nodesDigest !== this.look?.nodesDigest) this.look = { nodesDigest, ...make() };
    return this.look;
  }

  draw(nodes, edges, digest, ids, look, ink) {
    const { ids: all, xy, key, total, noun, title } = (this.nodes = nodes);
    if (!xy) return;
    const outline = {
      ...edges,
      ids: all,
      xy,
      key,
      offsets: edgeOffsets(edges),
      digest,
      name: (n) => nodes.label(n),
      label: `Map of ${title}`,
      radius: Math.min((look.isBold ? 0.8 : 0.5) / Math.sqrt(all.length), 0.06),
      sample:
        all.length < total || edges.isComplete.includes(0)
          ? `${all.length.toLocaleString("en-US")} of ${total.toLocaleString("en-US")} ${noun}s${edges.source.length ? ", and only nearby edges" : ""}`
          : "",
    };
    const legend = [...look.legend, ...(ink?.legend ?? [])];
    if (edges.added.includes(FALSE_LINK)) legend.push({ label: "false link", mark: "added" });
    const selected = ids.map((id) => nodes.places.get(id)).filter((n) => n !== undefined);
    const paint = { ...look, ...ink, legend, digest: look.nodesDigest + ink?.digest };
    this.scene.update(
      outline,
      paint,
      selected.map((place) => ({ place, x: xy[2 * place], y: xy[2 * place + 1] })),
    );
  }

  // Where a node lies on the map, measured from the corner of another element.
  pointOf(id, frame) {
    const [painter, n] = [this.scene.painter, this.nodes?.places.get(id)];
    if (!painter || n === undefined) return undefined;
    const [own, other] = [this.scene.stage.getBoundingClientRect(), frame.getBoundingClientRect()];
    return { x: painter.x[n] + own.left - other.left, y: painter.y[n] + own.top - other.top };
  }
}

// The whole graph in a corner, with a ring where the picture is.
export class Inset {
  constructor(root, signal) {
    this.root = root;
    [this.canvas, this.ring] = [element("canvas", this.root), element("i", this.root)];
    onResize(root, signal, () => this.draw());
  }

  show(nodes, node) {
    const isNew = nodes.key !== this.nodes?.key;
    this.nodes = nodes;
    if (isNew) this.draw();
    Object.assign(this.ring.style, {
      left: `${50 + 47 * nodes.xy[2 * node]}%`,
      top: `${50 - 47 * nodes.xy[2 * node + 1]}%`,
    });
  }

  draw() {
    if (!this.nodes || !this.canvas.offsetWidth) return;
    const { xy, ids } = this.nodes;
    const context = freshContext(this.canvas);
    const size = Math.min(Math.max(context.width / Math.sqrt(ids.length) / 1.5, 1), 5);
    for (let n = 0; n < ids.length; n += Math.ceil(ids.length / 3000)) {
      context.fillStyle = this.nodes.colour(n);
      context.fillRect(
        context.width * (0.5 + 0.47 * xy[2 * n]) - size / 2,
        context.height * (0.5 - 0.47 * xy[2 * n + 1]) - size / 2,
        size,
        size,
      );
    }
  }
}

function nodeLook(nodes, outcome, colouring, marks) {
  const names = [...nodes.classes, "unlabelled"];
  const labels = Int32Array.from(nodes.labels, (label) => (label < 0 ? nodes.classes.length : label));
  const look = {
    colour: labels,
    palette: nodes.palette,
    facts: [{ label: "True class", text: (n) => names[labels[n]] }],
  };
  let keys = names;
  if (outcome?.width) {
    const predicted = labels.map((_, n) => outcome.likeliest[n * outcome.width]);
    look.facts.push(
      { label: "Predicted", text: (n) => names[predicted[n]] },
      { label: "Split", text: (n) => ["none", "train", "val", "test"][outcome.split[n] ?? 0] },
    );
    look.square = outcome.split.map((part) => part === TRAINING);
    if (colouring === "prediction") look.colour = predicted;
    if (colouring === "error") {
      const colour = labels.map((label, n) => (nodes.labels[n] < 0 ? 2 : label !== predicted[n]));
      Object.assign(look, {
        colour,
        palette: ["#a9c6dd", "#d55e00", "#9aa0aa"],
        large: colour.map((each) => each === 1),
      });
      keys = ["right", "wrong", "unlabelled"];
    }
  }
  if (marks) {
    const { group } = marks;
    Object.assign(look, {
      colour: group,
      palette: MARKS,
      large: group.map((each) => each > 0),
      square: group.map((each) => each === 2),
    });
    keys = ["the rest", ...marks.names];
  }
  const used = new Set(look.colour);
  look.legend = keys
    .map((label, n) => ({ label, colour: look.palette[n], mark: marks && n === 2 ? "square" : undefined }))
    .filter((_, n) => used.has(n));
  if (!marks && look.square?.includes(1)) look.legend.push({ label: `training ${nodes.noun}`, mark: "square" });
  return look;
}
