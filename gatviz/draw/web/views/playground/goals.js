// The checks of the challenges in screens/playground/scenes.toml. Each returns whether its goal is
// met, and a few words on how the board stands.

/** @import { Board, Layer, Scene, Setup } from "./types.js" */

import { counted, percent } from "../../format.js";
import { componentsOf, isLinked, MAX_LAYERS, namesOf, withNode } from "./board.js";
import {
  crossClassShare,
  distance,
  hasIdentity,
  hasScores,
  isInPlane,
  isMean,
  lastLayer,
  SAME_POINT,
  spreadOf,
  weightSum,
} from "./layer.js";
import { numberText, pointText } from "./words.js";

const CLEAR_GAP = 0.01; // Two weights must differ on screen to count as an order.
const FAIR_SHARE = 0.095; // From here on, a share reads as 10%.

/**
 * @typedef {{setup: Setup, board: Board, start: Board, layer: Layer}} Attempt
 * @typedef {[boolean, string]} Verdict
 */

/** @type {(attempt: Attempt, target: string, source: string) => Verdict} */
function favours({ board, layer }, target, source) {
  const weight = layer.edges[target][source]?.weight ?? 0;
  if (!isMean(board)) return [false, whyNoAverage(board)];
  return [weight > 0.5, `${target} gives ${source} ${numberText(weight)}.`];
}

/** @param {Attempt} attempt Returns which of C and D is preferred by A and by B, and that in words. */
function preferences({ layer }) {
  const [ofA, ofB] = ["A", "B"].map((target) => {
    const gap = layer.edges[target].C?.weight - layer.edges[target].D?.weight;
    return gap > CLEAR_GAP ? "C" : gap < -CLEAR_GAP ? "D" : "neither";
  });
  return { ofA, ofB, text: `A prefers ${ofA}, and B prefers ${ofB}.` };
}

/** @param {Attempt} attempt Returns how far G has been dragged, and how far that has moved A's output. */
function pullOfG({ setup, board, start, layer }) {
  const { features } = start.nodes.G;
  const before = lastLayer(setup, withNode(board, "G", { features }));
  const [far, near] = [distance(board.nodes.G.features, features), distance(layer.output.A, before.output.A)];
  const share = far ? `, or ${percent(near / far, 0)} as far` : "";
  return { far, near, text: `G has moved ${numberText(far)}, and A ${numberText(near)}${share}.` };
}

/** @param {Board} board */
const ignoresLinks = (board) => board.scoring === "dot" && board.attend === "all" && board.k === "all" && isMean(board);

/** @param {Board} board Returns what keeps each layer from being a plain average, if anything does. */
function whyNoAverage(board) {
  if (!hasScores(board)) return "A GCN's weights do not add up to 1. Choose another score.";
  if (!isMean(board)) return "Switch the softmax on.";
  return hasIdentity(board) ? "" : "W must leave the features as they are. Press Undo or Reset.";
}

/** @type {Record<string, (attempt: Attempt) => Verdict>} */
const CHECKS = {
  favoursD: (attempt) => favours(attempt, "C", "D"),

  landsLeft: ({ board, layer: { output } }) => [
    !hasIdentity(board) && output.C[0] < -SAME_POINT,
    `C lands at ${pointText(output.C)}.`,
  ],

  blowsUp: ({ board, layer }) => [
    board.softmax === "off" && !isInPlane(layer.output.A),
    `A lands at ${pointText(layer.output.A)}.`,
  ],

  comesBack: ({ board, layer }) => [
    board.softmax === "off" && isInPlane(layer.output.A),
    `A's weights add up to ${numberText(weightSum(layer, "A"))}, and A lands at ${pointText(layer.output.A)}.`,
  ],

  bothPreferD(attempt) {
    const { ofA, ofB, text } = preferences(attempt);
    return attempt.board.scoring === "gat" ? [ofA === "D" && ofB === "D", text] : [false, "Choose the score GAT."];
  },

  disagree(attempt) {
    const { ofA, ofB, text } = preferences(attempt);
    if (attempt.board.scoring !== "gatv2") return [false, "Choose the score GATv2."];
    return [["CD", "DC"].includes(ofA + ofB), text];
  },

  collapses({ board, layer }) {
    const spread = spreadOf(board, layer.output);
    if (whyNoAverage(board)) return [false, whyNoAverage(board)];
    return [board.links.length > 0 && spread < SAME_POINT, `Connected nodes are at most ${numberText(spread)} apart.`];
  },

  staysApart({ setup, board }) {
    if (whyNoAverage(board)) return [false, whyNoAverage(board)];
    if (!componentsOf(board).some((names) => names.includes("A") && names.includes("E")))
      return [false, "A and E must stay connected."];
    const { output } = lastLayer(setup, { ...board, layers: MAX_LAYERS });
    const gap = distance(output.A, output.E);
    return [Number(board.k) >= 2 && gap > 1, `After 30 layers, A and E are ${numberText(gap)} apart.`];
  },

  turnsAway({ board, layer }) {
    const share = crossClassShare(board, layer);
    return [board.k === "all" && share < 0.1, `${percent(share, 0)} goes to the other class.`];
  },

  dropsOtherClass({ board, layer }) {
    const across = namesOf(board).flatMap((i) =>
      namesOf(board).filter((j) => layer.edges[i][j]?.isKept && board.nodes[i].label !== board.nodes[j].label),
    );
    const text = `It keeps ${counted(across.length, "edge")} between the classes. Each link is two edges, one each way.`;
    return [Number(board.k) >= 2 && !across.length, text];
  },

  movesG(attempt) {
    const { far, near, text } = pullOfG(attempt);
    return [far >= 3 && near < FAIR_SHARE * far, text];
  },

  hearsG(attempt) {
    const { far, near, text } = pullOfG(attempt);
    if (!far) return [false, "First drag G away in the feature plane."];
    const isNew = attempt.board.links.some(([one, other]) => !isLinked(attempt.start, one, other));
    return [isNew && near >= FAIR_SHARE * far, text];
  },

  isTransformer({ setup, board }) {
    const reach = board.attend === "all" ? "every node" : "its neighbours";
    const rest = board.k === "all" && isMean(board) ? "" : " It also needs the softmax, and no top-K.";
    return [
      ignoresLinks(board),
      `The score is ${setup.scorings[board.scoring].title}, and a node attends to ${reach}.${rest}`,
    ];
  },

  queriesF: (attempt) =>
    ignoresLinks(attempt.board)
      ? favours(attempt, "A", "F")
      : [false, "Choose the dot product, and attend to every node."],
};

/**
 * @param {Setup} setup
 * @param {Scene["goals"][number]} goal
 * @param {Board} board
 * @param {Board} start the scene's own board
 * @returns {Verdict}
 */
export function verdictOn(setup, goal, board, start) {
  const missing = namesOf(start).find((name) => !board.nodes[name]);
  if (missing) return [false, `This challenge needs node ${missing}. Press Undo or Reset.`];
  return CHECKS[goal.check]({ setup, board, start, layer: lastLayer(setup, board) });
}
