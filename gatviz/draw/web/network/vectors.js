// The vectors around one node in one layer, and the arithmetic that views show of them. The vectors
// come from the page's own pass, or from draw/vectors.py for a run that is too large for the page.

/** @import { Edge, Head, NetworkSettings, Trace } from "../stage/types.js" */
/** @import { Surroundings } from "./finishing.js" */

import { finish } from "./finishing.js";
import { inner, meanOf, range, sum } from "./maths.js";
import { scoringNamed } from "./scorings.js";

const WORDS_SHOWN = 6;

/**
 * @typedef {object} Features What layer 1 reads.
 * @property {(node: number) => {columns: ArrayLike<number>, values: ArrayLike<number>}} of
 * @property {(column: number) => string} nameOf It is empty for a word whose spelling is not known.
 * @property {Record<string, Float32Array>} matrices `w`, and `w_target` if there is one: [columns, H * C]
 *
 * @typedef {object} Given
 * @property {(node: number) => Float32Array | undefined} z [H * C] what a node sends, if that is known
 * @property {Float32Array} zTarget [H * C]
 * @property {ArrayLike<number>} sums [H * C] each head's sum of alpha_ij z_j
 * @property {Float32Array} [root] [width] W_root h
 * @property {Record<string, Float32Array>} parameters the bias, and the scoring's vectors
 * @property {(node: number) => number} degree
 * @property {Features} [features]
 */

export class Vectors {
  /**
   * @param {NetworkSettings} settings
   * @param {number} layer
   * @param {number} node
   * @param {Given & Surroundings} given
   */
  constructor(settings, layer, node, given) {
    this.settings = settings;
    this.shape = settings.layers[layer - 1];
    this.scoring = scoringNamed(settings.scoring);
    this.node = node;
    this.given = given;
  }

  /**
   * @param {Trace} trace one that has a pass
   * @param {number} layer
   * @param {number} node
   */
  static fromPass({ pass, network, edges }, layer, node) {
    const { z, zTarget, root, heads, channels, width } = pass.attention(layer, node);
    const { w, w_target, w_root: _, ...parameters } = network.parameters[layer - 1];
    /** @type {(values: Float32Array, n: number, length?: number) => Float32Array} */
    const rowOf = (values, n, length = heads * channels) => values.subarray(n * length, (n + 1) * length);
    const { names } = network.features;
    return new Vectors(network, layer, node, {
      ...pass.surroundings(layer, node),
      z: (n) => rowOf(z, n),
      zTarget: rowOf(zTarget, node),
      sums: range(heads).flatMap((head) => pass.aggregated(layer, node, head)),
      root: root && rowOf(root, node, width),
      parameters,
      degree: (n) => edges.offsets[n + 1] - edges.offsets[n],
      features: {
        of: (n) => pass.features(n),
        nameOf: (column) => names[column] ?? `feature ${column}`,
        matrices: { w, w_target },
      },
    });
  }

  /**
   * @param {NetworkSettings} settings
   * @param {any} part as draw/vectors.py makes it
   * @param {number} node
   */
  static fromPart(settings, { members, z, degrees, features, ...part }, node) {
    const length = z.length / members.length;
    /** @type {(values: any, n: number) => any} */
    const entriesOf = (values, n) => values.subarray(...features.offsets.subarray(members.indexOf(n)).slice(0, 2));
    return new Vectors(settings, part.layer, node, {
      ...part,
      z: (n) => (members.includes(n) ? z.subarray(members.indexOf(n) * length).subarray(0, length) : undefined),
      degree: (n) => degrees[members.indexOf(n)],
      features: features && {
        of: (n) => ({ columns: entriesOf(features.columns, n), values: entriesOf(features.values, n) }),
        nameOf: (column) => features.names[column],
        matrices: features.matrices,
      },
    });
  }

  /**
   * Returns [C] one head's part of a vector of [H * C]. Heads count from 1.
   * @param {ArrayLike<number>} values
   * @param {number} head
   */
  ofHead(values, head) {
    return range(this.shape.channels, (head - 1) * this.shape.channels).map((at) => values[at]);
  }

  /**
   * Returns [C] one head's part of an output. Heads that are averaged share all of it.
   * @param {ArrayLike<number>} values
   * @param {number} head
   */
  ofOutput(values, head) {
    return this.ofHead(values, this.shape.concat ? head : 1);
  }

  /**
   * Returns one edge's vectors as a scoring takes them, or undefined if the source's are not known.
   * @param {number} source
   * @param {number} head
   */
  edge(source, head) {
    const { zTarget, parameters } = this.given;
    const z = this.given.z(source);
    if (!z) return undefined;
    return Object.fromEntries(
      Object.entries({ ...parameters, z, zTarget }).map(([name, values]) => [name, this.ofHead(values, head)]),
    );
  }

  /**
   * Returns the steps from one head's sum of messages to the layer's output, each as [name, values].
   * @param {number} head
   */
  steps(head) {
    const { sums, root, parameters } = this.given;
    const { heads, concat } = this.shape;
    /** @type {[string, number[]][]} */
    const steps = [["sum", this.ofHead(sums, head)]];
    /** @type {(name: string, values: ArrayLike<number>) => void} */
    const note = (name, values) => steps.push([name, this.ofOutput(values, head)]);
    let x = Float32Array.from(concat ? sums : meanOf(range(heads, 1).map((each) => this.ofHead(sums, each))));
    if (!concat && heads > 1) note(`mean of ${heads} heads`, x);
    for (const [name, term] of Object.entries({ "+ bias": parameters.bias, "+ root weight": root })) {
      if (term) note(name, (x = x.map((value, c) => value + term[c])));
    }
    if (concat) finish(this.settings, x, this.given, note);
    return steps;
  }

  /**
   * Splits an edge's score in layer 1 exactly among the features, as analysis/explanation.py does.
   * Returns the source's strongest named features, the sum of its `rest`, and that of the target's `own`.
   * @param {Edge} edge
   * @param {Head} head
   */
  split({ source }, head) {
    const { features } = this.given;
    const { heads, channels } = this.shape;
    const [shown, width] = [head === "mean" ? range(heads, 1) : [head], heads * channels];
    const factors = [new Float64Array(width), new Float64Array(width)];
    for (const each of shown) {
      const edge = this.edge(source, each);
      if (!features || !edge || !this.scoring.split) return undefined;
      this.scoring.split(edge).forEach((g, side) => factors[side].set(g, (each - 1) * channels));
    }
    const { of, nameOf, matrices } = /** @type {Features} */ (features);
    /** @type {(node: number, matrix: Float32Array, g: Float64Array) => [string, number][]} */
    const sharesOf = (node, matrix, g) => {
      const { columns, values } = of(node);
      return range(columns.length)
        .filter((n) => values[n])
        .map((n) => [nameOf(columns[n]), (values[n] * inner(matrix, columns[n] * width, g, 0, width)) / shown.length]);
    };
    let sent = sharesOf(source, matrices.w, factors[0]);
    let own = sharesOf(this.node, matrices.w_target ?? matrices.w, factors[1]);
    if (source === this.node) [sent, own] = [sent.map(([name, share], n) => [name, share + own[n][1]]), []];
    const named = sent.filter(([name]) => name).sort((x, y) => Math.abs(y[1]) - Math.abs(x[1]));
    const words = named.slice(0, WORDS_SHOWN);
    /** @param {[string, number][]} shares */
    const total = (shares) => sum(shares.map(([, share]) => share));
    return { words, rest: total(sent) - total(words), own: total(own), score: total(sent) + total(own) };
  }
}
