// @ts-nocheck
// A node's receptive field on the map, growing hop by hop. It follows the edges, and runs no network.

import { element } from "../../dom.js";
import { counted, percent } from "../../format.js";
import { GraphMap } from "../../map/map.js";
import { edgeOffsets } from "../../network/edits.js";
import { Nodes } from "../../network/nodes.js";
import { Player } from "./base.js";

const [UNREACHED, EARLIER, LATEST] = [0, 1, 2];
const REACH_COLOURS = ["#8b93a355", "#8b5cf6", "#e69f00"];

/**
 * Returns how many hops a message needs from each node to this one (-1 if it never arrives), and how
 * many nodes lie at each number of hops.
 * @param {{source: ArrayLike<number>, target: ArrayLike<number>}} edges
 * @param {number} node
 * @returns {{hops: Int32Array, counts: number[]}}
 */
function reachOf(edges, node) {
  const offsets = edgeOffsets(edges);
  const hops = new Int32Array(offsets.length - 1).fill(-1);
  const [queue, counts] = [[node], []];
  hops[node] = 0;
  for (const target of queue) {
    counts[hops[target]] = (counts[hops[target]] ?? 0) + 1;
    for (let e = offsets[target]; e < offsets[target + 1]; e++) {
      if (hops[edges.source[e]] >= 0) continue;
      hops[edges.source[e]] = hops[target] + 1;
      queue.push(edges.source[e]);
    }
  }
  return { hops, counts };
}

export class ReachPlayer extends Player {
  start() {
    this.map = new GraphMap(element("div", this.root, { className: "scene" }), this.stage, this.signal, () => []);
  }

  follow() {
    const { stage, block } = this;
    const [nodes, edges] = [Nodes.of(stage.part(block.parts.graph)), stage.part(block.parts.edges)];
    const node = (block.reach ? undefined : nodes.places.get(stage.nodes([])[0])) ?? nodes.places.get(block.node);
    const within = Number(stage.value("reach") ?? block.hops);
    const { hops, counts } = stage.part(block.reach) ?? reachOf(edges, node);
    const colour = Uint8Array.from(hops, (hop) =>
      hop < 0 || hop > within ? UNREACHED : hop < within ? EARLIER : LATEST,
    );
    const labels = ["out of reach", "reached earlier", `${counted(within, "hop")} away`];
    this.map.draw(nodes, edges, block.parts.graph + block.parts.edges, [nodes.ids[node]], {
      colour,
      palette: REACH_COLOURS,
      large: colour.map((each) => each !== UNREACHED),
      square: colour.map((each) => each === LATEST),
      facts: [{ label: "Hops", text: (n) => (hops[n] < 0 ? "never arrives" : hops[n]) }],
      legend: labels.map((label, n) => ({
        label,
        colour: REACH_COLOURS[n],
        mark: n === LATEST ? "square" : undefined,
      })),
      nodesDigest: [block.parts.edges, node, within].join(),
    });
    const reached = counts.slice(0, within + 1).reduce((sum, each) => sum + each);
    const rest = within < counts.length - 1 || reached === nodes.total ? "" : " No number of hops reaches the others.";
    stage.replace.answer(
      `With ${counted(within, "layer")}, the ringed ${nodes.noun} can hear from ${counted(reached, nodes.noun)}, ` +
        `itself included. That is ${percent(reached / nodes.total)} of the graph.${rest}`,
    );
    this.root.dataset.drawn = within;
  }
}
