// A page of blocks, and the address that it shows. Every host has one Stage.
//
// A host has: `hasPython`, `prefetches`; `loadPlotly()`, a promise; `href(query)`; `write(query, isNewEntry)`,
// which puts a query in the address bar; `send(message)`, which leads to `show(page)`; and
// `fetch(names)`, which leads to `receive(parts)`. One that cannot show every address also has
// `reachable(change)`, which gives that change, or another that it can show in its place, or null.
/* global element, unpack, Slot, saveSnapshot */
/* exported Stage, writeHistory */

const MAX_PART_LETTERS = 80_000_000; // of the parts held; those unused for longest go first
const LESSON = ["lesson", "slide", "answer"];
const CLICKER = { ArrowRight: "onward", PageDown: "onward", ArrowLeft: "back", PageUp: "back" };

// WebKit refuses the 101st change of the address in ten seconds. The latest is then tried again.
function writeHistory(href, isNewEntry) {
  clearTimeout(writeHistory.retry);
  try {
    history[isNewEntry ? "pushState" : "replaceState"]({}, "", href);
  } catch {
    writeHistory.retry = setTimeout(() => writeHistory(href, isNewEntry), 1000);
  }
}

class Stage {
  constructor(root, host) {
    Object.assign(this, {
      root,
      host,
      query: new URLSearchParams(),
      parts: new Map(),
      asked: new Set(),
      previews: new Map(),
    });
    root.stage = this;
    root.classList.add("gatviz");
    const first = element("div", root, { className: "first" });
    const bar = element("header", first);
    const slots = (parent, ...names) =>
      names.map((name) => [name, new Slot(element("div", parent, { className: name }), this)]);
    const top = [...slots(bar, "pages", "views", "finders", "tools"), ...slots(first, "lesson", "notices")];
    this.sheet = element("article", first);
    const heading = element("div", this.sheet, { className: "question" });
    [this.question, this.drawn] = [element("h1", heading), element("p", heading, { className: "faint" })];
    this.slots = Object.fromEntries([
      ...top,
      ...slots(this.sheet, "answer", "controls", "body"),
      ...slots(root, "sections"),
    ]);
    root.addEventListener("click", (event) => this.onClick(event));
    addEventListener("keydown", (event) => root.isConnected && this.onKey(event), { capture: true });
  }

  // The address

  value(name) {
    return this.previews.get(name)?.value ?? this.query.getAll(name).at(-1);
  }

  // Between two stops while a slider plays.
  position(name, stops, usual) {
    const place = stops.indexOf(this.value(name));
    return this.previews.get(name)?.position ?? (place < 0 ? stops.indexOf(usual) : place);
  }

  nodes(usual) {
    return this.query.has("node") ? this.query.getAll("node") : usual;
  }

  // What has changed comes first, where the address bar shows it.
  after(change) {
    const changes = new URLSearchParams(change);
    const kept = [...this.query].filter(([name]) => !changes.has(name));
    return new URLSearchParams([...[...changes].filter(([, value]) => value), ...kept]);
  }

  // The parameters that a change would really change.
  differences(change) {
    const next = this.after(change);
    return [...new URLSearchParams(change).keys()].filter(
      (name) => String(next.getAll(name)) !== String(this.query.getAll(name)),
    );
  }

  holds(change) {
    return !this.differences(change).length;
  }

  // The change that a control really makes, or null if the host has nothing to show for it.
  offered(change) {
    const isOwn = [...new URLSearchParams(change).keys()].every((name) => this.page.in_browser.includes(name));
    return isOwn || !this.host.reachable ? change : this.host.reachable(change);
  }

  href(change) {
    return this.host.href(this.after(change));
  }

  go(wanted) {
    const change = this.offered(wanted);
    if (change === null) return;
    const names = this.differences(change);
    if (names.some((name) => LESSON.includes(name))) this.root.dispatchEvent(new Event("step"));
    if (names.length) {
      this.query = this.after(change);
      this.host.write(
        this.query,
        names.some((name) => !this.page.minor.includes(name)),
      );
      this.host.send({ change, isDrawn: names.every((name) => this.page.in_browser.includes(name)) });
    }
    if (!names.includes("view")) this.follow();
    // The node is shown on the first screenful, wherever it was chosen.
    if (names.includes("node") && !this.value("at") && this.sheet.getBoundingClientRect().top < -50)
      this.root.scrollIntoView();
  }

  preview(name, value, position) {
    this.previews.set(name, { value, position });
    this.follow();
  }

  act(action) {
    if (action[0] === "picture") return saveSnapshot(this.picture(), this.query.get("view"), action[1]);
    this.host.send({ action });
  }

  // The page

  show(page) {
    this.coming = page;
    if (!page.needed.every((name) => this.part(name))) return;
    const before = this.page;
    Object.assign(this, { page, coming: null, query: new URLSearchParams(page.query) });
    this.root.classList.toggle("presenting", page.is_presenting);
    this.root.classList.toggle("teaching", Boolean(page.lesson));
    if (page.body?.kind !== "Pending")
      this.root.classList.toggle("exploring", ["Explorer", "Arithmetic", "Heads"].includes(page.body?.kind));
    this.root.classList.toggle("bare", !page.body);
    this.root.classList.toggle("unmasked", !page.masks_itself);
    this.root.classList.toggle(
      "continued",
      page.sections.blocks.some(({ kind }) => kind === "Section"),
    );
    this.question.textContent = page.question;
    this.caption(page.drawn);
    if (before?.view !== page.view) for (const name of ["answer", "body", "sections"]) this.slots[name].empty();
    for (const [name, slot] of Object.entries(this.slots)) slot.show(page[name]);
    this.follow();
    if (before && (before.view !== page.view || (before.at && !page.at))) this.root.scrollIntoView();
    const place = [page.view, page.at].join();
    const section = [...this.root.querySelectorAll(".Section")].find((each) => each.view.block.name === page.at);
    if (place !== this.place) section?.scrollIntoView();
    // A section that is still being worked out is too short to scroll to the top, so it is tried again.
    if (!page.at || (section && section.view.block.body.kind !== "Pending")) this.place = place;
    this.root.dataset.view = page.view;
  }

  follow() {
    this.root.classList.toggle("hiding", this.value("hide") === "true");
    for (const slot of Object.values(this.slots)) slot.follow();
    if (!this.host.reachable) return;
    for (const control of this.root.querySelectorAll("[data-go]")) {
      const isOffered = this.offered(control.dataset.go) !== null;
      control.classList.toggle("unoffered", !isOffered);
      if (control.tagName === "BUTTON") control.disabled = !isOffered;
    }
  }

  // What is drawn, beside the question. Its accuracy stands apart, so that `hide` can take it away.
  caption(text) {
    if (this.drawn.textContent === text) return;
    const [name, textContent = ""] = text.split(/(?= · validation accuracy [^·]*$)/);
    this.drawn.textContent = name;
    element("span", this.drawn, { className: "outcome", textContent });
  }

  // For a view that works the page's answer out itself.
  answer(text) {
    this.slots.answer.show({ kind: "Sentence", text, tone: "" });
  }

  // The sheet, or the section that fills most of the window.
  picture() {
    const seen = (each) =>
      Math.min(each.getBoundingClientRect().bottom, innerHeight) - Math.max(each.getBoundingClientRect().top, 0);
    return [this.sheet, ...this.root.querySelectorAll(".Section")].reduce((best, each) =>
      seen(each) > seen(best) ? each : best,
    );
  }

  // Parts

  // Undefined until it has come.
  part(name) {
    if (!name) return undefined;
    const held = this.parts.get(name);
    if (!held) return this.ask([name]);
    this.parts.delete(name);
    this.parts.set(name, held);
    return held.content;
  }

  prefetch(names) {
    if (this.host.prefetches) this.ask(names.filter((name) => name && !this.parts.has(name)));
  }

  ask(names) {
    const fresh = names.filter((name) => !this.asked.has(name));
    for (const name of fresh) this.asked.add(name);
    if (fresh.length) this.host.fetch(fresh);
  }

  hold(texts) {
    for (const [name, text] of Object.entries(texts)) {
      if (!this.parts.has(name)) this.parts.set(name, { content: unpack(text), letters: text.length });
      this.asked.delete(name);
    }
    let letters = [...this.parts.values()].reduce((sum, part) => sum + part.letters, 0);
    for (const [name, part] of this.parts) {
      if (letters <= MAX_PART_LETTERS || name in texts || this.page?.needed.includes(name)) continue;
      this.parts.delete(name);
      letters -= part.letters;
    }
  }

  receive(texts) {
    this.hold(texts);
    if (this.coming) this.show(this.coming);
    else if (this.page) this.follow();
  }

  plotly() {
    return (this.library ??= this.host.loadPlotly().then(() => window.Plotly));
  }

  // Input

  onClick(event) {
    const target = event.target.closest("[data-go]");
    const opensTab = target?.href && (event.ctrlKey || event.metaKey || event.shiftKey);
    if (!target || opensTab) return;
    event.preventDefault();
    this.go(target.dataset.go);
  }

  // Arrow keys and a presenter's clicker step through a lesson, wherever the focus is but in a text.
  onKey(event) {
    const change = this.page?.lesson?.[CLICKER[event.key]];
    const isTaken = event.key.startsWith("Arrow") && event.target.closest("input:not([type=range]), select, textarea");
    if (!change || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.go(change);
  }
}
