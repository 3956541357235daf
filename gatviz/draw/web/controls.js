// Controls show the address and propose a change to it. None holds a value of its own.
/* global element, VIEWS, View, keepingFocus */
/* exported changeOf */

const MAX_SEGMENTS = 9; // more options, or longer ones, make a menu
const MAX_SEGMENT_LETTERS = 95;

function changeOf(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  return String(new URLSearchParams(pairs));
}

class OptionsView extends View {
  get values() {
    return this.block.options.map(([value]) => value);
  }

  get value() {
    const wanted = this.stage.value(this.block.parameter);
    return this.values.includes(wanted) ? wanted : this.block.value;
  }

  choose(value) {
    this.stage.go(changeOf({ [this.block.parameter]: value }));
  }

  label() {
    this.root.replaceChildren();
    this.root.title = this.block.help;
    element("span", this.root, { className: "label", textContent: this.block.label });
  }
}

VIEWS.Choice = class extends OptionsView {
  arrange({ label, options }) {
    if (!this.changed(label, options)) return;
    keepingFocus(this.root, () => {
      this.label();
      const letters = options.map(([, text]) => text).join("").length;
      if (options.length > MAX_SEGMENTS || letters > MAX_SEGMENT_LETTERS || this.block.is_menu) {
        this.menu = element("select", this.root, { ariaLabel: label, onchange: () => this.choose(this.menu.value) });
        for (const [value, text] of options) this.menu.add(new Option(text, value));
        return;
      }
      this.menu = null;
      const group = element("div", this.root, { className: "segments", role: "radiogroup", ariaLabel: label });
      for (const [value, textContent] of options) {
        element("button", group, { role: "radio", value, textContent, onclick: () => this.choose(value) });
      }
    });
  }

  follow() {
    const { value } = this;
    if (this.menu) this.menu.value = value;
    for (const button of this.root.querySelectorAll("button")) button.ariaChecked = button.value === value;
    const options = [...this.root.querySelectorAll("button, option")];
    for (const option of options)
      option.hidden = option.disabled =
        option.value !== value && this.stage.offered(changeOf({ [this.block.parameter]: option.value })) === null;
    this.root.hidden = Boolean(this.stage.host.reachable) && options.filter((option) => !option.hidden).length < 2;
  }
};

// Dragging and playing only preview. The address changes once, when they stop.
VIEWS.Slider = class extends OptionsView {
  start() {
    this.lifetime.signal.addEventListener("abort", () => this.halt());
    this.stage.root.addEventListener("step", () => this.halt(), { signal: this.lifetime.signal });
  }

  arrange({ label, parameter, options, seconds_a_stop }) {
    if (this.changed(label, parameter, seconds_a_stop)) {
      this.halt();
      this.label();
      this.root.classList.toggle("timeline", seconds_a_stop > 0);
      if (seconds_a_stop)
        this.button = element("button", this.root, {
          className: "primary",
          textContent: "Play",
          onclick: () => this.toggle(),
        });
      this.range = element("input", this.root, { type: "range", min: 0, ariaLabel: label });
      this.readout = element("b", this.root, { className: "readout" });
      this.range.oninput = () => {
        this.pause();
        this.preview(this.range.valueAsNumber);
      };
      this.range.onchange = () => this.commit();
      this.range.onpointerup = () => setTimeout(() => this.commit()); // there is no change event for a round trip
    }
    this.range.max = options.length - 1;
  }

  follow() {
    const place = this.values.indexOf(this.value);
    this.root.hidden =
      this.stage.offered(changeOf({ [this.block.parameter]: this.values.at(place ? 0 : -1) })) === null;
    this.range.value = place;
    this.readout.textContent = this.range.ariaValueText = this.block.options[place][1];
  }

  preview(position) {
    this.previewed = this.values[Math.round(position)];
    this.stage.preview(this.block.parameter, this.previewed, position);
  }

  commit() {
    const { previewed } = this;
    this.halt();
    if (previewed !== undefined) this.choose((this.chosen = previewed));
  }

  halt() {
    this.pause();
    if (this.previewed !== undefined) this.stage.previews.clear();
    this.previewed = undefined;
  }

  pause() {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    if (this.button) this.button.textContent = "Play";
  }

  toggle() {
    if (this.playing) return this.commit();
    const last = this.values.length - 1;
    const resumes = this.value === this.chosen && this.range.valueAsNumber < last; // not from where a link has put it
    const from = resumes ? this.range.valueAsNumber : 0;
    const began = performance.now();
    const tick = () => {
      const position = Math.min(from + (performance.now() - began) / 1000 / this.block.seconds_a_stop, last);
      this.preview(position);
      if (position < last) this.playing = requestAnimationFrame(tick);
      else this.commit();
    };
    this.button.textContent = "Pause";
    tick();
  }
};

VIEWS.Button = class extends View {
  start() {
    this.button = element("button", this.root, { onclick: () => this.press() });
  }

  arrange({ label, help, changes, action, is_pressed, is_primary }) {
    const disabled = !changes.length && !action.length;
    Object.assign(this.button, { textContent: label, title: help, disabled, ariaPressed: is_pressed });
    this.button.className = is_primary ? "primary" : "";
  }

  follow() {
    const { changes, action, is_pressed } = this.block;
    const needsPython = action.length && action[0] !== "picture" && !this.stage.host.hasPython;
    this.root.hidden =
      Boolean(needsPython) || (changes.length > 0 && !is_pressed && this.stage.offered(changes[0]) === null);
  }

  press() {
    const { changes, action } = this.block;
    if (action.length) return this.stage.act(action);
    const now = changes.findIndex((change) => this.stage.holds(change));
    this.stage.go(changes[(now + 1) % changes.length]);
  }
};

// Two changes, of which the first is on.
VIEWS.Toggle = class extends View {
  start() {
    const flip = () => this.stage.go(this.stage.holds(this.block.on) ? this.block.off : this.block.on);
    this.button = element("button", this.root, { onclick: flip });
  }

  follow() {
    const { label, help, on } = this.block;
    Object.assign(this.button, { textContent: label, title: help, ariaPressed: this.stage.holds(on) });
    this.root.hidden = this.stage.offered(on) === null;
  }
};

VIEWS.Menu = class extends View {
  start() {
    this.button = element("button", this.root, { className: "opener", onclick: () => this.open(this.list.hidden) });
    this.list = element("div", this.root, { className: "popup", hidden: true, onclick: () => this.open(false) });
    const { signal } = this.lifetime;
    addEventListener("pointerdown", (event) => this.root.contains(event.target) || this.open(false), { signal });
    addEventListener("keydown", (event) => event.key === "Escape" && this.open(false), { signal });
  }

  arrange({ label, buttons }) {
    this.button.textContent = label;
    this.fill(buttons, this.list);
    for (const { view } of this.slots) {
      if (view.button?.disabled) element("small", view.button, { textContent: view.block.help });
    }
  }

  follow() {
    queueMicrotask(() => (this.root.hidden = this.slots.every(({ root }) => root.hidden))); // once they have followed
  }

  open(isOpen) {
    this.list.hidden = !isOpen;
    this.button.ariaExpanded = isOpen;
  }
};

VIEWS.Links = class extends View {
  arrange({ label, links }) {
    if (!this.changed(links)) return;
    Object.assign(this.root, { role: "navigation", ariaLabel: label });
    links.forEach(({ title, change, is_current, lacks }, n) => {
      const link = this.root.children[n] ?? element("a", this.root);
      Object.assign(link, { textContent: title, title: lacks, className: lacks ? "lacking" : "" });
      link.ariaCurrent = is_current ? "page" : null;
      link.dataset.go = change;
    });
    while (this.root.children.length > links.length) this.root.lastChild.remove();
  }

  follow() {
    for (const link of this.root.children) link.href = this.stage.href(this.stage.offered(link.dataset.go) ?? "");
  }
};

VIEWS.Offer = class extends View {
  start() {
    this.failure = element("p", this.root, { className: "wrong" });
    const act = () => this.stage.act([this.block.progress ? "withdraw" : "order", this.block.label]);
    this.button = element("button", this.root, { onclick: act });
    this.bar = element("progress", this.root, { role: "progressbar" });
    this.text = element("span", this.root);
  }

  arrange({ label, progress, duration, failure, stop_help }) {
    const [share, text] = progress ?? [0, duration];
    this.failure.textContent = failure;
    this.text.textContent = text;
    Object.assign(this.bar, { value: share, hidden: !progress });
    Object.assign(this.button, { textContent: progress ? "Stop" : label, className: progress ? "" : "primary" });
    this.button.title = progress ? stop_help : "";
    this.root.hidden = !this.stage.host.hasPython;
  }
};
