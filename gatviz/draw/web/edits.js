// The address's `edit` parameters, as state/edits.py has them, and what they do to a graph.
/* global changeOf, edgeOffsets */
/* exported Edits, NEW_ID, ADDED, FALSE_LINK */

const NEW_ID = "yours";
const MAX_EDITS = 40;
const [FALSE_LINK, ADDED] = [1, 2]; // an edge's `added`, if it is not the graph's own

class Edits {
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
    return this.list.length >= MAX_EDITS;
  }

  of(...verbs) {
    return this.list.filter(([verb]) => verbs.includes(verb));
  }

  plus(...edit) {
    return this.isFull ? this : new Edits([...this.list, edit.map(String)]);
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

  // It comes first, since later edits may name it.
  withPaper(title, words) {
    const others = this.without(([verb, id]) => verb === "paper" || (["on", "off"].includes(verb) && id === NEW_ID));
    return new Edits([["paper", title, words.join(" ")], ...others.list]);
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
