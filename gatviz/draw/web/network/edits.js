// @ts-nocheck
// The address's `edit` parameters, as state/edits.py has them, and what they do to a graph.

import { changeOf } from "../stage/address.js";

export const NEW_ID = "yours";
const MAX_EDITS = 40;
export const [FALSE_LINK, ADDED] = [1, 2]; // an edge's `added`, if it is not the graph's own

// The verb that takes each one back.
const OPPOSITES = { cut: "add", add: "cut", off: "on", on: "off", head: "head" };

// [n + 1] the edges into node i are those from offsets[i] to offsets[i + 1].
export function edgeOffsets(edges) {
  if (!edges.offsets) {
    edges.offsets = new Int32Array(edges.isComplete.length + 1);
    for (const target of edges.target) edges.offsets[target + 1]++;
    for (let n = 1; n < edges.offsets.length; n++) edges.offsets[n] += edges.offsets[n - 1];
  }
  return edges.offsets;
}

export class Edits {
  // Each is [verb, first, second].
  constructor(list) {
    this.list = list;
  }

  static in(query) {
    const cells = (text) =>
      Array.from(
        `${text},`.matchAll(/"((?:[^"]|"")*)",|([^,]*),/g),
        ([, quoted, plain]) => quoted?.replaceAll('""', '"') ?? plain,
      );
    return new Edits(
      query
        .getAll("edit")
        .map(cells)
        .filter((edit) => edit.length === 3),
    );
  }

  // The change of the address that leads to these.
  get change() {
    const cell = (text) => (/^[\p{L}\p{N}]+$/u.test(text) ? text : `"${String(text).replaceAll('"', '""')}"`);
    return changeOf({ edit: this.list.length ? this.list.map((edit) => edit.map(cell).join()) : "" });
  }

  get isFull() {
    return this.inForce().list.length >= MAX_EDITS;
  }

  of(...verbs) {
    return this.list.filter(([verb]) => verbs.includes(verb));
  }

  // Without any edit that a later one takes back, and without that later one.
  inForce() {
    const list = [];
    for (const [verb, first, second] of this.list) {
      const earlier = list.findLastIndex(
        (edit) => edit[0] === OPPOSITES[verb] && edit[1] === first && edit[2] === second,
      );
      if (earlier < 0) list.push([verb, first, second]);
      else list.splice(earlier, 1);
    }
    return new Edits(list);
  }

  // The new edit comes last, so that Undo takes it back. Older ones that cancel out use up no room.
  plus(...edit) {
    const longer = new Edits([...this.inForce().list, edit.map(String)]);
    return [longer, longer.inForce()].find(({ list }) => list.length <= MAX_EDITS) ?? this;
  }

  without(isGone) {
    return new Edits(this.list.filter((edit, place) => !isGone(edit, place)));
  }

  undone() {
    return this.without((_, place) => place === this.list.length - 1);
  }

  get paper() {
    const [, title, words] = this.of("paper").at(-1) ?? [];
    return title === undefined ? null : { title, words: words.split(" ").filter(Boolean) };
  }

  // The paper comes first, since later edits may name it. A word that is switched off stays off.
  withPaper(title, words) {
    const isGone = ([verb, id, word]) => ["on", "off"].includes(verb) && id === NEW_ID && !words.includes(word);
    const others = this.without((edit) => edit[0] === "paper" || isGone(edit));
    return new Edits([["paper", title, words.join(" ")], ...others.list]);
  }

  // A node's words after these edits, given the words that it had.
  wordsOf(id, words) {
    const on = new Set(words);
    for (const [verb, owner, word] of this.of("on", "off"))
      if (owner === id) on[verb === "on" ? "add" : "delete"](word);
    return [...on];
  }

  // A head that is named twice is back on.
  droppedHeads(already) {
    const dropped = new Set();
    for (const [, layer, head] of this.of("head"))
      if (!dropped.delete(`${layer},${head}`)) dropped.add(`${layer},${head}`);
    return new Set([...dropped, ...already.map(String)]);
  }

  // The features of each node that has other words now.
  rows(network, nodes) {
    const columnOf =
      network.features.columnOf ?? new Map(network.features.names.map((name, column) => [name, column]).reverse());
    network.features.columnOf = columnOf;
    const own = new Map(); // by node: its first values by column, and the columns that are on
    const wordsOf = (node) => {
      if (!own.has(node)) {
        const { columns, values } = nodes.isNew(node) ? { columns: [] } : network.row(node);
        own.set(node, { had: new Map(Array.from(columns, (column, n) => [column, values[n]])), on: new Set(columns) });
      }
      return own.get(node).on;
    };
    if (nodes.isNew(nodes.ids.length - 1)) {
      const on = wordsOf(nodes.ids.length - 1);
      for (const word of this.paper.words) if (columnOf.has(word)) on.add(columnOf.get(word));
    }
    for (const [verb, id, word] of this.of("on", "off")) {
      if (nodes.places.has(id) && columnOf.has(word))
        wordsOf(nodes.places.get(id))[verb === "on" ? "add" : "delete"](columnOf.get(word));
    }
    return new Map(
      [...own].map(([node, { had, on }]) => {
        const columns = Int32Array.from(on).sort();
        return [node, { columns, values: Float32Array.from(columns, (column) => had.get(column) ?? 1) }];
      }),
    );
  }

  // The edges after cuts and additions, still sorted by target and source. `cut` has those gone.
  edges(base, nodes, { direction, self_loops }) {
    const size = nodes.ids.length;
    const wanted = new Map(); // by target * size + source: whether the edge is there
    if (size > base.isComplete.length && self_loops) wanted.set((size - 1) * (size + 1), true);
    for (const [verb, ...ids] of this.of("cut", "add")) {
      const [from, to] = ids.map((id) => nodes.places.get(id));
      if (from === undefined || to === undefined) continue;
      if (direction !== "reverse") wanted.set(to * size + from, verb === "add");
      if (direction !== "forward") wanted.set(from * size + to, verb === "add");
    }
    if (!wanted.size && size === base.isComplete.length) return base;

    const most = base.source.length + wanted.size;
    const [source, target, added] = [new Int32Array(most), new Int32Array(most), new Uint8Array(most)];
    const changes = [...wanted].sort(([a], [b]) => a - b);
    const cut = [];
    let [count, row] = [0, 0];
    const copyUpTo = (key) => {
      const from = row;
      while (row < base.source.length && base.target[row] * size + base.source[row] < key) row++;
      for (const [to, old] of [
        [source, base.source],
        [target, base.target],
        [added, base.added],
      ])
        to.set(old.subarray(from, row), count);
      count += row - from;
    };
    for (const [key, isThere] of changes) {
      copyUpTo(key);
      const edge = { source: key % size, target: Math.floor(key / size) };
      const isOld = base.target[row] === edge.target && base.source[row] === edge.source;
      if (isOld && !isThere) {
        cut.push(edge);
        row++;
      } else if (!isOld && isThere) {
        const isNewLoop = edge.source === edge.target && nodes.isNew(edge.source);
        [source[count], target[count], added[count]] = [edge.source, edge.target, isNewLoop ? 0 : ADDED];
        count++;
      }
    }
    copyUpTo(Infinity);
    const edges = {
      source: source.subarray(0, count),
      target: target.subarray(0, count),
      added: added.subarray(0, count),
      isComplete: new Uint8Array(size).fill(1),
      cut,
    };
    edgeOffsets(edges);
    return edges;
  }
}
