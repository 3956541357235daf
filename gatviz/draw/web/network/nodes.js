// @ts-nocheck
// A graph's nodes, as draw/graphs.py sends them.

import { NEW_ID } from "./edits.js";

export const [TRAINING, VALIDATION] = [1, 2]; // parts of the split

export class Nodes {
  static of(graph) {
    return (graph.nodes ??= new Nodes(graph));
  }

  constructor(graph) {
    Object.assign(this, graph, { places: new Map(graph.ids.map((id, n) => [id, n])) });
  }

  get featureNoun() {
    return this.hasWords ? "words" : "features";
  }

  isNew(n) {
    return Boolean(this.paper) && n === this.ids.length - 1;
  }

  // With the paper that some edits write, last, and on the map among those that it cites.
  withPaper(edits) {
    const { paper } = edits;
    const cited = edits
      .of("add")
      .filter((edit) => edit.includes(NEW_ID, 1))
      .flatMap((edit) => edit.slice(1))
      .map((id) => this.places.get(id))
      .filter((n) => n >= 0);
    const middle = [0, 1].map(
      (axis) => cited.reduce((sum, n) => sum + this.xy[2 * n + axis], 0) / (cited.length || 1) + 0.01,
    );
    return Object.assign(Object.create(this), {
      paper,
      ids: [...this.ids, NEW_ID],
      names: [...(this.names ?? this.ids.map(() => "")), paper.title],
      places: new Map(this.places).set(NEW_ID, this.ids.length),
      labels: Int32Array.from([...this.labels, -1]),
      xy: Float32Array.from([...this.xy, ...middle]),
      total: this.total + 1,
    });
  }

  // Rarest first.
  wordsOf(n) {
    if (this.isNew(n)) return this.paper.words;
    return Array.from(
      this.words.subarray(this.wordOffsets[n], this.wordOffsets[n + 1]),
      (word) => this.vocabulary[word],
    );
  }

  // As Graph.label has it.
  label(n) {
    const words = this.isSparse ? this.wordsOf(n).slice(0, 3) : [];
    if (this.names?.[n] || !words.length) return this.names?.[n] || this.ids[n];
    return `${this.noun[0].toUpperCase()}${this.noun.slice(1)} ${this.ids[n]}: ${words.join(", ")}`;
  }

  colour(n) {
    return this.palette.at(this.labels[n]);
  }

  className(n) {
    return this.classes[this.labels[n]] ?? "unlabelled";
  }

  tag(n) {
    return { id: this.ids[n], name: this.label(n), label: this.className(n), colour: this.colour(n) };
  }

  // What a source is to its target, where the links are citations.
  relation(source, target) {
    const { citing, cited } = this;
    if (!citing.length || source === target) return "";
    const graph = this.paper ? Object.getPrototypeOf(this) : this;
    const key = (from, to) => from * graph.ids.length + to;
    graph.citations ??= new Set(Array.from(citing, (from, n) => key(from, cited[n])));
    const cites = (from, to) => this.isNew(from) || (!this.isNew(to) && graph.citations.has(key(from, to)));
    if (cites(source, target)) return cites(target, source) ? "cite each other" : "cites it";
    return cites(target, source) ? "cited by it" : "";
  }
}
