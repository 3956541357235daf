// Running a board through the page's network, and reading the results by the nodes' names.

/** @import { Board, Layer, Point, Setup } from "./types.js" */

import { range, sum } from "../../network/maths.js";
import { Network, Pass } from "../../network/pass.js";
import { scoringNamed } from "../../network/scorings.js";
import { componentsOf, isLinked, MAX_FEATURE, namesOf } from "./board.js";

export const SAME_POINT = 0.05; // Nodes that are nearer than this look like one point.

/**
 * Applies the board's layer as often as the board says, and returns each application. If the features
 * overflow, that layer is the last, because nothing after it would mean anything.
 * @param {Setup} setup
 * @param {Board} board
 * @returns {Layer[]}
 */
export function applyLayers(setup, board) {
  const names = namesOf(board);
  const sources = names.map((i) => names.filter((j) => i === j || board.attend === "all" || isLinked(board, i, j)));
  const offsets = range(names.length + 1).map((n) => sources.slice(0, n).flat().length);
  const edges = { source: sources.flat().map((name) => names.indexOf(name)), offsets };
  /** @type {any} */
  const pass = new Pass(networkOf(setup, board), edges, { k: Number(board.k) || Infinity });
  Array.from(pass.complete());

  /** @type {<Value>(valueOf: (n: number) => Value) => Record<string, Value>} */
  const byName = (valueOf) => Object.fromEntries(names.map((name, n) => [name, valueOf(n)]));
  /** @param {Float32Array} values */
  const points = (values) => byName((n) => [values[2 * n], values[2 * n + 1]]);
  const overflow = pass.layers.findIndex((/** @type {any} */ { hidden }) => !hidden.every(Number.isFinite));
  return pass.layers
    .slice(0, overflow + 1 || undefined)
    .map((/** @type {any} */ { z, zTarget, scores, kept, weights, hidden }, /** @type {number} */ at) => {
      /** @param {number} e */
      const edge = (e) => ({ score: scores?.[e], weight: weights[e], isKept: Boolean(kept[e]) });
      return {
        input: points(at ? pass.layers[at - 1].hidden : pass.network.features.values),
        messages: points(z),
        queries: points(zTarget),
        edges: byName((n) => Object.fromEntries(sources[n].map((name, e) => [name, edge(offsets[n] + e)]))),
        output: points(hidden),
      };
    });
}

/**
 * @param {Setup} setup
 * @param {Board} board
 */
export const lastLayer = (setup, board) => /** @type {Layer} */ (applyLayers(setup, board).at(-1));

/**
 * Returns a network whose layers all share the board's parameters.
 * @param {Setup} setup
 * @param {Board} board
 */
function networkOf(setup, board) {
  const [names, depth] = [namesOf(board), range(Math.ceil(board.layers))];
  const settings = {
    scoring: board.scoring,
    renormalize: true,
    skipsSoftmax: board.softmax === "off",
    scaling: {},
    layers: depth.map(() => ({ heads: 1, channels: 2, concat: false })), // Like an output layer, it has no activation.
  };
  /** @type {Record<string, number[]>} */
  const parameters = {};
  for (const name of setup.scorings[board.scoring].parameters) {
    const x = board.parameters[name];
    // The network computes h W, so it takes a matrix transposed.
    for (const n of depth) parameters[`layers.${n}.${name}`] = x.length === 4 ? [x[0], x[2], x[1], x[3]] : x;
  }
  return new Network(settings, parameters, {
    offsets: range(names.length + 1).map((n) => 2 * n),
    columns: Int32Array.from(names.flatMap(() => [0, 1])),
    values: Float64Array.from(names.flatMap((name) => board.nodes[name].features)),
  });
}

/** @param {Board} board */
export const hasScores = (board) => Boolean(scoringNamed(board.scoring).score);

/**
 * Returns whether each node's weights add up to 1, so that it lands among its messages.
 * @param {Board} board
 */
export const isMean = (board) => hasScores(board) && board.softmax === "on";

/** @param {Board} board */
export const hasIdentity = (board) => String(board.parameters.w) === "1,0,0,1";

/** @type {(layer: Layer, target: string) => number} */
export const weightSum = (layer, target) => sum(Object.values(layer.edges[target]).map(({ weight }) => weight));

/** @type {(one: Point, other: Point) => number} */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @param {Point} point */
export const isInPlane = (point) => point.every((value) => Math.abs(value) <= MAX_FEATURE);

/**
 * Returns the greatest distance between two nodes of one connected component.
 * @param {Board} board
 * @param {Record<string, Point>} points
 */
export function spreadOf(board, points) {
  const distances = componentsOf(board).flatMap((names) =>
    names.flatMap((one) => names.map((other) => distance(points[one], points[other]))),
  );
  return Math.max(...distances);
}

/**
 * Returns the share of all attention that goes from one class to the other.
 * @param {Board} board
 * @param {Layer} layer
 */
export function crossClassShare(board, layer) {
  const names = namesOf(board);
  /** @param {string} i */
  const others = (i) => names.filter((j) => board.nodes[j].label !== board.nodes[i].label);
  const across = names.flatMap((i) => others(i).map((j) => layer.edges[i][j]?.weight ?? 0));
  return sum(across) / sum(names.map((i) => weightSum(layer, i)));
}
