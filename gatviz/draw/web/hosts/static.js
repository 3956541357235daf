// @ts-nocheck
// The site and the notebook as the Stage's host. Its pages were composed ahead, by export/static.py.

import { element } from "../dom.js";
import { worded } from "../format.js";
import { changeOf, without } from "../stage/address.js";
import { Stage } from "../stage/stage.js";
import { VIEWS } from "../views/index.js";
import { writeHistory } from "./history.js";

const STORY = "story";
const RETRY_SECONDS = [1, 2, 4, 8]; // the last pause repeats
const NOT_LOADED =
  "Part of this page could not be loaded, so it may not show what you chose. Trying again… " +
  "If this goes on, check the connection and reload the page.";

async function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

class StaticHost {
  constructor(manifest) {
    Object.assign(this, { manifest, hasPython: false, prefetches: false, pages: new Map(), ways: new Map() });
    for (const entry of manifest.entries)
      entry.fixed = Object.entries(entry.fixed).map(([name, values]) => [name, this.plain(name, values)]);
    this.failed = new Set();
    this.alert = element("p", document.body, { className: "not-loaded", role: "alert" });
    this.stage = new Stage(element("div", document.body), this, VIEWS);
    // A script tag, unlike a fetch, works from a disk.
    window.gatvizPart = (name, text) => {
      document.currentScript.dataset.taken = true;
      this.take(name, text);
    };
    addEventListener("hashchange", () => this.open(this.addressBar()));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.stage.follow());
    this.open(this.addressBar());
  }

  // With all that a short address leaves out.
  addressBar() {
    const { views, presets, usualPreset, start, cards } = this.manifest;
    const [, page, search] = (location.hash.slice(1) || start).match(/^\/?([^?]*)\??(.*)$/s);
    const query = new URLSearchParams(search);
    if (page === STORY && cards[STORY]) return this.inStory(query);
    const settings = presets[query.get("preset")] ?? presets[usualPreset];
    query.delete("preset");
    query.set("page", page in views ? page : "home");
    for (const [name, value] of Object.entries({ view: views[query.get("page")][0], data: "cora", ...settings })) {
      if (!query.has(name)) query.set(name, value);
    }
    return query;
  }

  // An address that names no figure gets that of its step.
  inStory(query) {
    const { steps } = this.manifest.cards[STORY];
    if (query.has("view")) return new URLSearchParams([...query, ["page", STORY]]);
    const { change } = steps[query.get("slide") - 1] ?? steps[0];
    return new URLSearchParams([...new URLSearchParams(change)].filter(([, value]) => value));
  }

  link(query) {
    const page = query.get("page");
    return `/${page === "home" ? "" : page}?${without(query, ["page"])}`;
  }

  href(query) {
    return `#${this.link(query)}`;
  }

  write(query, isNewEntry) {
    const isInNotebook = location.protocol === "about:"; // whose history is not ours
    if (!isInNotebook) writeHistory(this.href(query), isNewEntry);
  }

  send() {
    this.open(this.stage.query);
  }

  // A way to another view, or out of a lesson, may take another of that page's views, or leave the run.
  reachable(change) {
    if (this.stage.query !== this.waysFrom) [this.waysFrom, this.ways] = [this.stage.query, new Map()];
    if (!this.ways.has(change)) {
      const { views, elsewhere, home } = this.manifest;
      const changes = new URLSearchParams(change);
      const joined = (one, other) => `${without(new URLSearchParams(one), new URLSearchParams(other).keys())}&${other}`;
      const isPageLink =
        changes.has("page") && changes.get("view") === views[changes.get("page")]?.[0] && !changes.has("data");
      const here = [
        change,
        ...(isPageLink ? views[changes.get("page")].map((view) => joined(change, changeOf({ view }))) : []),
      ];
      const mayLeave =
        elsewhere &&
        (changes.has("view") || changes.has("lesson")) &&
        !changes.has("scoring") &&
        !changes.has("layers");
      const candidates = mayLeave
        ? [...here, ...here.map((each) => joined(each, elsewhere)), ...(changes.has("lesson") ? [home] : [])]
        : here;
      this.ways.set(change, candidates.find((each) => this.entryFor(this.stage.after(each))) ?? null);
    }
    return this.ways.get(change);
  }

  fetch(names) {
    const { texts } = this.manifest;
    for (const name of names) {
      if (texts) this.take(name, texts[name]);
      else this.request(name);
    }
  }

  /**
   * Loads a part's script, and tries again until it has come. A reply that is not that script, such as
   * a network's login page, counts as a failure too.
   * @param {string} name
   * @param {number} failures
   */
  request(name, failures = 0) {
    const script = element("script", document.head, { src: this.manifest.files[name] });
    script.onload = script.onerror = () => {
      script.remove();
      if (script.dataset.taken) this.failed.delete(name);
      else {
        this.failed.add(name);
        const seconds = RETRY_SECONDS[failures] ?? RETRY_SECONDS.at(-1);
        setTimeout(() => this.request(name, failures + 1), 1000 * seconds);
      }
      const text = this.failed.size ? NOT_LOADED : "";
      if (this.alert.textContent !== text) this.alert.textContent = text;
    };
  }

  loadPlotly() {
    return new Promise((resolve) => {
      this.onPlotly = resolve;
      this.fetch(["plotly"]);
    });
  }

  async take(name, deflated) {
    const text = await inflate(deflated);
    if (name === "plotly") return this.onPlotly(element("script", document.head, { text }));
    if (this.pages.has(name)) {
      this.pages.set(name, JSON.parse(text));
      return this.open(this.opening);
    }
    this.stage.receive({ [name]: text });
    this.settle();
  }

  // No control leads to an address without a page, but a hand may type one.
  open(query) {
    this.opening = query;
    const entry = this.entryFor(query);
    const { lacking, cards } = this.manifest;
    const name = entry?.page ?? lacking ?? this.manifest.entries[0].page;
    if (!this.pages.has(name)) {
      this.pages.set(name, null);
      this.fetch([name]);
    }
    const page = this.pages.get(name);
    this.isLoading = !page;
    if (!page) return this.settle();
    const own = {
      query: String(query),
      at: query.get("at") ?? "",
      is_presenting: query.get("present") === "true",
      lesson:
        cards[[query.get("lesson"), query.get("slide") ?? 1, query.get("answer") === "true"].join("/")] ??
        cards[query.get("lesson")] ??
        null,
    };
    if (!entry && lacking) own.body = JSON.parse(worded(JSON.stringify(page.body), { link: this.link(query) }));
    this.stage.show({ ...page, ...own });
    this.settle();
  }

  settle() {
    this.stage.root.dataset.settled = !this.isLoading && !this.stage.coming;
  }

  plain(name, values) {
    return String(
      (values.length ? values : [this.manifest.usual[name]]).map((value) => (isNaN(value) ? value : Number(value))),
    );
  }

  entryFor(query) {
    const known = new Map();
    const valueOf = (name) => known.get(name) ?? known.set(name, this.plain(name, query.getAll(name))).get(name);
    const fitting = this.manifest.entries.filter(({ fixed }) =>
      fixed.every(([name, value]) => value === valueOf(name)),
    );
    return fitting.find(({ isLesson }) => isLesson === query.has("lesson")) ?? fitting[0];
  }
}

export async function startStatic() {
  const manifest = JSON.parse(document.getElementById("manifest").textContent);
  window.gatviz = new StaticHost({ ...manifest, ...JSON.parse(await inflate(manifest.contents)) });
}
