// The Stage shows a page of blocks, and turns clicks into changes of the address. Every host has one.
// After any change it renders the whole page again, and Preact updates only what differs.

/** @import { FunctionComponent } from "preact" */
/** @import { Host, Page } from "./types.js" */

import { createRef, render } from "preact";
import { saveFigure } from "../saving/snapshot.js";
import { Address } from "./address.js";
import { BackgroundTask } from "./background.js";
import { html, StageContext } from "./hooks.js";
import { PageView } from "./page.js";
import { PartStore } from "./store.js";

const LESSON = ["lesson", "slide", "answer"];
const EXPLORING = ["Explorer", "Arithmetic", "Heads"];
/** @type {Record<string, "onward" | "back">} */
const CLICKER = { ArrowRight: "onward", PageDown: "onward", ArrowLeft: "back", PageUp: "back" };

export class Stage extends Address {
  /** @type {Page | undefined} */
  page;
  /** @type {Page | undefined} A page that waits for its parts. */
  coming;
  /** @type {Record<string, (text?: string) => void>} A view can replace the "answer" and the "caption". */
  replace = {};
  /** @type {Set<BackgroundTask>} */
  tasks = new Set();
  /** A hidden element that is marked busy while any task runs. */
  working = createRef();
  scrolledTo = "";
  /** @type {Promise<any> | undefined} */
  library;

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   * @param {Record<string, FunctionComponent<any>>} views the view of each kind of block
   */
  constructor(root, host, views) {
    super();
    this.root = root;
    this.host = host;
    this.views = views;
    this.parts = new PartStore((names) => host.fetch(names));
    root.classList.add("gatviz");
    root.addEventListener("click", (event) => this.onClick(event));
    addEventListener("keydown", (event) => root.isConnected && this.onKey(event), { capture: true });
  }

  // From a click to a change of the address

  /**
   * Makes a change: writes the address, tells the host, and draws what needs no answer from it.
   * @param {string} wanted
   * @param {{isMinor?: boolean}} [options] A minor change makes no entry in the browser's history.
   */
  go(wanted, { isMinor = false } = {}) {
    const [change, page] = [this.offered(wanted), this.page];
    if (change === null || !page) return;
    const names = this.differences(change);
    if (names.some((name) => LESSON.includes(name))) this.root.dispatchEvent(new Event("step"));
    if (names.length) {
      const isNewEntry = !isMinor && names.some((name) => !page.minor.includes(name));
      this.query = this.after(change);
      this.host.write(this.query, isNewEntry);
      this.host.send({ change, isDrawn: names.every((name) => page.in_browser.includes(name)) });
    }
    // The node is shown on the first screenful, wherever it was chosen. Measuring after the render
    // would make the browser lay the page out twice.
    const goesUp = names.includes("node") && !this.value("at") && this.sheet.getBoundingClientRect().top < -50;
    if (!names.includes("view")) this.follow();
    if (goesUp) this.root.scrollIntoView();
  }

  /**
   * Returns the change that a control really makes, or null if the host has nothing to show for it.
   * @param {string} change
   */
  offered(change) {
    if (!this.host.reachable) return change;
    const isOwn = [...new URLSearchParams(change).keys()].every((name) => this.page?.in_browser.includes(name));
    return isOwn ? change : this.host.reachable(change);
  }

  /** @param {string} change */
  href(change) {
    return this.host.href(this.after(change));
  }

  /**
   * Does something that is no change of the address, such as saving a file.
   * @param {string[]} action a verb and its argument
   */
  act(action) {
    if (action[0] === "picture") saveFigure(this.picture(), this.query.get("view"), action[1]);
    else this.host.send({ action });
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    const control = /** @type {Element} */ (event.target).closest("[data-go]");
    const opensTab = control?.matches("[href]") && (event.ctrlKey || event.metaKey || event.shiftKey);
    if (!control || opensTab) return;
    event.preventDefault();
    this.go(control.getAttribute("data-go") ?? "");
  }

  /**
   * Arrow keys and a presenter's clicker step through a lesson, unless the focus is where arrows have a use.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const change = this.page?.lesson?.[CLICKER[event.key]];
    const isInText = /** @type {Element} */ (event.target).closest(
      "input:not([type=range]), select, textarea, [data-arrows]",
    );
    if (!change || (event.key.startsWith("Arrow") && isInText) || event.altKey || event.ctrlKey || event.metaKey)
      return;
    event.preventDefault();
    event.stopPropagation();
    this.go(change);
  }

  // From a page to the screen

  /**
   * Shows a page from the host, as soon as the parts that it needs have come.
   * @param {Page} page
   */
  show(page) {
    this.coming = page;
    if (!page.needed.every((name) => this.part(name))) return;
    const before = this.page;
    [this.page, this.coming, this.query] = [page, undefined, new URLSearchParams(page.query)];
    const classes = {
      presenting: page.is_presenting,
      teaching: Boolean(page.lesson) && !this.isReading,
      reading: this.isReading,
      bare: !page.body,
      unmasked: !page.masks_itself,
      continued: page.sections.blocks.length > 0 && !page.is_presenting,
      ...(page.body?.kind === "Pending" ? {} : { exploring: EXPLORING.includes(page.body?.kind ?? "") }),
    };
    for (const [name, isOn] of Object.entries(classes)) this.root.classList.toggle(name, isOn);
    this.follow();
    const wasReading = before?.lesson?.kind === "Story";
    const isElsewhere = before && (before.view !== page.view || (before.at && !page.at) || wasReading);
    if (isElsewhere && !this.isReading) this.root.scrollIntoView();
    this.scrollToSection(page);
    this.root.dataset.view = page.view;
  }

  /** Brings the screen up to date with the page, the address and the finished tasks. */
  follow() {
    if (!this.page) return;
    this.root.classList.toggle("hiding", this.value("hide") === "true");
    render(html`<${StageContext.Provider} value=${this}><${PageView} page=${this.page} /><//>`, this.root);
    this.working.current.ariaBusy = this.tasks.size > 0;
    if (!this.host.reachable) return;
    // Templates and pictures make controls too, so this is done to the finished page.
    for (const control of this.root.querySelectorAll("[data-go]")) {
      const isOffered = this.offered(control.getAttribute("data-go") ?? "") !== null;
      control.classList.toggle("unoffered", !isOffered);
      if (control instanceof HTMLButtonElement) control.disabled = !isOffered;
    }
  }

  /** @param {Page} page */
  scrollToSection({ view, at, sections }) {
    const place = sections.blocks.findIndex(({ name }) => name === at);
    if (`${view} ${at}` !== this.scrolledTo) this.root.querySelectorAll(".Section")[place]?.scrollIntoView();
    // A section that is still being worked out is too short to scroll to the top, so it is tried again.
    if (!at || (place >= 0 && sections.blocks[place].body.kind !== "Pending")) this.scrolledTo = `${view} ${at}`;
  }

  /** Whether the page is the figure of a story. */
  get isReading() {
    return this.page?.lesson?.kind === "Story";
  }

  get sheet() {
    return this.root.querySelector("article") ?? this.root;
  }

  /** Returns the sheet, or the section that fills more of the window. */
  picture() {
    /** @param {Element} each */
    const seen = (each) =>
      Math.min(each.getBoundingClientRect().bottom, innerHeight) - Math.max(each.getBoundingClientRect().top, 0);
    return [this.sheet, ...this.root.querySelectorAll(".Section")].reduce((best, each) =>
      seen(each) > seen(best) ? each : best,
    );
  }

  /**
   * Runs a generator between frames, and renders the page again when it ends.
   * @template Result
   * @param {Generator<unknown, Result>} steps
   * @param {(result: Result) => void} onDone
   * @returns {() => void} cancels it
   */
  inBackground(steps, onDone) {
    const task = new BackgroundTask(steps, (/** @type {Result} */ result) => {
      this.tasks.delete(task);
      onDone(result);
      this.follow();
    });
    this.tasks.add(task);
    return () => {
      task.cancel();
      this.tasks.delete(task);
    };
  }

  // Parts

  /**
   * Returns a part's content, or undefined until it has come.
   * @param {string | null | undefined} name
   * @returns {any}
   */
  part(name) {
    return name ? this.parts.get(name) : undefined;
  }

  /** @param {(string | undefined)[]} names parts that will probably be needed soon */
  prefetch(names) {
    if (this.host.prefetches) this.parts.ask(names.filter((name) => name !== undefined));
  }

  /** @param {Record<string, string>} texts */
  hold(texts) {
    this.parts.add(texts, this.page?.needed ?? []);
  }

  /** @param {Record<string, string>} texts */
  receive(texts) {
    this.hold(texts);
    if (this.coming) this.show(this.coming);
    else this.follow();
  }

  /** @returns {Promise<any>} plotly.js, which is loaded on first use */
  plotly() {
    return (this.library ??= this.host.loadPlotly().then(() => Reflect.get(window, "Plotly")));
  }
}
