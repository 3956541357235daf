// C-GAT's two margin losses on a board, as model/losses.py defines them, and a way to lower them.

/** @import { Board, Setup } from "./types.js" */

import { sum } from "../../network/maths.js";
import { isLinked, MAX_PARAMETER, namesOf, rounded, withEntry } from "./board.js";
import { applyLayers } from "./layer.js";

const MARGIN = 1;
const NUDGE = 0.01; // The network computes in float32, so a smaller one would measure its rounding.
const STEP_LENGTHS = [0.04, 0.02, 0.1, 0.3]; // They are tried in this order.
const MAX_STEPS = 60;

/** @param {number[]} values */
const mean = (values) => (values.length ? sum(values) / values.length : 0);

/**
 * Returns the graph loss and the class loss of the first layer. Training samples one non-neighbour for
 * each edge. This takes the mean over all of them, so that the loss is not random.
 * @param {Setup} setup
 * @param {Board} board
 */
export function marginLosses(setup, board) {
  const [{ edges }] = applyLayers(setup, { ...board, attend: "all", k: "all", layers: 1 });
  const [names, graphTerms, classTerms] = [namesOf(board), /** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  for (const i of names) {
    /** @type {(high: string, low: string) => number} */
    const hinge = (high, low) => Math.max(0, edges[i][low].score + MARGIN - edges[i][high].score);
    const neighbours = names.filter((j) => j === i || isLinked(board, i, j));
    const strangers = names.filter((j) => !neighbours.includes(j));
    const others = neighbours.filter((j) => board.nodes[j].label !== board.nodes[i].label);
    for (const j of neighbours.filter((each) => !others.includes(each))) {
      if (j !== i && strangers.length) graphTerms.push(mean(strangers.map((k) => hinge(j, k))));
      classTerms.push(...others.map((k) => hinge(j, k)));
    }
  }
  return [mean(graphTerms), mean(classTerms)];
}

/**
 * Returns the board after one step down the slope of the two losses, or undefined if none lowers them.
 * There are at most ten parameters, so the slopes come from finite differences.
 * @param {Setup} setup
 * @param {Board} board
 */
export function learnOnce(setup, board) {
  /** @param {Board} each */
  const lossOf = (each) => sum(marginLosses(setup, each));
  const entries = setup.scorings[board.scoring].parameters.flatMap((name) =>
    board.parameters[name].map((value, place) => {
      const [up, down] = [NUDGE, -NUDGE].map((nudge) => lossOf(withEntry(board, name, place, value + nudge)));
      return { name, place, value, slope: (up - down) / (2 * NUDGE) };
    }),
  );
  const steepness = Math.hypot(...entries.map(({ slope }) => slope)) || 1;
  /** @param {number} length */
  const stepped = (length) =>
    entries.reduce(
      (next, { name, place, value, slope }) =>
        withEntry(next, name, place, rounded(value - (length * slope) / steepness, MAX_PARAMETER)),
      board,
    );
  const loss = lossOf(board);
  return STEP_LENGTHS.map(stepped).find((next) => lossOf(next) < loss - 1e-5);
}

/**
 * Yields the board after each step of learning.
 * @param {Setup} setup
 * @param {Board} start
 */
export function* learn(setup, start) {
  let board = learnOnce(setup, start);
  for (let step = 0; board && step < MAX_STEPS; step++) {
    yield board;
    board = learnOnce(setup, board);
  }
}
