// @ts-nocheck
// The edges into one node, and their description for a picture, as draw/neighbourhood.py has it.

import { FALSE_LINK } from "./edits.js";
import { headView } from "./trace.js";

export const [TITLED, SECOND_HOP, FRINGE_DRAWN] = [12, 4, 40];

// [count] points clockwise on an oval, each with a row of its own on its side.
export function places(count) {
  const right = Math.ceil(count / 2);
  return Array.from({ length: count }, (_, n) => {
    const [side, row, rows] = n < right ? [1, n, right] : [-1, count - 1 - n, count - right];
    const y = (2 * row + 1) / rows - 1;
    return [side * Math.sqrt(1 - 0.6 * y ** 2), y];
  });
}

export class Neighbourhood {
  // `all` has the edges, strongest first.
  constructor(trace, node, layer, head) {
    const { nodes, edges } = trace;
    Object.assign(this, { trace, nodes, node, layer, head, attention: trace.attention(layer, node) });
    const rows = Array.from(
      { length: edges.offsets[node + 1] - edges.offsets[node] },
      (_, n) => edges.offsets[node] + n,
    );
    this.all = rows
      .filter((row) => this.attention.present?.[row] ?? true)
      .map((row) => ({
        row,
        source: edges.source[row],
        isLoop: edges.source[row] === node,
        origin: edges.added[row],
        ...headView(this.attention, row, head),
      }))
      .sort((a, b) => b.weight - a.weight || a.source - b.source);
    this.kept = this.all.filter((edge) => edge.isKept);
    this.cut = (edges.cut ?? [])
      .filter(({ target }) => target === node)
      .map(({ source }) => ({ source, isLoop: source === node, weight: 0, isCut: true }));
    this.uniform = 1 / this.all.length;
    this.total = this.all.reduce((sum, edge) => sum + edge.weight, 0);
  }

  // The root path's share of the output, or null.
  get root() {
    return this.trace.rootShares(this.layer, this.node)?.[this.head === "mean" ? 0 : this.head] ?? null;
  }

  // How many of the heads on show are switched off: "", "some" or "all".
  get headsOff() {
    const { trace, layer, head } = this;
    const shown = head === "mean" ? Array.from({ length: this.attention.heads }, (_, n) => n + 1) : [head];
    const off = shown.filter((each) => trace.droppedHeads.has(`${layer},${each}`));
    return off.length === shown.length ? "all" : off.length ? "some" : "";
  }

  get isOff() {
    return this.headsOff === "all";
  }

  // What a list says in place of the weight of an edge that is not kept.
  get notKept() {
    return this.isOff ? "off" : "dropped";
  }

  from(id) {
    return [...this.all, ...this.cut].find((edge) => this.nodes.ids[edge.source] === id);
  }

  // The named edge, or else the strongest from another node.
  chosen(id) {
    return this.from(id) ?? this.all.find((edge) => !edge.isLoop) ?? this.all[0];
  }

  // The node itself, then its own class, then the others: no layer, head, K or model changes this.
  inStillOrder(edges) {
    const { labels } = this.nodes;
    const isOther = (edge) => labels[edge.source] !== labels[this.node];
    return edges.toSorted(
      (a, b) =>
        b.isLoop - a.isLoop || isOther(a) - isOther(b) || labels[a.source] - labels[b.source] || a.source - b.source,
    );
  }

  // The chosen edge and those that were cut always have a title, and so do the sources in `titled`.
  describe(hops, chosen, titled = []) {
    const isWanted = (edge) => Boolean(edge === chosen || edge.isCut || titled.includes(edge.source));
    const others = [...this.all, ...this.cut].filter((edge) => !edge.isLoop).sort((a, b) => isWanted(b) - isWanted(a));
    const rest = others
      .slice(TITLED)
      .filter((edge) => !edge.isCut)
      .sort((a, b) => a.source - b.source);
    const loop = [...this.all, ...this.cut].find((edge) => edge.isLoop);
    const stride = 1 + Math.floor(rest.length / FRINGE_DRAWN);
    return {
      target: this.nodes.tag(this.node),
      loop: loop ? this.arrow(loop, 1) : null,
      arrows: this.inStillOrder(others.slice(0, TITLED)).map((edge) => this.arrow(edge, hops)),
      fringe: {
        count: rest.length,
        kept: rest.filter((edge) => edge.isKept).length,
        weight: rest.reduce((sum, edge) => sum + edge.weight, 0),
        colours: rest.filter((_, n) => n % stride === 0).map((edge) => this.nodes.colour(edge.source)),
      },
      uniform: this.all.length && this.attention.scores ? this.uniform : null,
      total: this.total,
      root: this.root,
      heads_off: this.headsOff,
    };
  }

  arrow({ source, weight, isKept, isCut, origin }, hops) {
    return {
      source: this.nodes.tag(source),
      weight,
      status: isCut ? "absent" : isKept ? "kept" : "dropped",
      origin: origin ? (origin === FALSE_LINK ? "false" : "added") : "",
      relation: this.nodes.relation(source, this.node),
      further: hops === 2 && !isCut && this.trace.edges.isComplete[source] ? this.secondHop(source) : [],
    };
  }

  secondHop(source) {
    const further = new Neighbourhood(this.trace, source, this.layer, this.head);
    const strongest = further.all.filter((edge) => !edge.isLoop && edge.source !== this.node).slice(0, SECOND_HOP);
    return strongest.sort((a, b) => a.source - b.source).map((edge) => further.arrow(edge, 1));
  }
}
