// The base of every view, and the views that arrange others or hold words.
/* global element */
/* exported VIEWS, View, Slot, keepingFocus, spread, dot */

const VIEWS = {}; // by the kind of block

// `start` builds it once. `follow` brings it up to date with its block and the address, and
// `draw` with its size.
class View {
  constructor(root, stage) {
    Object.assign(this, { root, stage, lifetime: new AbortController(), slots: [] });
    this.start?.();
    if (this.draw) this.onResize(root, () => this.draw());
  }

  onResize(node, act) {
    const sizes = new ResizeObserver(act);
    sizes.observe(node);
    this.lifetime.signal.addEventListener("abort", () => sizes.disconnect());
  }

  update(block) {
    this.block = block;
    this.arrange?.(block);
  }

  // Whether these differ from the last call's, so that nothing is drawn twice.
  changed(...values) {
    const before = this.shown;
    this.shown = JSON.stringify(values);
    return this.shown !== before;
  }

  fill(blocks, parent = this.root) {
    for (const slot of this.slots.splice(blocks.length)) slot.remove();
    blocks.forEach((block, n) => (this.slots[n] ??= new Slot(parent, this.stage)).show(block));
  }
}

// A place on the page. Its view lives on for as long as the blocks that come are of one kind.
class Slot {
  constructor(parent, stage) {
    Object.assign(this, { root: element("div", parent), stage });
  }

  show(block) {
    const isWaiting = block?.kind === "Pending" && this.view;
    this.root.ariaBusy = block?.kind === "Pending";
    if (isWaiting) return;
    if (block?.kind !== this.view?.block.kind) {
      this.empty();
      if (block) {
        this.root.className = `block ${block.kind}`;
        this.root.view = this.view = new VIEWS[block.kind](this.root, this.stage);
      }
    }
    this.root.hidden = !block;
    this.view?.update(block);
  }

  follow() {
    this.view?.follow?.();
    for (const slot of this.view?.slots ?? []) slot.follow();
  }

  empty() {
    this.view?.lifetime.abort();
    for (const slot of this.view?.slots ?? []) slot.empty();
    this.root.replaceChildren();
    for (const name of ["style", "data-tone", "data-mode", "role"]) this.root.removeAttribute(name);
    this.root.view = this.view = null;
  }

  remove() {
    this.empty();
    this.root.remove();
  }
}

// Rebuilding must not throw the keyboard out.
function keepingFocus(root, rebuild) {
  const place = [...root.querySelectorAll("button")].indexOf(document.activeElement);
  rebuild();
  root.querySelectorAll("button")[place]?.focus({ preventScroll: true });
}

// A short table takes the height that it is given.
function spread(body) {
  const rows = body.querySelectorAll(":scope > table tr").length;
  body.style.setProperty("--rows", rows);
  body.classList.toggle("spread", rows > 0);
}

function dot(parent, colour, title = "") {
  const mark = element("i", parent, { className: "dot", title });
  mark.style.background = colour;
  return mark;
}

VIEWS.Stack = VIEWS.Controls = class extends View {
  arrange({ blocks }) {
    this.fill(blocks);
  }
};

VIEWS.Row = class extends View {
  arrange({ blocks, shares }) {
    this.fill(blocks);
    this.root.style.setProperty("--shares", blocks.map((_, n) => `minmax(0, ${100 * (shares[n] ?? 1)}fr)`).join(" "));
  }
};

VIEWS.Sentence = class extends View {
  arrange({ text, tone }) {
    if (!this.changed(text, tone)) return;
    Object.assign(this.root, { textContent: text, role: tone === "error" ? "alert" : null });
    this.root.dataset.tone = tone;
  }
};

VIEWS.Sentences = class extends View {
  follow() {
    const { parameter, texts, value } = this.block;
    this.root.textContent = texts[this.stage.value(parameter)] ?? texts[value];
  }
};

VIEWS.Pending = class extends View {
  start() {
    this.root.textContent = "Working it out…";
  }
};

VIEWS.Panel = class extends View {
  start() {
    this.body = element("div", this.root, { className: "body" });
    this.sentence = element("p", this.root, { className: "caption" });
  }

  arrange({ html, sentence, grows }) {
    this.root.classList.toggle("fixed", !grows);
    this.sentence.textContent = sentence;
    if (!this.changed(html)) return;
    keepingFocus(this.body, () => (this.body.innerHTML = html));
    if (grows) spread(this.body);
  }
};

VIEWS.Section = class extends View {
  start() {
    this.title = element("h2", this.root);
  }

  arrange({ title, answer, body }) {
    this.title.textContent = title;
    this.fill([answer, body]);
  }
};

VIEWS.LessonCard = class extends View {
  start() {
    this.words = element("div", this.root, { className: "words" });
  }

  arrange({ title, ask, say, remark, buttons }) {
    this.fill([buttons]);
    if (!this.changed(title, ask, say, remark)) return;
    this.words.replaceChildren();
    const question = element("p", this.words, { className: "ask" });
    element("b", question, { textContent: `${title} ` });
    question.insertAdjacentHTML("beforeend", ask); // lessons/text.py has escaped both
    element("p", this.words, { className: "say", innerHTML: say });
    this.remark = element("p", this.words, { className: "remark", textContent: remark });
    const moved = (this.moved = element("p", this.words, {
      className: "remark",
      textContent: "You have moved the view since, so its numbers may differ. ",
    }));
    element("button", moved, {
      className: "plain",
      textContent: "Go back to the step",
      onclick: () => this.stage.go(this.block.here),
    });
  }

  follow() {
    const { here, usual } = this.block;
    this.moved.hidden = this.stage
      .differences(here)
      .every((name) => this.stage.value(name) === usual[name] && name in usual);
  }
};
