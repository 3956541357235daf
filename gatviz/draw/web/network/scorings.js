// Every way to score an edge, under the same names as in model/scorings.py. That file also has each
// one's equation. An edge leads from a source j to a target i.

import { dot, inner } from "./maths.js";

const NEGATIVE_SLOPE = 0.2;
const COSINE_SCALE = 3;
const ZERO_LENGTH = 1e-12;

/** @param {number} x */
const slopeAt = (x) => (x > 0 ? 1 : NEGATIVE_SLOPE);
/** @param {number} x */
const leakyRelu = (x) => slopeAt(x) * x;
/** @type {(factor: number, vector: number[]) => number[]} */
const times = (factor, vector) => vector.map((value) => factor * value);

/**
 * One edge in one head: `z` is W h_j, and `zTarget` is W′ h_i, or W h_i if there is no W′. The
 * scoring's own parameters, such as `a`, are there under their names.
 * @typedef {Record<string, number[]>} EdgeVectors
 *
 * @typedef {object} Scoring
 * @property {((layer: {z: Float32Array, zTarget: Float32Array, channels: number},
 *   parameters: Record<string, Float32Array>, i: number, j: number, at: number) => number) | null} score
 *   Returns e_ij, or is null if the weights come from the degrees. It runs for every edge and head, so it
 *   copies nothing: i, j and `at` say where this head starts in zTarget, in z and in the parameters.
 * @property {(edge: EdgeVectors) => [number[], number[]]} [split]
 *   Returns [gSource, gTarget] such that e_ij = z · gSource + zTarget · gTarget.
 * @property {(edge: EdgeVectors) => Record<string, number | string>} [numbers]
 *   Returns the numbers that its equation names with @.
 * @property {(edge: EdgeVectors) => {headings: string[], rows: number[][]}} [terms]
 *   Returns a table with a row for each term of the score's sum. The last column holds the term.
 */

/** @type {Record<string, Scoring>} */
const SCORINGS = {
  gat: {
    score: ({ z, channels }, { a_source, a_target }, i, j, at) =>
      leakyRelu(inner(a_target, at, z, i, channels) + inner(a_source, at, z, j, channels)),
    split({ z, zTarget, a_source, a_target }) {
      const slope = slopeAt(dot(a_target, zTarget) + dot(a_source, z));
      return [times(slope, a_source), times(slope, a_target)];
    },
    numbers({ z, zTarget, a_source, a_target }) {
      const [target, source] = [dot(a_target, zTarget), dot(a_source, z)];
      return { target, source, inner: target + source, slope: String(slopeAt(target + source)) };
    },
  },

  gatv2: {
    score({ z, zTarget, channels }, { a }, i, j, at) {
      let sum = 0;
      for (let c = 0; c < channels; c++) sum += a[at + c] * leakyRelu(zTarget[i + c] + z[j + c]);
      return sum;
    },
    split({ z, zTarget, a }) {
      const g = a.map((weight, c) => weight * slopeAt(zTarget[c] + z[c]));
      return [g, g];
    },
    terms: ({ z, zTarget, a }) => ({
      headings: ["a", "W′hᵢ + Whⱼ", "LeakyReLU", "product"],
      rows: a.map((weight, c) => {
        const u = zTarget[c] + z[c];
        return [weight, u, leakyRelu(u), weight * leakyRelu(u)];
      }),
    }),
  },

  cosine: {
    score({ z, channels }, _, i, j) {
      const [one, other] = [Math.sqrt(inner(z, i, z, i, channels)), Math.sqrt(inner(z, j, z, j, channels))];
      return Math.min(one, other) > ZERO_LENGTH ? (COSINE_SCALE * inner(z, i, z, j, channels)) / (one * other) : 0;
    },
    split({ z, zTarget }) {
      const [one, other] = [Math.hypot(...zTarget), Math.hypot(...z)];
      const half = Math.min(one, other) > ZERO_LENGTH ? COSINE_SCALE / 2 / (one * other) : 0;
      return [times(half, zTarget), times(half, z)];
    },
    numbers: ({ z, zTarget }) => ({
      dot: dot(z, zTarget),
      "length-i": Math.hypot(...zTarget),
      "length-j": Math.hypot(...z),
    }),
  },

  dot: {
    score: ({ z, zTarget, channels }, _, i, j) => inner(zTarget, i, z, j, channels) / Math.sqrt(channels),
    split: ({ z, zTarget }) => [times(0.5 / Math.sqrt(z.length), zTarget), times(0.5 / Math.sqrt(z.length), z)],
    numbers: ({ z, zTarget }) => ({ dot: dot(z, zTarget), channels: String(z.length) }),
  },

  uniform: { score: () => 0 },

  gcn: { score: null },
};

/** @param {string} name */
export function scoringNamed(name) {
  if (!Object.hasOwn(SCORINGS, name)) throw new Error(`The page has no scoring "${name}". Add it to scorings.js.`);
  return SCORINGS[name];
}
