// Reading the parts that draw/graphs.py sends: a graph's nodes, its edges, and a run's outcome.
/* global element, dot, percent, signed, writeUndo, NEW_ID, FALSE_LINK */
/* exported Nodes, edgeOffsets, writeClasses, writeCard, writeSource */

const [UNUSED, TRAINING] = [0, 1];
const ROLES = ["", "training ", "validation ", "test "];

class Nodes {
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

// [n + 1] the edges into node i are those from offsets[i] to offsets[i + 1].
function edgeOffsets(edges) {
  if (!edges.offsets) {
    edges.offsets = new Int32Array(edges.isComplete.length + 1);
    for (const target of edges.target) edges.offsets[target + 1]++;
    for (let n = 1; n < edges.offsets.length; n++) edges.offsets[n] += edges.offsets[n - 1];
  }
  return edges.offsets;
}

function writeClasses(legend, { classes, palette }) {
  legend.replaceChildren();
  classes.forEach((name, label) => {
    const item = element("span", legend);
    dot(item, palette[label]);
    item.append(name);
  });
}

// The first cell of a row about one edge.
function writeSource(row, nodes, { source, isLoop, origin }, change) {
  const cell = element("div", element("td", row, { className: "name" }));
  const button = element(change ? "button" : "span", cell, { title: nodes.label(source) });
  Object.assign(button.dataset, change && { go: change }, { id: nodes.ids[source] });
  dot(button, nodes.colour(source), nodes.className(source));
  button.append(isLoop ? "Itself" : nodes.label(source));
  if (origin === FALSE_LINK) element("small", cell, { className: "added", textContent: "✕ false" });
}

// A node's title, its class, and what the run makes of it, beside what it did before an edit.
function writeCard(parent, subject, withPrediction = true) {
  const { nodes, node, trace, before, isHidden, edits } = subject;
  const card = element("div", parent, { className: "card" });
  element("b", card, { className: "title", textContent: nodes.label(node), title: nodes.label(node) });
  const facts = element("p", card, { className: "facts" });
  if (nodes.classes.length && !nodes.isNew(node)) {
    const truth = element("span", facts);
    dot(truth, nodes.colour(node));
    truth.append(nodes.className(node));
  }
  const role = nodes.isNew(node)
    ? `your own ${nodes.noun}`
    : `${ROLES[trace.split[node] ?? UNUSED]}${nodes.noun} ${nodes.ids[node]}`;
  element("span", facts, { className: "faint", textContent: role });
  const [label, probability] = (withPrediction && !isHidden && trace.likeliest(node)[0]) || [];
  if (label !== undefined) {
    const guess = element("span", facts, { textContent: "Predicted: " });
    dot(guess, nodes.palette[label]);
    guess.append(`${nodes.classes[label]}, `);
    element("b", guess, { className: "probability", textContent: percent(probability) });
    const verdict = label === nodes.labels[node] ? "right" : "wrong";
    if (nodes.labels[node] >= 0) element("b", guess, { className: verdict, textContent: ` (${verdict})` });
    const [was, wasProbability] = before?.likeliest[0] ?? [];
    const change =
      was === label
        ? `${signed(100 * (probability - wasProbability), 1)} points`
        : `was ${nodes.classes[was]}, ${percent(wasProbability)}`;
    if (was !== undefined) element("b", facts, { className: "change", textContent: change });
  }
  if ((edits.list.length || (subject.isEdited && !subject.facts.leadsWithK)) && subject.epoch < 0)
    writeUndo(card, subject);
  return card;
}

Nodes.TRAINING = TRAINING;
