// The site and the notebook as the Stage's host. Its pages were composed ahead, by export/static.py.
/* global Stage, element, worded */

async function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

class StaticHost {
  constructor(manifest) {
    Object.assign(this, { manifest, hasPython: false, prefetches: false, plotlyUrl: manifest.plotly, pages: new Map() });
    this.stage = new Stage(element("div", document.body), this);
    // A script tag, unlike a fetch, works from a disk.
    window.gatvizPart = (name, text) => this.take(name, text);
    addEventListener("hashchange", () => this.open(this.addressBar()));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.stage.follow());
    this.open(this.addressBar());
  }

  // With all that a short address leaves out.
  addressBar() {
    const { firstViews, presets, usualPreset, start } = this.manifest;
    const [, page, search] = (location.hash.slice(1) || start).match(/^\/?([^?]*)\??(.*)$/s);
    const query = new URLSearchParams(search);
    const settings = presets[query.get("preset")] ?? presets[usualPreset];
    query.delete("preset");
    query.set("page", page in firstViews ? page : "home");
    for (const [name, value] of Object.entries({ view: firstViews[query.get("page")], data: "cora", ...settings })) {
      if (!query.has(name)) query.set(name, value);
    }
    return query;
  }

  link(query) {
    const rest = new URLSearchParams(query);
    const page = rest.get("page");
    rest.delete("page");
    return `/${page === "home" ? "" : page}?${rest}`;
  }

  href(query) {
    return `#${this.link(query)}`;
  }

  write(query, isNewEntry) {
    const isInNotebook = location.protocol === "about:"; // whose history is not ours
    if (!isInNotebook) history[isNewEntry ? "pushState" : "replaceState"]({}, "", this.href(query));
  }

  send({ action }) {
    this.open(this.stage.query, Boolean(action));
  }

  fetch(names) {
    const { texts, files } = this.manifest;
    for (const name of names) {
      if (texts) this.take(name, texts[name]);
      else element("script", document.head, { src: files[name] });
    }
  }

  async take(name, deflated) {
    const text = await inflate(deflated);
    if (this.pages.has(name)) {
      this.pages.set(name, JSON.parse(text));
      return this.open(...this.opening);
    }
    this.stage.receive({ [name]: text });
    this.settle();
  }

  open(query, needsPython = false) {
    this.opening = [query, needsPython];
    const entry = !needsPython && this.entryFor(query);
    const { lacking, cards } = this.manifest;
    const name = entry ? entry.page : (lacking?.[query.get("view")] ?? lacking?.home ?? this.manifest.entries[0].page);
    if (!this.pages.has(name)) {
      this.pages.set(name, null);
      this.fetch([name]);
    }
    const page = this.pages.get(name);
    this.isLoading = !page;
    if (!page) return this.settle();
    const own = {
      query: String(query), at: query.get("at") ?? "", is_presenting: query.get("present") === "true",
      lesson: cards?.[[query.get("lesson"), query.get("slide") ?? 1, query.get("answer") === "true"].join("/")] ?? null,
    };
    if (!entry && lacking) own.body = JSON.parse(worded(JSON.stringify(page.body), { link: this.link(query) }));
    this.stage.show({ ...page, ...own });
    this.settle();
  }

  settle() {
    this.stage.root.dataset.settled = !this.isLoading && !this.stage.coming;
  }

  entryFor(query) {
    const { entries, usual } = this.manifest;
    const plain = (name, values) => String((values.length ? values : [usual[name]]).map((value) => (isNaN(value) ? value : Number(value))));
    const fits = ({ fixed }) => Object.entries(fixed).every(([name, values]) => plain(name, values) === plain(name, query.getAll(name)));
    const fitting = entries.filter(fits);
    return fitting.find(({ isLesson }) => isLesson === query.has("lesson")) ?? fitting[0];
  }
}

window.gatviz = new StaticHost(JSON.parse(document.getElementById("manifest").textContent));
