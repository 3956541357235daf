// Writing a paper of one's own: its words, whom it cites, and what two models take it for.
/* global element, PANELS, Slot, Runner, Vocabulary, goButton, predictionUnder, keepingFocus, dot, changeOf */
/* global percent, counted, NEW_ID */

const [MAX_TITLE, MAX_TEXT] = [80, 6000];
const TYPING_MS = 200;
const SUGGESTED = 3;
const UNTITLED = "Your paper";

const namesPaper = (edit) => edit.includes(NEW_ID, 1);
const isCitation = (edit) => ["add", "cut"].includes(edit[0]) && namesPaper(edit);
// Forward, a message goes from the citing paper to the cited one, and none comes back.
const citationsReach = ({ facts }) => facts.direction !== "forward";

PANELS.write = class {
  static title = () => "Write your own";
  static isOffered = ({ facts, trace }) => !facts.leadsWithK && Boolean(trace.pass) && facts.canWrite;
  static opening = ({ edits }) => (edits.paper ? changeOf({ node: NEW_ID, source: "" }) : "");

  constructor(root, view) {
    this.view = view;
    [this.verdict, this.examples] = [
      element("div", root, { className: "verdict" }),
      element("p", root, { className: "actions examples unsaved" }),
    ];
    const form = element("div", root, { className: "form unsaved", oninput: () => this.onType() });
    this.title = element("input", form, {
      type: "text",
      maxLength: MAX_TITLE,
      placeholder: "A title",
      ariaLabel: "Title",
    });
    this.text = element("textarea", form, {
      rows: 2,
      maxLength: MAX_TEXT,
      placeholder: "Paste an abstract, or type some words",
      ariaLabel: "Abstract",
    });
    [this.words, this.citations] = [
      element("p", root, { className: "chips known" }),
      element("div", root, { className: "citations" }),
    ];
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
    const words = this.vocabulary.wordsIn(`${this.title.value} ${this.text.value}`);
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
    for (const [verb, ...ends] of edits.list.filter(isCitation)) {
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
    const verdicts = paper?.words.length && !subject.isHidden ? this.verdicts(subject) : null;
    const key = JSON.stringify([subject.trace.key, verdicts]);
    if (key === this.key) return;
    this.key = key;
    keepingFocus(this.view.panel, () => {
      for (const part of [this.verdict, this.examples, this.words, this.citations]) part.replaceChildren();
      this.writeExamples(subject);
      if (paper) this.writePaper(subject, paper);
      if (verdicts) this.writeVerdicts(subject, verdicts);
      if (verdicts && citationsReach(subject)) this.offerFalseCitation(subject, verdicts[0].alone[0]);
    });
  }

  // Not once the paper is the student's own, which a slip of the finger would replace.
  writeExamples({ facts, edits }) {
    const isExample = ({ title, text }) =>
      JSON.stringify(edits.paper) === JSON.stringify({ title, words: this.vocabulary.wordsIn(`${title} ${text}`) });
    this.examples.hidden = edits.paper ? !facts.examples.some(isExample) : !facts.examples.length;
    element("span", this.examples, { className: "faint", textContent: "Start from" });
    for (const { label, title, text } of facts.examples) {
      const others = edits.without(namesPaper);
      const written = others.withPaper(title, this.vocabulary.wordsIn(`${title} ${text}`));
      goButton(this.examples, label, this.showing(written));
    }
  }

  writePaper(subject, { words }) {
    const { nodes, edits } = subject;
    element("span", this.words, {
      className: "faint",
      textContent: words.length
        ? `${nodes.title} knows ${counted(words.length, "word")}:`
        : `${nodes.title} knows none of these words.`,
    });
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
      row(node, "Cite", this.showing(this.citing(edits, nodes.ids[node]), nodes.ids[node])).className =
        "suggested unsaved";
    }
    const without = edits.without((edit) => edit[0] === "paper" || namesPaper(edit));
    goButton(
      element("p", this.citations, { className: "unsaved" }),
      "Discard this paper",
      `${without.change}&node=&source=`,
      "plain",
    );
  }

  // The best-connected paper of each other class in turn, in place of the last that was tried.
  offerFalseCitation(subject, label) {
    const {
      runner: { nodes, edges },
      edits,
    } = subject;
    const degree = (n) => edges.offsets[n + 1] - edges.offsets[n];
    const others = [...nodes.ids.keys()]
      .filter((n) => ![-1, label].includes(nodes.labels[n]) && nodes.names?.[n] !== "")
      .sort((a, b) => degree(b) - degree(a));
    const strays = [...new Set(others.map((n) => nodes.labels[n]))].map(
      (each) => nodes.ids[others.find((n) => nodes.labels[n] === each)],
    );
    if (!strays.length) return;
    const tried = this.cited(subject).findLast((id) => strays.includes(id));
    const next = strays[(strays.indexOf(tried) + 1) % strays.length];
    const rest = edits.without((edit) => isCitation(edit) && (edit.includes(tried, 1) || edit.includes(next, 1)));
    const button = goButton(
      element("p", this.verdict, { className: "actions unsaved" }),
      tried ? "Try another false citation" : "Add a false citation",
      this.showing(this.citing(rest, next), next),
    );
    button.title = "A well-known paper of another class, chosen with no look at what it does to either model.";
  }

  // The papers with a name that share most of its words.
  alike({ runner: { nodes } }, words, cited) {
    const wanted = new Set(words);
    const shared = nodes.ids.map((id, n) =>
      cited.includes(id) || nodes.names?.[n] === "" ? 0 : nodes.wordsOf(n).filter((word) => wanted.has(word)).length,
    );
    return [...shared.keys()]
      .filter((n) => shared[n])
      .sort((a, b) => shared[b] - shared[a])
      .slice(0, SUGGESTED - cited.length);
  }

  // For this model and its rival: the likeliest class now, and from the paper's words alone.
  verdicts(subject) {
    const { runner, facts, edits, trace, stage, k } = subject;
    const rival = facts.rival && Runner.of(stage, { parts: runner.parts.rival, facts: facts.rival });
    if (facts.rival && !rival) return null;
    const node = trace.nodes.ids.length - 1;
    const compare = function* (each, itsEdits, itsK) {
      const unlinked = itsEdits.without((edit) => isCitation(edit) && edit[1] !== edit[2]);
      const [[now], [alone]] = [
        yield* predictionUnder(each, itsEdits, itsK, node),
        yield* predictionUnder(each, unlinked, itsK, node),
      ];
      return { model: each.facts.model, now, alone };
    };
    const both = function* () {
      const own = yield* compare(runner, edits, k);
      return rival
        ? [
            own,
            yield* compare(
              rival,
              edits.without(([verb]) => verb === "head"),
              rival.ownK,
            ),
          ]
        : [own];
    };
    return this.view.later("verdicts", trace.key, both);
  }

  writeVerdicts(subject, verdicts) {
    const { nodes, facts } = subject;
    const table = element("table", this.verdict);
    const cited = this.cited(subject).map((id) => nodes.labels[nodes.places.get(id)]);
    const cell = (row, [label, probability]) => {
      const data = element("td", row);
      dot(data, nodes.palette[label]);
      data.append(`${nodes.classes[label]}, `, element("b", data, { textContent: percent(probability, 0) }));
    };
    const head = element("tr", table);
    for (const textContent of ["", "Words alone", ...(cited.length ? ["With citations"] : [])])
      element("th", head, { className: "faint", textContent });
    verdicts.forEach(({ model, now, alone }, n) => {
      const row = element("tr", table);
      const name = element("td", row);
      if (n) goButton(name, model, facts.rival.change, "plain").title = `Show this ${nodes.noun} under ${model}`;
      else element("b", name, { textContent: model });
      cell(row, alone);
      if (cited.length) cell(row, now);
    });
    if (!cited.length) return;
    if (!citationsReach(subject)) {
      const textContent = `In this run, messages go only from a ${nodes.noun} to those that it cites. So its citations send it nothing.`;
      return element("p", this.verdict, { className: "reason", textContent });
    }
    const isFalse = (label) => label >= 0 && verdicts.every(({ alone }) => alone[0] !== label);
    const strays = cited.filter(isFalse).length;
    const outcomes = strays ? ["resists", "is misled"] : ["keeps its answer", "changes its answer"];
    const told = verdicts.map(({ model, now, alone }) => `${model} ${outcomes[Number(now[0] !== alone[0])]}`);
    const start = strays
      ? `It cites ${counted(strays, nodes.noun)} of another class than its words suggest`
      : "With its citations";
    element("p", this.verdict, { className: "reason", textContent: `${start}: ${told.join("; ")}.` });
  }
};
