// Writing a paper of one's own: its words, whom it cites, and what two models take it for.
/* global element, PANELS, Slot, Edits, Runner, Vocabulary, goButton, predictionUnder, keepingFocus, dot, changeOf */
/* global percent, counted, shortened, NEW_ID */

const [MAX_TITLE, MAX_TEXT, MAX_PAPER_WORDS] = [80, 6000, 120];
const TYPING_MS = 200;
const SUGGESTED = 3;
const UNTITLED = "Your paper";

PANELS.write = class {
  static title = () => "Write your own";
  static isOffered = ({ facts, trace }) => !facts.leadsWithK && Boolean(trace.pass) && facts.canWrite;
  static opening = ({ edits }) => (edits.paper ? changeOf({ node: NEW_ID, source: "" }) : "");

  constructor(root, view) {
    this.view = view;
    [this.verdict, this.examples] = [element("div", root, { className: "verdict" }), element("p", root, { className: "actions examples unsaved" })];
    const form = element("div", root, { className: "form unsaved", oninput: () => this.onType() });
    this.title = element("input", form, { type: "text", maxLength: MAX_TITLE, placeholder: "A title", ariaLabel: "Title" });
    this.text = element("textarea", form, { rows: 2, maxLength: MAX_TEXT, placeholder: "Paste an abstract, or type some words", ariaLabel: "Abstract" });
    [this.words, this.citations] = [element("p", root, { className: "chips known" }), element("div", root, { className: "citations" })];
    this.search = new Slot(root, view.stage);
  }

  close() {
    clearTimeout(this.typing);
    this.search.remove();
  }

  get vocabulary() {
    const { features } = this.view.subject.trace.network;
    return (features.vocabulary ??= new Vocabulary(features.names));
  }

  get typed() {
    const words = this.vocabulary.wordsIn(`${this.title.value} ${this.text.value}`).slice(0, MAX_PAPER_WORDS);
    return { title: this.title.value.trim() || UNTITLED, words };
  }

  // Only the title and the words that were found go into the address, never the text.
  onType() {
    clearTimeout(this.typing);
    this.typing = setTimeout(() => {
      this.typing = null;
      const { title, words } = this.typed;
      this.view.stage.go(this.showing(this.view.subject.edits.withPaper(title, words)));
    }, TYPING_MS);
  }

  showing(edits, source = "") {
    return `${edits.change}&${changeOf({ node: NEW_ID, source })}`;
  }

  // Its citation of a paper, spelt as analysis/edits.py spells a link.
  citing(edits, id, verb = "add") {
    return edits.plus(verb, ...(this.view.subject.facts.direction === "both" ? [id, NEW_ID] : [NEW_ID, id]));
  }

  // The ids that it cites, in the order of citing.
  cited({ edits }) {
    const ids = new Set();
    for (const [verb, ...ends] of edits.of("add", "cut").filter((edit) => edit.includes(NEW_ID, 1))) {
      ids[verb === "add" ? "add" : "delete"](ends.find((id) => id !== NEW_ID));
    }
    return [...ids].filter(Boolean);
  }

  show(subject) {
    const { edits, runner, facts } = subject;
    const { paper } = edits;
    if (!this.typing && JSON.stringify(paper ?? { title: UNTITLED, words: [] }) !== JSON.stringify(this.typed)) {
      const example = facts.examples.find(({ title }) => title === paper?.title);
      this.title.value = paper && paper.title !== UNTITLED ? paper.title : "";
      this.text.value = example?.text ?? "";
      if (String(paper?.words ?? []) !== String(this.typed.words)) this.text.value = paper.words.join(" ");
    }
    const cite = (id) => {
      const now = this.view.subject;
      this.view.stage.go(this.showing(this.cited(now).includes(id) ? now.edits : this.citing(now.edits, id), id));
    };
    this.search.show(paper ? { kind: "Search", label: "Cite", graph: runner.parts.graph, onChoose: cite } : null);
    const verdicts = paper && !subject.isHidden ? this.verdicts(subject) : null;
    const key = JSON.stringify([subject.trace.key, verdicts]);
    if (key === this.key) return;
    this.key = key;
    keepingFocus(this.view.panel, () => {
      for (const part of [this.verdict, this.examples, this.words, this.citations]) part.replaceChildren();
      this.writeExamples(subject);
      if (paper) this.writePaper(subject, paper);
      if (verdicts) this.writeVerdicts(subject, verdicts);
    });
  }

  writeExamples({ facts, edits }) {
    this.examples.hidden = !facts.examples.length;
    element("span", this.examples, { className: "faint", textContent: "Start from" });
    for (const { label, title, text } of facts.examples) {
      const others = edits.without((edit) => edit.includes(NEW_ID, 1));
      const written = others.withPaper(title, this.vocabulary.wordsIn(`${title} ${text}`));
      goButton(this.examples, label, this.showing(written));
    }
  }

  writePaper(subject, { words }) {
    const { nodes, edits } = subject;
    element("span", this.words, { className: "faint", textContent: words.length ? `${nodes.title} knows ${counted(words.length, "word")}:` : `${nodes.title} knows none of these words.` });
    for (const word of words) element("span", this.words, { className: "chip", textContent: word });
    const cited = this.cited(subject).filter((id) => nodes.places.has(id));
    const row = (node, verb, change) => {
      const line = element("p", this.citations);
      goButton(line, verb, change).classList.add("unsaved");
      dot(line, nodes.colour(node), nodes.className(node));
      element("span", line, { textContent: nodes.label(node), title: nodes.label(node) });
      return line;
    };
    for (const id of cited) row(nodes.places.get(id), "Uncite", this.showing(this.citing(edits, id, "cut")));
    for (const node of cited.length < SUGGESTED ? this.alike(subject, words, cited) : []) {
      row(node, "Cite", this.showing(this.citing(edits, nodes.ids[node]), nodes.ids[node])).className = "suggested unsaved";
    }
    const stray = this.stray(subject, cited);
    if (stray === undefined) return;
    const mislead = goButton(element("p", this.citations, { className: "actions unsaved" }), "Add a false citation", this.showing(this.citing(edits, nodes.ids[stray]), nodes.ids[stray]));
    mislead.title = "A paper of another class, chosen with no look at either model's answer.";
  }

  // The papers with a name that share most of its words.
  alike({ runner: { nodes } }, words, cited) {
    const wanted = new Set(words);
    const shared = nodes.ids.map((id, n) => (cited.includes(id) || nodes.names?.[n] === "" ? 0 : nodes.wordsOf(n).filter((word) => wanted.has(word)).length));
    return [...shared.keys()].filter((n) => shared[n]).sort((a, b) => shared[b] - shared[a]).slice(0, SUGGESTED - cited.length);
  }

  // The best-connected paper outside the classes that it cites, and outside its predicted one.
  stray({ runner: { nodes, edges }, trace }, cited) {
    const taken = new Set([-1, trace.likeliest(trace.nodes.ids.length - 1)[0][0], ...cited.map((id) => nodes.labels[nodes.places.get(id)])]);
    const degree = (n) => edges.offsets[n + 1] - edges.offsets[n];
    return [...nodes.ids.keys()].filter((n) => !taken.has(nodes.labels[n]) && nodes.names?.[n] !== "").sort((a, b) => degree(b) - degree(a))[0];
  }

  // For this model and its rival: the likeliest class now, and without the last citation.
  verdicts(subject) {
    const { runner, facts, edits, trace, stage, k } = subject;
    const rival = facts.rival && Runner.of(stage, { parts: runner.parts.rival, facts: facts.rival });
    if (facts.rival && !rival) return null;
    const last = this.cited(subject).at(-1);
    const node = trace.nodes.ids.length - 1;
    const compare = function* (each, itsEdits, itsK) {
      const earlier = new Edits([...itsEdits.list, ["cut", last, NEW_ID], ["cut", NEW_ID, last]]);
      const now = yield* predictionUnder(each, itsEdits, itsK, node);
      return { model: each.facts.model, now, before: last ? (yield* predictionUnder(each, earlier, itsK, node))[0] : null };
    };
    const both = function* () {
      const own = yield* compare(runner, edits, k);
      return rival ? [own, yield* compare(rival, edits.without(([verb]) => verb === "head"), rival.ownK)] : [own];
    };
    return this.view.later("verdicts", trace.key, both);
  }

  writeVerdicts(subject, verdicts) {
    const { nodes, facts } = subject;
    const table = element("table", this.verdict);
    const last = nodes.places.get(this.cited(subject).at(-1));
    const cell = (row, [label, probability]) => {
      const data = element("td", row);
      dot(data, nodes.palette[label]);
      data.append(`${nodes.classes[label]}, `, element("b", data, { textContent: percent(probability, 0) }));
    };
    const head = element("tr", table);
    for (const textContent of last === undefined ? ["", "From its words alone"] : ["", "Before", "After"]) element("th", head, { className: "faint", textContent });
    verdicts.forEach(({ model, now, before }, n) => {
      const row = element("tr", table);
      const name = element("td", row);
      if (n) goButton(name, model, facts.rival.change, "plain").title = `Show this ${nodes.noun} under ${model}`;
      else element("b", name, { textContent: model });
      if (before) cell(row, before);
      cell(row, now[0]);
    });
    if (last === undefined) return;
    const told = verdicts.map(({ model, now, before }) => (now[0][0] === before[0] ? `${model} keeps its answer` : `${model} changes its answer`));
    const isForeign = verdicts.every(({ before }) => nodes.labels[last] >= 0 && nodes.labels[last] !== before[0]);
    const misled = verdicts.map(({ model, now, before }) => (now[0][0] === before[0] ? `${model} resists` : `${model} is misled`));
    element("p", this.verdict, { className: "reason", textContent: `After citing “${shortened(nodes.label(last), 44)}” (${nodes.className(last)}): ${(isForeign ? misled : told).join("; ")}.` });
  }
};
