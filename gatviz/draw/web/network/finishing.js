// What a hidden layer does to a node's sum of messages: the norm, the activation and the residuals.
// `Network._finish_hidden` in model/network.py is its specification.

/** @import { NetworkSettings } from "../stage/types.js" */

const NORM_EPSILON = 1e-5;

/** @type {Record<NetworkSettings["activation"], (x: number) => number>} */
export const ACTIVATIONS = { elu: (x) => (x > 0 ? x : Math.expm1(x)), relu: (x) => Math.max(x, 0) };

/**
 * @typedef {object} Surroundings What those steps read, apart from the sum. Vectors are [width].
 * @property {Float32Array} [input] the layer's input, unless that is the features
 * @property {Float32Array} [initial] the first hidden features
 * @property {{mean: ArrayLike<number>, variance: number}} [moments] of all nodes' sums, for PairNorm
 */

/**
 * Returns [width] the layer's output for one node.
 * @param {NetworkSettings} settings
 * @param {Float32Array} summed [width] the sum, with the bias and the root weight's part
 * @param {Surroundings} surroundings
 * @param {(name: string, values: Float32Array) => void} [note] sees each step on the way
 */
export function finish({ norm, activation, residual, initial_residual: share }, summed, surroundings, note) {
  const { input, initial, moments } = surroundings;
  let x = summed;
  /** @type {(name: string, change: (value: number, c: number) => number) => void} */
  const step = (name, change) => {
    x = x.map(change);
    note?.(name, x);
  };
  if (moments) {
    const gain = Math.sqrt(x.length / (moments.variance + NORM_EPSILON));
    step("PairNorm", (value, c) => (value - moments.mean[c]) * gain);
  }
  if (norm === "layer") {
    const mean = x.reduce((sum, value) => sum + value, 0) / x.length;
    const variance = x.reduce((sum, value) => sum + (value - mean) ** 2, 0) / x.length;
    step("LayerNorm", (value) => (value - mean) / Math.sqrt(variance + NORM_EPSILON));
  }
  step(activation === "elu" ? "ELU" : "ReLU", ACTIVATIONS[activation]);
  if (input && residual) step("+ input", (value, c) => value + input[c]);
  if (initial && share) {
    const name = `× ${Number((1 - share).toPrecision(6))} + ${share} × first layer`;
    step(name, (value, c) => value + share * (initial[c] - value));
  }
  return x;
}
