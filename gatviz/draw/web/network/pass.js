// @ts-nocheck
// The network's forward pass. model/layer.py and model/network.py are its specification.
// N nodes, E edges, H heads, C features a head. Layers count from 1, and all else from 0.

import { ACTIVATIONS, finish } from "./finishing.js";
import { meanOf } from "./maths.js";
import { scoringNamed } from "./scorings.js";

const LAZY_UP_TO = 3; // layers; past that, one node's receptive field is most of the graph
const NODES_A_STEP = 64; // between two chances to yield to the page

const shareOf = (one, other) => Math.hypot(...one) / (Math.hypot(...one) + Math.hypot(...other) || 1);

// One buffer for every sum in progress, since a new array for each node costs more than its sum.
let scratch = new Float64Array(0);
function zeros(length) {
  if (scratch.length !== length) scratch = new Float64Array(length);
  return scratch.fill(0);
}

// out += x W, where x is { values } or, if sparse, { columns, values }.
function project({ columns, values }, w, out) {
  const width = out.length;
  const sums = zeros(width);
  let n = 0;
  for (; !columns && n + 4 <= values.length; n += 4) {
    // four rows at once, for speed
    const [a, b, c, d] = [values[n], values[n + 1], values[n + 2], values[n + 3]];
    for (let to = 0, at = n * width; to < width; to++, at++)
      sums[to] += a * w[at] + b * w[at + width] + c * w[at + 2 * width] + d * w[at + 3 * width];
  }
  for (; n < values.length; n++) {
    const value = values[n];
    const row = (columns ? columns[n] : n) * width;
    for (let c = 0; c < width; c++) sums[c] += value * w[row + c];
  }
  for (let c = 0; c < width; c++) out[c] += sums[c];
  return out;
}

// From one target's scores in one head to its kept edges and weights. A tie goes to the earlier edge.
export function attend({ heads, scores, kept, weights }, start, end, head, k, renormalize) {
  let best = -Infinity;
  for (let e = start; e < end; e++) {
    best = Math.max(best, scores[e * heads + head]);
    kept[e * heads + head] = end - start <= k;
  }
  if (end - start > k) {
    const rows = Array.from({ length: end - start }, (_, n) => (start + n) * heads + head);
    for (const at of rows.sort((a, b) => scores[b] - scores[a] || a - b).slice(0, k)) kept[at] = 1;
  }
  let total = 0;
  for (let at = start * heads + head; at < end * heads; at += heads) {
    if (kept[at] || !renormalize) total += Math.exp(scores[at] - best);
  }
  for (let at = start * heads + head; at < end * heads; at += heads) {
    weights[at] = kept[at] ? Math.exp(scores[at] - best) / total : 0;
  }
}

// The settings of draw/networks.py, the parameters by their names in a run file, and the features.
export class Network {
  constructor(settings, parameters, features) {
    Object.assign(this, settings, { features });
    const dense = (name) => parameters[`${name}.w`] && { w: parameters[`${name}.w`], bias: parameters[`${name}.bias`] };
    [this.first, this.last] = [dense("first"), dense("last")];
    this.score = scoringNamed(settings.scoring).score;
    // By layer: its parameters under their short names, such as `w` and `a`.
    this.parameters = settings.layers.map(() => ({}));
    for (const [name, values] of Object.entries(parameters)) {
      const [group, n, short] = name.split(".");
      if (group === "layers") this.parameters[n][short] = values;
    }
    this.isLazy = this.layers.length <= LAZY_UP_TO && this.norm !== "pair";
  }

  // A node's features as the graph has them. Values that are all 1 do not travel.
  row(node) {
    const { offsets, columns, values } = this.features;
    const own = columns.subarray(offsets[node], offsets[node + 1]);
    return {
      columns: own,
      values: values?.subarray(offsets[node], offsets[node + 1]) ?? new Float32Array(own.length).fill(1),
    };
  }

  // And as the network gets them: data/scaling.py.
  scaled({ columns, values }) {
    const { by_row, shift, scale } = this.scaling;
    if (by_row) {
      const total = values.reduce((sum, value) => sum + Math.abs(value), 0) || 1;
      return { columns, values: values.map((value) => value / total) };
    }
    if (!shift) return { columns, values: scale ? values.map((value, n) => value * scale[columns[n]]) : values };
    const whole = new Float64Array(shift.length);
    columns.forEach((column, n) => (whole[column] = values[n]));
    return {
      columns: Int32Array.from(whole.keys()),
      values: whole.map((value, column) => (value - shift[column]) * scale[column]),
    };
  }
}

// One pass, with a Trace's arrays in `layers`. A node's values are worked out when they are first
// asked for, so an edit is answered from its receptive field, long before `complete` is.
export class Pass {
  // `rows` has the features of edited nodes, and `droppedHeads` texts such as "1,3".
  constructor(network, edges, { k = Infinity, rows = new Map(), droppedHeads = new Set() }) {
    Object.assign(this, { network, edges, k, rows, droppedHeads, size: edges.offsets.length - 1, layers: [] });
  }

  layer(number) {
    return (this.layers[number - 1] ??= this.allocate(number));
  }

  allocate(number) {
    const { network, size } = this;
    const { heads, channels, concat } = network.layers[number - 1];
    const { w_target, w_root } = network.parameters[number - 1];
    const perNode = (width) => new Float32Array(size * width);
    const perEdge = this.edges.source.length * heads;
    const width = concat ? heads * channels : channels;
    const messages = (z = perNode(heads * channels)) => ({
      z,
      zTarget: w_target ? perNode(heads * channels) : z,
      root: w_root && perNode(width),
      isProjected: new Uint8Array(size),
    });
    return {
      heads,
      channels,
      width,
      concat,
      // No K, link or head changes the first projection, which is the dearest.
      ...(number === 1 && !this.rows.size ? (network.firstMessages ??= messages()) : messages()),
      scores: network.score && new Float32Array(perEdge),
      kept: new Uint8Array(perEdge),
      weights: new Float32Array(perEdge),
      summed: perNode(width),
      hidden: perNode(width),
      isAttended: new Uint8Array(size),
      isFinished: new Uint8Array(size),
    };
  }

  // Every node in every layer. It yields now and then, and after each layer that layer's number.
  *complete() {
    for (let number = 1; number <= this.network.layers.length; number++) {
      for (const step of [this.attention, this.hidden]) {
        for (let node = 0; node < this.size; node++) {
          step.call(this, number, node);
          if (node % NODES_A_STEP === 0) yield;
        }
      }
      yield number;
    }
  }

  logits(node) {
    const { last, layers } = this.network;
    const values = this.hidden(layers.length, node);
    return last ? project({ values }, last.w, last.bias.slice()) : values;
  }

  features(node) {
    return this.network.scaled(this.rows.get(node) ?? this.network.row(node));
  }

  // [width] what a layer reads of a node, unless that is its features.
  input(number, node) {
    const { first, activation } = this.network;
    if (number > 1) return this.hidden(number - 1, node);
    return first && project(this.features(node), first.w, first.bias.slice()).map(ACTIVATIONS[activation]);
  }

  // z = W h; with a matrix for the target also W' h; and with a root weight, W_root h.
  projectNode(number, node) {
    const { z, zTarget, root, isProjected, heads, channels, width } = this.layer(number);
    if (isProjected[node]) return;
    const { w, w_target, w_root } = this.network.parameters[number - 1];
    const values = this.input(number, node);
    const x = values ? { values } : this.features(node);
    const span = [node * heads * channels, (node + 1) * heads * channels];
    project(x, w, z.subarray(...span));
    if (w_target) project(x, w_target, zTarget.subarray(...span));
    if (root) project(x, w_root, root.subarray(node * width, (node + 1) * width));
    isProjected[node] = 1;
  }

  // The layer, with the edges into this node scored, cut to K, weighed and summed.
  attention(number, node) {
    const layer = this.layer(number);
    if (layer.isAttended[node]) return layer;
    const { source, offsets } = this.edges;
    const { heads, channels, scores, kept, weights } = layer;
    const { renormalize, score_clip, score } = this.network;
    const [start, end, clip] = [offsets[node], offsets[node + 1], score_clip ?? Infinity];
    const parameters = this.network.parameters[number - 1];
    this.projectNode(number, node);
    for (let e = start; e < end; e++) this.projectNode(number, source[e]);

    for (let head = 0; head < heads; head++) {
      for (let e = start; e < end; e++) {
        if (scores) {
          const [i, j] = [(node * heads + head) * channels, (source[e] * heads + head) * channels];
          scores[e * heads + head] = Math.min(Math.max(score(layer, parameters, i, j, head * channels), -clip), clip);
        } else {
          const degrees = (end - start) * (offsets[source[e] + 1] - offsets[source[e]]);
          weights[e * heads + head] = degrees ? 1 / Math.sqrt(degrees) : 0;
          kept[e * heads + head] = 1;
        }
      }
      if (scores) attend(layer, start, end, head, this.k, renormalize);
      if (scores && this.network.skipsSoftmax) {
        // The Playground shows what happens if exp(e) is not divided by its sum.
        for (let at = start * heads + head; at < end * heads; at += heads)
          weights[at] = kept[at] && Math.exp(scores[at]);
      }
      if (!this.droppedHeads.size || !this.droppedHeads.has(`${number},${head + 1}`)) continue;
      for (let e = start; e < end; e++) weights[e * heads + head] = kept[e * heads + head] = 0;
    }
    this.aggregate(layer, parameters, node);
    layer.isAttended[node] = 1;
    return layer;
  }

  // [H] the scores that a layer would give to a source and a target, linked or not.
  pairScores(number, source, target) {
    const [layer, { score, score_clip, parameters }] = [this.layer(number), this.network];
    const [{ heads, channels }, clip] = [layer, score_clip ?? Infinity];
    for (const node of [source, target]) this.projectNode(number, node);
    return Array.from({ length: heads }, (_, head) => {
      const [i, j] = [target, source].map((node) => (node * heads + head) * channels);
      return Math.min(Math.max(score(layer, parameters[number - 1], i, j, head * channels), -clip), clip);
    });
  }

  // The sum of alpha_ij z_j, with the heads side by side or averaged, the bias and W_root h.
  aggregate({ heads, channels, width, concat, z, root, weights, summed }, { bias }, node) {
    const { source, offsets } = this.edges;
    const sums = zeros(width);
    if (bias) sums.set(bias);
    for (let e = offsets[node]; e < offsets[node + 1]; e++) {
      for (let head = 0; head < heads; head++) {
        const weight = weights[e * heads + head] / (concat ? 1 : heads);
        const from = (source[e] * heads + head) * channels;
        const to = concat ? head * channels : 0;
        if (weight) for (let c = 0; c < channels; c++) sums[to + c] += weight * z[from + c];
      }
    }
    if (root) for (let c = 0; c < width; c++) sums[c] += root[node * width + c];
    summed.set(sums, node * width);
  }

  // [C] one head's sum of alpha_ij z_j.
  aggregated(number, node, head) {
    const { heads, channels, z, weights } = this.attention(number, node);
    const { source, offsets } = this.edges;
    const sums = new Array(channels).fill(0);
    for (let e = offsets[node]; e < offsets[node + 1]; e++) {
      const from = (source[e] * heads + head) * channels;
      for (let c = 0; c < channels; c++) sums[c] += weights[e * heads + head] * z[from + c];
    }
    return sums;
  }

  // [1 + H] as analysis/root.py has them: for all heads together, and then for each.
  rootShares(number, node) {
    const [inside, around] = [this.rootWeightShares(number, node), this.residualShares(number, node)];
    return inside && around ? around.map((share, n) => share + (1 - share) * inside[n]) : (inside ?? around);
  }

  // [1 + H] what a layer's residual and initial residual give together, if it has either.
  residualShares(number, node) {
    const { residual, initial_residual: a, layers, first } = this.network;
    const before = (residual || a) && layers[number - 1].concat && this.input(number, node);
    if (!before) return undefined;
    const initial = (first ? this.input(1, node) : this.hidden(1, node)).map((value) => a * value);
    const mixed = this.hidden(number, node).map((value, c) => value - initial[c]);
    const skipped = before.map((value) => (1 - a) * residual * value);
    const branch = mixed.map((value, c) => value - skipped[c]);
    const { heads, channels, width } = this.layer(number);
    const spans = [[0, width], ...Array.from({ length: heads }, (_, head) => [head * channels, (head + 1) * channels])];
    return spans.map((span) => {
      const share = (one, other) => shareOf(one.subarray(...span), other.subarray(...span));
      return 1 - (1 - share(initial, mixed)) * (1 - share(skipped, branch));
    });
  }

  rootWeightShares(number, node) {
    const { heads, channels, width, root } = this.attention(number, node);
    if (!root) return undefined;
    const own = root.subarray(node * width, (node + 1) * width);
    const sums = Array.from({ length: heads }, (_, head) => this.aggregated(number, node, head));
    if (!this.network.layers[number - 1].concat) return [meanOf(sums), ...sums].map((sum) => shareOf(own, sum));
    const ofHead = (head) => own.subarray(head * channels, (head + 1) * channels);
    return [shareOf(own, sums.flat()), ...sums.map((sum, head) => shareOf(ofHead(head), sum))];
  }

  // [width] a layer's output for a node.
  hidden(number, node) {
    const { hidden, width, concat, isFinished } = this.layer(number);
    const own = hidden.subarray(node * width, (node + 1) * width);
    if (isFinished[node]) return own;
    const summed = this.attention(number, node).summed.subarray(node * width, (node + 1) * width);
    own.set(concat ? finish(this.network, summed, this.surroundings(number, node)) : summed);
    isFinished[node] = 1;
    return own;
  }

  // What `finish` reads of a node, apart from its sum.
  surroundings(number, node) {
    const { norm, residual, initial_residual: share, first } = this.network;
    if (!this.layer(number).concat) return {};
    const input = (residual || share) && this.input(number, node);
    return {
      input,
      initial: input && share && (first ? this.input(1, node) : this.hidden(1, node)),
      moments: norm === "pair" && (this.layer(number).moments ??= this.moments(number)),
    };
  }

  // The mean and the total variance of all nodes' sums.
  moments(number) {
    const { summed, width } = this.layer(number);
    for (let node = 0; node < this.size; node++) this.attention(number, node);
    const mean = new Float64Array(width);
    for (let at = 0; at < summed.length; at++) mean[at % width] += summed[at] / this.size;
    let squares = 0;
    for (let at = 0; at < summed.length; at++) squares += (summed[at] - mean[at % width]) ** 2;
    return { mean, variance: squares / this.size };
  }
}
