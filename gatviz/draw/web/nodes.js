// Reading the parts that draw/graphs.py sends: a graph's nodes, its edges, and a run's outcome.
/* global element, dot, percent */
/* exported Nodes, edgeOffsets, writeClasses, writeCard */

const [UNUSED, TRAINING] = [0, 1];
const ROLES = ["", "training ", "validation ", "test "];

class Nodes {
  static of(graph) {
    return (graph.nodes ??= new Nodes(graph));
  }

  constructor(graph) {
    Object.assign(this, graph, { places: new Map(graph.ids.map((id, n) => [id, n])) });
  }

  // Rarest first.
  wordsOf(n) {
    return Array.from(this.words.subarray(this.wordOffsets[n], this.wordOffsets[n + 1]), (word) => this.vocabulary[word]);
  }

  // As Graph.label has it.
  label(n) {
    const words = this.hasWords ? this.wordsOf(n).slice(0, 3) : [];
    if (this.names?.[n] || !words.length) return this.names?.[n] || this.ids[n];
    return `${this.noun[0].toUpperCase()}${this.noun.slice(1)} ${this.ids[n]}: ${words.join(", ")}`;
  }

  colour(n) {
    return this.palette.at(this.labels[n]);
  }

  className(n) {
    return this.classes[this.labels[n]] ?? "unlabelled";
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

// A node's title, its class, and what the run makes of it.
function writeCard(parent, nodes, n, outcome, withPrediction) {
  const card = element("div", parent, { className: "card" });
  element("b", card, { className: "title", textContent: nodes.label(n), title: nodes.label(n) });
  const facts = element("p", card, { className: "facts" });
  if (nodes.classes.length) {
    const truth = element("span", facts);
    dot(truth, nodes.colour(n));
    truth.append(nodes.className(n));
  }
  element("span", facts, { className: "faint", textContent: `${ROLES[outcome?.split[n] ?? UNUSED]}${nodes.noun} ${nodes.ids[n]}` });
  if (withPrediction && outcome.width) {
    const label = outcome.likeliest[n * outcome.width];
    const guess = element("span", facts, { textContent: "Predicted: " });
    dot(guess, nodes.palette[label]);
    guess.append(`${nodes.classes[label]} `);
    element("b", guess, { className: "probability", textContent: percent(outcome.probabilities[n * outcome.width]) });
    const verdict = label === nodes.labels[n] ? "right" : "wrong";
    if (nodes.labels[n] >= 0) element("b", guess, { className: verdict, textContent: ` (${verdict})` });
  }
  return card;
}

Nodes.TRAINING = TRAINING;
