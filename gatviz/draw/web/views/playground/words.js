// The board's numbers as text, and the sentence that answers the page's question.

/** @import { Board, Layer, Point } from "./types.js" */

import { counted, fixed } from "../../format.js";
import { componentsOf } from "./board.js";
import { hasIdentity, hasScores, isMean, SAME_POINT, spreadOf, weightSum } from "./layer.js";

const PLAIN_BELOW = 1e5;

/**
 * Words a number of any size, since without the softmax they grow past all bounds.
 * @param {number} value
 */
export function numberText(value, digits = 2) {
  if (!Number.isFinite(value)) return "overflow";
  return Math.abs(value) < PLAIN_BELOW
    ? fixed(value, digits)
    : value.toExponential(1).replace("+", "").replace("-", "−");
}

/** @param {number} value "1" and "0.5", where `numberText` has "1.00" and "0.50" */
export const shortText = (value) => numberText(value).replace(/\.00$|(\.\d)0$/, "$1");

/** @param {Point} point */
export const pointText = (point) => `(${point.map(shortText).join(", ")})`;

/**
 * @param {Board} board
 * @param {Layer[]} layers
 */
export function answerOf(board, layers) {
  const layer = layers[layers.length - 1];
  if (!Object.values(layer.output).flat().every(Number.isFinite))
    return `After ${counted(layers.length, "layer")}, the features have grown too large for the computer's numbers.`;
  return layers.length > 1 ? aboutDepth(board, layers) : aboutOneLayer(board, layer);
}

/** @type {(board: Board, layer: Layer) => string} */
function aboutOneLayer(board, layer) {
  const { target } = board;
  const kept = Object.values(layer.edges[target]).filter(({ isKept }) => isKept);
  const move = `It moves ${target} from ${pointText(layer.input[target])} to ${pointText(layer.output[target])}`;
  if (isMean(board) && kept.length === 1) return `${move}, which is the only message that ${target} takes.`;
  if (isMean(board)) return `${move}, a weighted mean of ${kept.length} messages.`;
  const cause = hasScores(board) ? "Without the softmax," : "Under GCN,";
  return `${move}. ${cause} ${target}'s weights add up to ${numberText(weightSum(layer, target))}.`;
}

/** @type {(board: Board, layers: Layer[]) => string} */
function aboutDepth(board, layers) {
  const [before, after] = [layers[0].input, layers[layers.length - 1].output].map((points) => spreadOf(board, points));
  const start = `After ${layers.length} layers,`;
  if (!board.links.length && board.attend !== "all")
    return `${start} no two nodes have mixed, because none are linked.`;
  if (isMean(board) && hasIdentity(board) && after < SAME_POINT) {
    const { length } = componentsOf(board);
    return `${start} ${length > 1 ? `each of the ${length} connected components` : "the whole graph"} has shrunk to a point.`;
  }
  const spread = `${start} connected nodes are at most ${numberText(after)} apart, against ${numberText(before)} at first.`;
  if (!isMean(board)) return `${spread} These weights make a sum, not a mean.`;
  return hasIdentity(board) ? spread : `${spread} W also reshapes the plane each time.`;
}
