// The panels that touch the graph: a node's words, its links, and what K does to the whole graph.
/* global accuracyText, element, Edits, PANELS, Panel, Slot, goButton, writeShare, percent, signed, counted, shortened, NEW_ID, FALSE_LINK */
/* exported predictionUnder, writeUndo */

const MOVED_FROM = 1e-6; // in a probability
const MAX_WORDS_WEIGHED = 60;
const KNOWN_PARTS = [1, 2]; // of the split: training and validation

// A node's classes under other edits. It yields now and then.
function* predictionUnder(runner, edits, k, node) {
  const trace = runner.once(edits, k);
  yield* trace.isReady ? [undefined] : trace.complete();
  return trace.likeliest(node);
}

// Neither takes a written paper away.
function writeUndo(parent, { edits, k, runner }) {
  const paper = edits.without(([verb]) => verb !== "paper");
  const hasOthers = edits.list.length > paper.list.length;
  if (!hasOthers && k === runner.ownK) return;
  const actions = element("p", parent, { className: "actions unsaved" });
  if (hasOthers) goButton(actions, "Undo", edits.undone().change);
  goButton(actions, "Reset", `${paper.change}&k=`);
  if (edits.isFull)
    element("span", actions, { className: "faint", textContent: "That is as many edits as a link holds." });
}

PANELS.words = class extends Panel {
  static title = () => "Words";
  static isOffered = ({ facts, trace }) => !facts.leadsWithK && Boolean(trace.pass) && facts.hasWords;

  // Its words that are on, and those that an edit has switched off.
  static wordsOf({ trace: { pass, network }, node, edits, id }) {
    const { columns } = pass.rows.get(node) ?? network.row(node);
    const on = Array.from(columns, (column) => network.features.names[column]).filter(Boolean);
    const off = edits
      .of("off")
      .filter(([, owner, word]) => owner === id && !on.includes(word))
      .map(([, , word]) => word);
    return { on: [...new Set(on)], off: [...new Set(off)], unnamed: columns.length - on.length };
  }

  // By word: how far the probability of the predicted class falls without it.
  *falls(subject, words) {
    const { runner, trace, edits, k, node, id } = subject;
    const [[label, probability]] = trace.likeliest(node);
    const falls = [];
    for (const word of words.slice(0, MAX_WORDS_WEIGHED)) {
      const without = yield* predictionUnder(runner, new Edits([...edits.list, ["off", id, word]]), k, node);
      falls.push([word, probability - without.find(([each]) => each === label)[1]]);
    }
    return falls.sort((a, b) => b[1] - a[1]);
  }

  facts(subject) {
    const words = this.constructor.wordsOf(subject);
    return {
      ...words,
      falls: this.view.later("words", `${subject.trace.key} ${subject.node}`, () => this.falls(subject, words.on)),
    };
  }

  write(subject, { on, off, unnamed, falls }) {
    const { root } = this;
    const { nodes, node, trace, edits, id } = subject;
    const name = nodes.classes[trace.likeliest(node)[0][0]];
    const [word, fall] = falls?.[0] ?? [];
    const finding =
      fall >= 0.0005
        ? `It rests most on “${word}”: without that, ${name} loses ${signed(100 * fall, 1).slice(1)} points.`
        : "No one word matters by as much as a tenth of a point.";
    element("b", root, { className: "title", textContent: `Which words make it ${name}?` });
    element("p", root, { className: "reason", textContent: falls ? finding : "Removing each word in turn…" });
    const table = element("div", root, { className: "shares" });
    const largest = Math.max(0.05, ...(falls ?? []).map(([, each]) => Math.abs(each)));
    const weighed = new Map(falls);
    for (const each of [...off, ...weighed.keys(), ...on.filter((other) => !weighed.has(other))]) {
      const isOn = on.includes(each);
      const button = goButton(table, each, subject.changeTo(edits.plus(isOn ? "off" : "on", id, each)), "word switch");
      Object.assign(button, { role: "switch", ariaChecked: isOn, title: `Switch “${each}” ${isOn ? "off" : "on"}` });
      writeShare(
        table,
        weighed.get(each) ?? 0,
        largest,
        !isOn ? "off" : weighed.has(each) ? signed(100 * weighed.get(each), 1) : "",
      );
    }
    const rest = unnamed ? ` It also has ${counted(unnamed, "word")} with no name.` : "";
    element("p", root, {
      className: "faint sum",
      textContent: `Points of probability that each adds. Click one to switch it off.${rest}`,
    });
  }
};

PANELS["what-if"] = class {
  static title = () => "What if";
  static isOffered = ({ facts }) => !facts.leadsWithK && facts.canEditLinks;

  constructor(root, view) {
    this.view = view;
    this.sentence = element("p", root, { className: "reason" });
    this.search = new Slot(root, view.stage);
    this.list = element("div", root);
  }

  close() {
    this.search.remove();
  }

  *reach({ runner: { base }, trace }) {
    yield* base.complete();
    yield* trace.complete();
    let [moved, flipped] = [0, 0];
    for (let node = 0; node < base.nodes.ids.length; node++) {
      const [before, after] = [base.likeliest(node)[0], trace.likeliest(node)[0]];
      moved += before[0] !== after[0] || Math.abs(before[1] - after[1]) > MOVED_FROM;
      flipped += before[0] !== after[0];
      if (node % 256 === 0) yield;
    }
    return { moved, flipped };
  }

  show(subject) {
    const { view } = this;
    const { nodes, edits, isEdited, trace, runner, facts } = subject;
    this.search.show({
      kind: "Search",
      label: "Add a link from",
      graph: runner.parts.graph,
      action: "add",
      onChoose: (id) => view.link(id),
    });
    const reach = isEdited && view.later("reach", trace.key, () => this.reach(subject));
    const accuracy = view.accuracy(subject);
    let text =
      "Cut an edge with ✂, or add one here, or by dragging on the whole graph or the second hop. What the network has learnt stays frozen.";
    if (isEdited) text = "Running the whole graph…";
    if (reach)
      text = `The edits reach ${counted(reach.moved, nodes.noun)} and change ${counted(reach.flipped, "prediction")}.`;
    if (reach && Number.isFinite(accuracy))
      text += ` Validation accuracy goes from ${accuracyText(facts.accuracy, facts.valNodes)} to ${accuracyText(accuracy, facts.valNodes)}.`;
    this.sentence.textContent = text;
    if (edits.change === this.listed) return;
    this.listed = edits.change;
    this.list.replaceChildren();
    const name = (id) => (nodes.places.has(id) ? `“${shortened(nodes.label(nodes.places.get(id)), 36)}”` : id);
    const list = element("ol", this.list, { className: "edits" });
    for (const [verb, first, second] of edits.list) {
      const texts = {
        head: `Switched head ${second} of layer ${first}`,
        paper: `Wrote ${name(NEW_ID)}`,
        cut: `Cut ${name(first)} – ${name(second)}`,
        add: `Linked ${name(first)} – ${name(second)}`,
      };
      element("li", list, { textContent: texts[verb] ?? `Switched “${second}” ${verb} in ${name(first)}` });
    }
  }
};

// Top-K's figures for the whole graph, over all heads that are on, as analysis/top_k.py has them.
PANELS.effect = class extends Panel {
  static title = () => "The whole graph";
  static isOffered = ({ facts, trace }) => facts.leadsWithK && (facts.effect || trace.edges.isComplete.every(Boolean));

  *effect({ trace, facts }) {
    yield* trace.complete();
    const { edges, nodes, split } = trace;
    const headsOff = (number) => [...trace.droppedHeads].filter((pair) => pair.startsWith(`${number},`)).length;
    const layers = facts.heads.map((heads, n) => ({ ...trace.attention(n + 1, 0), headsOn: heads - headsOff(n + 1) }));
    const known = (node) => (KNOWN_PARTS.includes(split[node]) ? nodes.labels[node] : -1);
    const sums = { kept: 0, within: 0, across: 0, added: 0, addedKept: 0 };
    const losers = new Set();
    for (let e = 0; e < edges.source.length; e++) {
      let [kept, chances] = [0, 0];
      for (const layer of layers) {
        chances += layer.headsOn * (layer.present?.[e] ?? 1);
        for (let head = 0; head < layer.heads; head++) kept += layer.kept[e * layer.heads + head];
      }
      const [share, source, target] = [kept / Math.max(chances, 1), edges.source[e], edges.target[e]];
      sums.kept += share;
      if (share < 1) losers.add(target);
      if (source !== target && Math.min(known(source), known(target)) >= 0)
        sums[known(source) === known(target) ? "within" : "across"] += share;
      if (edges.added[e] === FALSE_LINK) [sums.added, sums.addedKept] = [sums.added + 1, sums.addedKept + share];
      if (e % 4096 === 0) yield;
    }
    return {
      edges_kept: sums.kept / edges.source.length,
      nodes_affected: losers.size / nodes.ids.length,
      within_class: sums.within / (sums.within + sums.across),
      added_removed: 1 - sums.addedKept / sums.added,
    };
  }

  // The last figures stay until the next are there.
  facts(subject) {
    const { facts, trace, runner, stage, k } = subject;
    const hasLayers = facts.effect || (runner.parts.layers ?? []).map((name) => stage.part(name)).every(Boolean);
    const effect =
      facts.effect ?? (hasLayers ? this.view.later("effect", trace.key, () => this.effect(subject)) : undefined);
    const accuracy = this.view.accuracy(subject);
    if (effect && accuracy !== undefined) this.known = { ...effect, accuracy, k: k < Infinity ? k : "all" };
    return this.known;
  }

  write({ nodes, facts, isEdited, runner }, effect) {
    if (!effect) return;
    const { root } = this;
    element("b", root, { className: "title", textContent: `The whole graph at K=${effect.k}` });
    const labels = {
      edges_kept: "edges kept",
      nodes_affected: `${nodes.noun}s that lose any`,
      within_class: "kept edges within a class",
      added_removed: "false links dropped",
      accuracy: "validation accuracy",
    };
    const table = element("table", root, { className: "facts" });
    for (const [name, label] of Object.entries(labels).filter(([each]) => Number.isFinite(effect[each]))) {
      const row = element("tr", table);
      const textContent = name === "accuracy" ? accuracyText(effect[name], facts.valNodes) : percent(effect[name]);
      element("td", row, { className: "number weight", textContent });
      element("td", row, { className: "wide", textContent: label });
    }
    const trainedK = facts.trainedK ?? "all";
    if (!facts.wasTrainedHere || (trainedK === effect.k && !isEdited)) return;
    const asTrained = isEdited && runner.isAsTrained ? facts.accuracy : facts.before?.accuracy;
    const gives = Number.isFinite(asTrained) ? `, which gives ${accuracyText(asTrained, facts.valNodes)}` : "";
    element("p", root, { className: "faint", textContent: `It was trained with K=${trainedK}${gives}.` });
  }
};
