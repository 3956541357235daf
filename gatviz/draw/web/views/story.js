// A story: an article that scrolls beside the page's picture. The passage that is being read sets the address.

/** @import { Props, Story as Fields } from "../stage/types.js" */

import { useLayoutEffect, useRef } from "preact/hooks";
import { classes, frame, html, useStage } from "../stage/hooks.js";
import { Link } from "../stage/link.js";

const RESTING_MS = 120; // A passage that only flies past sets no figure.
const READING_LINE = 0.45; // The passage at this share of the way down the visible text is being read.

/** @param {Props<Fields>} props */
export function Story({ block }) {
  const stage = useStage();
  const root = useRef(/** @type {any} */ (null));
  const current = Math.min(Number(stage.value("slide") ?? 1), block.steps.length) - 1;
  /** The passage that the text was last scrolled to, by the reader or by the address. */
  const inSight = useRef(0);
  const latest = useRef(block);
  latest.current = block;

  useLayoutEffect(() => {
    const follow = () => {
      const place = passageInSight(root.current, stage.sheet);
      if (place === inSight.current) return;
      inSight.current = place;
      stage.go(latest.current.steps[place].change, { isMinor: true });
    };
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let resting;
    const onScroll = () => {
      clearTimeout(resting);
      resting = setTimeout(follow, RESTING_MS);
    };
    // Turning a phone lays the text out anew. A change of height alone is only its address bar.
    let width = innerWidth;
    const onResize = () => {
      if (width !== innerWidth) scrollToPassage(root.current, inSight.current);
      width = innerWidth;
    };
    addEventListener("resize", onResize);
    // The app scrolls an element, and the site scrolls the window. This hears both.
    addEventListener("scroll", onScroll, { capture: true, passive: true });
    return () => {
      clearTimeout(resting);
      removeEventListener("resize", onResize);
      removeEventListener("scroll", onScroll, { capture: true });
    };
  }, []);
  useLayoutEffect(() => {
    if (current !== inSight.current) scrollToPassage(root.current, current);
    inSight.current = current;
  }, [current]);

  const lastFigure = block.steps.findLastIndex((step) => step.has_new_figure);
  return html`
    <main ...${frame(block)} ref=${root}>
      <p class="masthead"><b>gatviz</b><${Link} change=${block.home}>Explore on your own<//></p>
      <h1>${block.title}</h1>
      <${Contents} steps=${block.steps} />
      ${block.steps.map(
        ({ heading, html: paragraphs, remark }, n) => html`
        <section class=${classes({ passage: true, current: n === current, closing: n > lastFigure })}>
          ${heading && html`<h2>${heading}</h2>`}
          ${paragraphs.map((__html) => html`<p dangerouslySetInnerHTML=${{ __html }} />`)}
          ${remark && html`<p class="remark">${remark}</p>`}
        </section>`,
      )}
      <p class="ending"><${Link} change=${block.home}>Explore on your own<//></p>
    </main>`;
}

/** @param {{steps: Fields["steps"]}} props */
function Contents({ steps }) {
  const entries = steps
    .filter(({ heading }) => heading)
    .map(({ heading, change }) => html`<li><${Link} change=${change}>${heading}<//></li>`);
  if (entries.length < 2) return null;
  // An open list would hide the first passage, which needs no scrolling to.
  const close = (/** @type {{currentTarget: Element}} */ event) =>
    event.currentTarget.closest("details")?.removeAttribute("open");
  return html`<details class="contents"><summary>Contents</summary><ol onClick=${close}>${entries}</ol></details>`;
}

/**
 * The story's title counts as a part of its first passage.
 * @param {HTMLElement} story
 * @param {number} place
 */
function scrollToPassage(story, place) {
  (place ? story.querySelectorAll(".passage")[place] : story).scrollIntoView();
}

/**
 * Returns the place of the passage that is being read.
 * @param {HTMLElement} story
 * @param {Element} figure On a phone it covers the top of the window.
 */
function passageInSight(story, figure) {
  const [text, covering] = [story, figure].map((each) => each.getBoundingClientRect());
  const top = covering.left < text.right - 1 ? covering.bottom : 0;
  const line = top + READING_LINE * (innerHeight - top);
  const passages = [...story.querySelectorAll(".passage")];
  return Math.max(
    passages.findLastIndex((each) => each.getBoundingClientRect().top <= line),
    0,
  );
}
