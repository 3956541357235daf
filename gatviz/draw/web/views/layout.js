// The views that arrange other blocks, or hold words.

/** @import { Block, Props } from "../stage/types.js" */

import { useLayoutEffect, useRef } from "preact/hooks";
import { frame, html, useStage } from "../stage/hooks.js";
import { BlockView } from "../stage/page.js";

/** @param {(Block | null)[]} blocks */
export function viewsOf(blocks) {
  return blocks.map((block) => html`<${BlockView} block=${block} />`);
}

/** @param {Props<{blocks: Block[]}>} props */
export function Stack({ block }) {
  return html`<div ...${frame(block)}>${viewsOf(block.blocks)}</div>`;
}

/** @param {Props<{blocks: Block[], shares: number[]}>} props */
export function Row({ block }) {
  const columns = block.blocks.map((_, n) => `minmax(0, ${100 * (block.shares[n] ?? 1)}fr)`);
  return html`<div ...${frame(block)} style=${{ "--shares": columns.join(" ") }}>${viewsOf(block.blocks)}</div>`;
}

/** @param {Props<{title: string, answer: Block | null, body: Block}>} props */
export function Section({ block }) {
  return html`<div ...${frame(block)}><h2>${block.title}</h2>${viewsOf([block.answer, block.body])}</div>`;
}

/** @param {Props<{text: string, tone: string}>} props */
export function Sentence({ block }) {
  const { text, tone } = block;
  return html`<div ...${frame(block)} data-tone=${tone} role=${tone === "error" ? "alert" : null}>${text || null}</div>`;
}

/** @param {Props<{parameter: string, texts: Record<string, string>, value: string}>} props */
export function Sentences({ block }) {
  const { parameter, texts, value } = block;
  return html`<div ...${frame(block)}>${texts[useStage().value(parameter) ?? value] ?? texts[value]}</div>`;
}

/** @param {Props} props */
export function Pending({ block }) {
  return html`<div ...${frame(block)}>Working it out…</div>`;
}

/**
 * HTML from one of Python's templates, which has escaped every value in it.
 * @param {Props<{html: string, sentence: string, grows: boolean}>} props
 */
export function Panel({ block }) {
  const body = useRef(/** @type {any} */ (null));
  useLayoutEffect(() => {
    const root = /** @type {HTMLElement} */ (body.current);
    // New HTML replaces every element, so the keyboard's focus goes to the button in the same place.
    const focused = [...root.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
    root.innerHTML = block.html;
    root.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
    // A short table takes the height that it is given.
    const rows = block.grows ? root.querySelectorAll(":scope > table tr").length : 0;
    root.style.setProperty("--rows", String(rows));
    root.classList.toggle("spread", rows > 0);
  }, [block.html, block.grows]);
  return html`
    <div ...${frame(block, { fixed: !block.grows })}>
      <div class="body" ref=${body} />
      <p class="caption">${block.sentence}</p>
    </div>`;
}
