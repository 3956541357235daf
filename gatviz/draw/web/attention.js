// From a layer's scores to its weights, for any head and K, as model/layer.py has it.
/* global edgeOffsets */
/* exported attend */

// Returns `weights` and `kept`, [edges] each. `head` counts from 1 or is "mean", and `k` may be
// Infinity. Without `k`, a layer that carries its own weights gives those.
function attend(layer, edges, head, k, renormalize) {
  const heads = head === "mean" ? [...Array(layer.heads).keys()] : [head - 1];
  const sums = new Float64Array(edges.source.length);
  const kept = new Uint8Array(sums.length);
  for (const h of heads) {
    if (layer.weights && (k === undefined || k === Infinity || !layer.scores)) addGiven(layer, h, sums, kept);
    else addSoftmax(layer, edgeOffsets(edges), h, k, renormalize, sums, kept);
  }
  const scoreOf = layer.scores && ((e) => heads.reduce((sum, h) => sum + layer.scores[e * layer.heads + h], 0) / heads.length);
  return { weights: new Float32Array(heads.length > 1 ? sums.map((sum) => sum / heads.length) : sums), kept, present: layer.present, scoreOf };
}

function addGiven(layer, h, sums, kept) {
  for (let e = 0; e < sums.length; e++) {
    sums[e] += layer.weights[e * layer.heads + h];
    kept[e] |= layer.kept[e * layer.heads + h];
  }
}

function addSoftmax(layer, offsets, h, k, renormalize, sums, kept) {
  const { heads } = layer;
  const exp = (layer.exp ??= exponentials(layer, offsets));
  const ranks = k < Infinity && ranksOf(layer, offsets, h);
  const isKept = (e) => (!ranks || ranks[e] < k) && (!layer.kept || layer.kept[e * heads + h]);
  for (let n = 0; n + 1 < offsets.length; n++) {
    let total = 0;
    for (let e = offsets[n]; e < offsets[n + 1]; e++) if (!renormalize || isKept(e)) total += exp[e * heads + h];
    for (let e = offsets[n]; e < offsets[n + 1]; e++) {
      if (!isKept(e)) continue;
      sums[e] += exp[e * heads + h] / total;
      kept[e] = 1;
    }
  }
}

// [edges, heads] exp of each score less its target's best, which no K drops.
function exponentials({ scores, heads }, offsets) {
  const exp = new Float64Array(scores.length);
  for (let n = 0; n + 1 < offsets.length; n++) {
    for (let h = 0; h < heads; h++) {
      let best = -Infinity;
      for (let e = offsets[n]; e < offsets[n + 1]; e++) best = Math.max(best, scores[e * heads + h]);
      for (let e = offsets[n]; e < offsets[n + 1]; e++) exp[e * heads + h] = Math.exp(scores[e * heads + h] - best);
    }
  }
  return exp;
}

// [edges] each edge's place among its target's, from 0. A tie goes to the earlier edge.
function ranksOf(layer, offsets, h) {
  const { scores, heads } = layer;
  layer.ranks ??= [];
  if (!layer.ranks[h]) {
    const ranks = (layer.ranks[h] = new Int32Array(scores.length / heads));
    const isBefore = (a, b) => scores[b * heads + h] - scores[a * heads + h] || a - b;
    for (let n = 0; n + 1 < offsets.length; n++) {
      const [start, end] = [offsets[n], offsets[n + 1]];
      if (end - start > 24) {
        Array.from({ length: end - start }, (_, e) => start + e).sort(isBefore).forEach((e, rank) => (ranks[e] = rank));
      } else {
        // Counting is quicker than sorting for the few edges that most nodes have.
        for (let a = start; a < end; a++) for (let b = start; b < a; b++) ranks[isBefore(a, b) > 0 ? a : b]++;
      }
    }
  }
  return layer.ranks[h];
}
