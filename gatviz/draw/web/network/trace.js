// @ts-nocheck
// A run as a view reads it, whoever computed it: the page's own pass, or Python.
// Each has `nodes`, `edges`, `droppedHeads`, `attention(layer, node)`, `likeliest(node)` and `complete()`.

import { counted } from "../format.js";
import { ADDED, edgeOffsets, Edits } from "./edits.js";
import { Nodes, VALIDATION } from "./nodes.js";
import { attend, Network, Pass } from "./pass.js";

const PASSES_KEPT = 4;

// One edge's numbers in one head, counted from 1, or in their mean.
export function headView({ heads, scores, weights, kept }, row, head) {
  const [from, to] = head === "mean" ? [row * heads, (row + 1) * heads] : [row * heads + head - 1, row * heads + head];
  const view = { weight: 0, score: scores ? 0 : NaN, isKept: false };
  for (let at = from; at < to; at++) {
    view.weight += weights[at] / (to - from);
    view.isKept ||= kept[at] > 0;
    if (scores) view.score += scores[at] / (to - from);
  }
  return view;
}

class Trace {
  // The classes of a node, likeliest first, as [label, probability]. Empty if they are not known.
  likeliest() {
    return [];
  }

  // [1 + H] the root path's share of a node's output, if there is one: in all heads, then in each.
  rootShares(layer, node) {
    const { rootShares, heads } = this.attention(layer, node);
    return rootShares?.subarray(node * (heads + 1), (node + 1) * (heads + 1));
  }

  // After this generator, `attention` is quick for every node.
  *complete() {}

  // Of the validation nodes. It yields now and then.
  *accuracy() {
    let [right, count] = [0, 0];
    for (let node = 0; node < this.split.length; node++) {
      if (this.split[node] !== VALIDATION) continue;
      right += this.likeliest(node)[0]?.[0] === this.nodes.labels[node];
      if (count++ % 16 === 0) yield;
    }
    return right / count;
  }
}

class PageTrace extends Trace {
  constructor(runner, edits, k) {
    super();
    const { network, edges, outcome, facts } = runner;
    const nodes = edits.paper && facts.canWrite ? runner.nodes.withPaper(edits) : runner.nodes;
    const droppedHeads = edits.droppedHeads(facts.edited.dropped_heads);
    const rows = edits.rows(network, nodes);
    Object.assign(this, {
      network,
      nodes,
      edits,
      droppedHeads,
      k,
      split: outcome.split,
      edges: edits.edges(edges, nodes, network),
      isWhole: false,
    });
    this.pass = new Pass(network, this.edges, { k, rows, droppedHeads });
  }

  // Whether a node can be asked for at once.
  get isReady() {
    return this.network.isLazy || this.isWhole;
  }

  *complete() {
    yield* this.pass.complete();
    this.isWhole = true;
  }

  attention(layer, node) {
    return this.pass.attention(layer, node);
  }

  rootShares(layer, node) {
    return this.pass.rootShares(layer, node);
  }

  likeliest(node) {
    const logits = this.pass.logits(node);
    const best = Math.max(...logits);
    const exp = Array.from(logits, (logit) => Math.exp(logit - best));
    const total = exp.reduce((sum, value) => sum + value);
    return exp.map((value, label) => [label, value / total]).sort((a, b) => b[1] - a[1]);
  }
}

// From Python's parts. A model that cannot run again has each layer cut to `k` by itself.
class GivenTrace extends Trace {
  constructor(runner, k) {
    super();
    const { nodes, edges, outcome } = runner;
    Object.assign(this, {
      runner,
      nodes,
      edges,
      k,
      droppedHeads: new Set(runner.facts.edited.dropped_heads.map(String)),
      outcome: k === undefined ? outcome : null,
      split: outcome.split,
      isReady: true,
      isWhole: true,
      cut: [],
    });
  }

  attention(number) {
    const layer = this.runner.stage.part(this.runner.parts.layers[number - 1]);
    return this.k === undefined || !layer.scores ? layer : (this.cut[number] ??= this.cutToK(layer, number));
  }

  // As analysis/stale_cut.py has it. A recording's dropped edges stay so, and each node keeps its total.
  cutToK(given, number) {
    const { heads } = given;
    const { wasTrainedHere, renormalize } = this.runner.facts;
    const layer = {
      ...given,
      kept: new Uint8Array(given.kept.length),
      weights: new Float32Array(given.weights.length),
    };
    const { offsets } = this.edges;
    for (let node = 0; node + 1 < offsets.length; node++) {
      for (let head = 0; head < heads; head++) {
        if (this.droppedHeads.has(`${number},${head + 1}`)) continue;
        attend(layer, offsets[node], offsets[node + 1], head, this.k, renormalize);
        if (wasTrainedHere) continue;
        const rows = Array.from(
          { length: offsets[node + 1] - offsets[node] },
          (_, n) => (offsets[node] + n) * heads + head,
        );
        for (const at of rows) layer.kept[at] &= given.kept[at];
        const sum = (some) => some.reduce((total, at) => total + given.weights[at], 0);
        const gain = sum(rows) / (sum(rows.filter((at) => layer.kept[at])) || 1);
        for (const at of rows) layer.weights[at] = layer.kept[at] * given.weights[at] * gain;
      }
    }
    return layer;
  }

  likeliest(node) {
    const { width = 0, likeliest, probabilities } = this.outcome ?? {};
    return Array.from({ length: width }, (_, n) => [likeliest[node * width + n], probabilities[node * width + n]]);
  }
}

// A run's parts and facts, from draw/graphs.py, and its traces under any K and edits.
export class Runner {
  // Undefined until its parts have come. It outlives the view, so the next one starts with its passes.
  static of(stage, { parts, facts }) {
    const names = [parts.graph, parts.edges, parts.outcome, parts.parameters, parts.features].filter(Boolean);
    if (names.map((name) => stage.part(name)).includes(undefined)) return undefined;
    const outcome = stage.part(parts.outcome);
    return Object.assign((outcome.runner ??= new Runner(stage, parts, facts)), { parts, facts });
  }

  constructor(stage, parts, facts) {
    const [graph, edges, outcome] = [parts.graph, parts.edges, parts.outcome].map((name) => stage.part(name));
    edgeOffsets(edges);
    Object.assign(this, { stage, nodes: Nodes.of(graph), edges, outcome, traces: new Map() });
    if (parts.parameters)
      this.network = new Network(facts.network, stage.part(parts.parameters), stage.part(parts.features));
  }

  get ownK() {
    return this.facts.k ?? Infinity;
  }

  // Whether it came with no K or edits of its own, as a saved run may.
  get isAsTrained() {
    return (
      this.facts.k === this.facts.trainedK && !Object.values(this.facts.edited).some((each) => each.length ?? each)
    );
  }

  // As it came, before the address's K and edits. Where Python applies those, there is none.
  get base() {
    return this.network && this.trace(new Edits([]), this.ownK);
  }

  trace(edits, k) {
    if (this.network) return this.kept(`${edits.change} ${k}`, () => new PageTrace(this, edits, k));
    const cutsHere = this.facts.cutsToK && (this.facts.wasTrainedHere ? k !== this.ownK : k < this.ownK);
    return this.kept(String(cutsHere && k), () => new GivenTrace(this, cutsHere ? k : undefined));
  }

  // A trace for a question that is asked once, so that it pushes out none that is on show. It yields now and then.
  *once(edits, k) {
    const trace = new PageTrace(this, edits, k);
    yield* trace.isReady ? [undefined] : trace.complete();
    return trace;
  }

  kept(key, make) {
    const trace = this.traces.get(key) ?? Object.assign(make(), { key: `${this.parts.outcome} ${key}` });
    this.traces.delete(key);
    this.traces.set(key, trace);
    if (this.traces.size > PASSES_KEPT) this.traces.delete(this.traces.keys().next().value);
    return trace;
  }

  // As runs/names.py has it.
  name({ k, edges, nodes, pass, droppedHeads }) {
    const { name, trainedK, edited } = this.facts;
    const traits = [name];
    const nowK = k ?? this.ownK;
    if (this.facts.hasScores && nowK !== (trainedK ?? Infinity))
      traits.push(`K=${nowK < Infinity ? nowK : "all"} after training`);
    const isOnce = (source, target) => this.network.direction !== "both" || source <= target;
    const links = (own) =>
      own.source.filter((source, e) => own.added[e] === ADDED && isOnce(source, own.target[e])).length;
    const counts = [
      [
        edited.cut_links + (edges.cut?.filter(({ source, target }) => isOnce(source, target)).length ?? 0),
        (n) => `${counted(n, "link")} cut`,
      ],
      [
        edited.added_links + (edges === this.edges ? 0 : links(edges) - links(this.edges)),
        (n) => `${counted(n, "link")} added`,
      ],
      [
        edited.changed_nodes + (pass ? this.changedNodes(pass, nodes) : 0),
        (n) => `features of ${counted(n, "node")} changed`,
      ],
      [edited.added_nodes + Number(nodes !== this.nodes), (n) => `${counted(n, "node")} added`],
      [droppedHeads.size, (n) => `${counted(n, "head")} off`],
    ];
    traits.push(...counts.filter(([count]) => count).map(([count, text]) => text(count)));
    return traits.join(", ");
  }

  changedNodes({ rows }, nodes) {
    return [...rows].filter(
      ([node, { columns }]) => !nodes.isNew(node) && String(columns) !== String(this.network.row(node).columns),
    ).length;
  }
}
