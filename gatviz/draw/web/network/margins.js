// The scores that C-GAT's two losses compare at one node, as analysis/margins.py has them.

/** @import { Subject } from "./subject.js" */
/** @import { Loss, MarginFacts } from "../stage/types.js" */

import { range } from "./maths.js";
import { TRAINING, VALIDATION } from "./nodes.js";
import { Network, Pass } from "./pass.js";
import { drawIn, uniform } from "./random.js";

const NEGATIVES = 3;

/**
 * @typedef {"same" | "unknown" | "other" | "negative"} Kind
 * @typedef {object} Point A source of the node, or a negative sample.
 * @property {string} id
 * @property {string} name
 * @property {string} label its class
 * @property {string} colour
 * @property {Kind} kind
 * @property {number} score
 * @property {boolean} [isLoop]
 * @property {boolean} [isDropped]
 * @property {boolean} [isTraining]
 * @property {number} [origin] as in an Edge
 *
 * @typedef {object} Pairs The pairs that one loss compares.
 * @property {number} margin
 * @property {number} total
 * @property {number} met
 * @property {Point} better the chosen pair's j, which should have the higher score
 * @property {Point} worse its k
 * @property {number} term its term of the loss
 * @property {boolean} isWorst
 */

/**
 * Returns the pass of the network before training, with the same K and edits. It is undefined until
 * the untrained parameters have come, and for a run that the page does not run itself.
 * @param {Subject} subject
 * @returns {any}
 */
export function untrainedPass({ stage, parts, trace, facts }) {
  const initial = trace.pass && stage.part(parts.initial);
  if (!initial) return undefined;
  const parameters = () =>
    Object.entries(initial).map(([name, { levels, step }]) => [
      name,
      Float32Array.from(new Int8Array(levels), (level) => level * step),
    ]);
  trace.network.untrained ??= new Network(facts.network, Object.fromEntries(parameters()), trace.network.features);
  return (trace.pass.untrained ??= new Pass(trace.network.untrained, trace.edges, trace.pass));
}

/**
 * Returns a layer's scores for the node's edges and its negative samples, as `node_scores` does.
 * @param {Subject} subject
 * @param {any} pass
 */
function scoresFrom({ stage, node, nodes, layer, heads, trace }, pass) {
  const [start, end] = [trace.edges.offsets[node], trace.edges.offsets[node + 1]];
  const linked = new Set(trace.edges.source.slice(start, end)).add(node);
  const unlinked = range(nodes.ids.length).filter((each) => !linked.has(each));
  const negatives = range(Math.min(NEGATIVES, unlinked.length)).flatMap((n) =>
    unlinked.splice(Math.floor(uniform(node, drawIn(stage), n) * unlinked.length), 1),
  );
  const { scores, kept } = pass.attention(layer, node);
  return {
    scores: scores.subarray(start * heads, end * heads),
    kept: kept.subarray(start * heads, end * heads),
    negatives: negatives.map((each) => nodes.tag(each)),
    negativeScores: negatives.flatMap((each) => pass.pairScores(layer, each, node)),
  };
}

/**
 * Returns the node's sources, in an order that holds still, and then its negative samples. It returns
 * undefined until Python has sent those scores, or the page has run a deep untrained network.
 * @param {Subject} subject
 * @param {boolean} isUntrained
 * @returns {Point[] | undefined}
 */
export function pointsOf(subject, isUntrained) {
  const { stage, parts, trace, nodes, node, layer, heads, neighbourhood } = subject;
  const pass = isUntrained ? untrainedPass(subject) : trace.pass;
  if (isUntrained && pass && !pass.network.isLazy && !pass.isWhole) return undefined;
  const sent = !trace.pass && stage.part(isUntrained ? parts.initial : parts.samples);
  const isRight = sent && sent.id === subject.id && sent.layer === layer && sent.draw === drawIn(stage);
  const found = pass ? scoresFrom(subject, pass) : isRight && sent;
  if (!found) return undefined;

  /** @type {(place: number) => number} */
  const at = (place) => place * heads + Number(subject.head) - 1;
  /** @type {(each: number) => number} */
  const known = (each) => ([TRAINING, VALIDATION].includes(trace.split[each]) ? nodes.labels[each] : -1);
  /** @type {(source: number) => Kind} */
  const kindOf = (source) =>
    Math.min(known(source), known(node)) < 0 ? "unknown" : known(source) === known(node) ? "same" : "other";
  const sources = neighbourhood.inStillOrder(neighbourhood.all).map((/** @type {any} */ edge) => {
    const place = at(edge.row - trace.edges.offsets[node]);
    return {
      ...nodes.tag(edge.source),
      kind: kindOf(edge.source),
      score: found.scores[place],
      isLoop: edge.isLoop,
      isDropped: !(isUntrained ? found.kept[place] : edge.isKept),
      isTraining: trace.split[edge.source] === TRAINING,
      origin: edge.origin,
    };
  });
  /** @type {(tag: object, n: number) => object} */
  const negative = (tag, n) => ({ ...tag, kind: "negative", score: found.negativeScores[at(n)] });
  return sources.concat(found.negatives.map(negative));
}

/** @type {Record<Loss, ((point: Point) => boolean)[]>} Which points can be a loss's j, and which its k. */
export const SIDES = {
  class: [({ kind }) => kind === "same", ({ kind }) => kind === "other"],
  graph: [({ kind, isLoop }) => !isLoop && (kind === "same" || kind === "unknown"), ({ kind }) => kind === "negative"],
};

/**
 * Returns a loss's pairs, or undefined if it has none here. An end of the chosen pair that the address
 * does not name is the worst one: the lowest j, or the highest k.
 * @param {Subject} subject
 * @param {Point[]} points
 * @param {Loss} loss
 * @returns {Pairs | undefined}
 */
export function pairsOf({ stage, facts }, points, loss) {
  const margin = /** @type {MarginFacts} */ (facts.margins).sizes[loss];
  const [betters, worses] = SIDES[loss].map((isOnSide) => points.filter(isOnSide).sort((a, b) => a.score - b.score));
  if (!betters.length || !worses.length) return undefined;
  // The pairs are counted in one walk along both sides, since a hub can have a billion.
  let [met, beaten] = [0, 0];
  for (const { score } of betters) {
    while (beaten < worses.length && worses[beaten].score + margin <= score) beaten++;
    met += beaten;
  }
  const [lowest, highest] = [betters[0], worses[worses.length - 1]];
  const better = betters.find(({ id }) => id === stage.value("source")) ?? lowest;
  const worse = worses.find(({ id }) => id === stage.value("against")) ?? highest;
  const term = Math.max(0, worse.score + margin - better.score);
  const isWorst = better === lowest && worse === highest;
  return { margin, total: betters.length * worses.length, met, better, worse, term, isWorst };
}
