// The frame of every page: the navigation, the question, its answer, the controls and the picture.

/** @import { Block, Control, Page } from "./types.js" */

import { useRef, useState } from "preact/hooks";
import { html, useStage } from "./hooks.js";
import { Link } from "./link.js";

/**
 * Shows a block with the view of its kind. While the next block is pending, the last one stays.
 * @param {{block: Block | null | undefined}} props
 */
export function BlockView({ block }) {
  const { views } = useStage();
  const last = useRef(block);
  const isStale = block?.kind === "Pending" && Boolean(last.current);
  if (!isStale) last.current = block;
  const shown = last.current;
  if (!shown) return html`<div hidden />`;
  return html`<${views[shown.kind]} key=${shown.kind} block=${isStale ? { ...shown, isStale } : shown} />`;
}

/** @param {{page: Page}} props */
export function PageView({ page }) {
  const stage = useStage();
  const { isReading } = stage;
  /** @param {"pages" | "views" | "finders" | "tools" | "lesson" | "notices"} name */
  const place = (name) => html`<div class=${name}><${BlockView} block=${page[name]} /></div>`;
  // The keys give each view new elements, so that nothing of the last view is left while it loads.
  return html`
    <div class="first">
      <header>${place("pages")}${place("views")}${place("finders")}${place("tools")}</header>
      ${!isReading && place("lesson")}${place("notices")}
      <article>
        <div class="question"><h1>${page.question}</h1><${Caption} text=${page.drawn} /></div>
        <div class="answer"><${Answer} key=${page.view} block=${page.answer} /></div>
        <div class="controls"><${page.lesson ? StepControls : BlockView} block=${page.controls} page=${page} /></div>
        <div class="body"><${BlockView} key=${page.view} block=${page.body} /></div>
        ${isReading && html`<${FigureLinks} page=${page} />`}
      </article>
    </div>
    ${isReading && html`<${BlockView} block=${page.lesson} />`}
    <div class="sections"><${BlockView} key=${page.view} block=${page.sections} /></div>
    <span hidden ref=${stage.working} />`;
}

/**
 * The ways out of a story's figure. Once the reader has changed the figure, the text's numbers may no
 * longer fit it, so there is a way back too.
 * @param {{page: Page}} props
 */
function FigureLinks({ page: { lesson, view } }) {
  const stage = useStage();
  const [step, leave] = [lesson?.steps?.[Number(stage.value("slide") ?? 1) - 1], lesson?.leave?.[view]];
  return html`
    <p class="figure-links unsaved">
      ${step && !stage.holds(step.change) && html`<button class="restore" data-go=${step.change}>↺ Show what the text describes</button>`}
      ${leave && html`<${Link} change=${leave}>Open the full view<//>`}
    </p>`;
}

/**
 * The controls that a step of a lesson needs: those that it names, and any that plays or trains.
 * In a lesson a button unfolds the others. A story links to the full view instead.
 * @param {{page: Page}} props
 */
function StepControls({ page: { controls, lesson } }) {
  const stage = useStage();
  const [isUnfolded, setUnfolded] = useState(false);
  const named = (lesson?.steps?.[Number(stage.value("slide") ?? 1) - 1] ?? lesson)?.controls ?? [];
  /** @type {(control: Control) => boolean} */
  const isNeeded = ({ kind, label = "", seconds_a_stop, blocks = [] }) =>
    named.includes(label) || kind === "Offer" || Boolean(seconds_a_stop) || blocks.some(isNeeded);
  const all = controls?.blocks ?? [];
  const shown = isUnfolded ? all : all.filter(isNeeded);
  const canFold = !stage.isReading && !all.every(isNeeded);
  return html`
    <${BlockView} block=${shown.length ? { ...controls, blocks: shown } : null} />
    ${
      canFold &&
      html`
      <button class="plain unfold unsaved" aria-expanded=${isUnfolded} onClick=${() => setUnfolded(!isUnfolded)}>
        ${isUnfolded ? "Fewer controls" : "More controls"}
      </button>`
    }`;
}

/**
 * Returns the text with which a view has replaced one of the page's own, if it has.
 * @param {"answer" | "caption"} name
 */
function useReplacement(name) {
  const [text, setText] = useState(/** @type {string | undefined} */ (undefined));
  useStage().replace[name] = setText;
  return text;
}

/** @param {{block: Block}} props */
function Answer({ block }) {
  const text = useReplacement("answer");
  const shown = text === undefined ? block : { kind: "Sentence", text, tone: "" };
  // An empty answer is hidden. WebKit shows it again only for a new element, and not for a new text.
  return html`<${BlockView} key=${text === undefined} block=${shown} />`;
}

/**
 * Says what is drawn. The accuracy has an element of its own, so that `hide` can take it away.
 * @param {{text: string}} props
 */
function Caption({ text }) {
  const [name, outcome] = (useReplacement("caption") ?? text).split(/(?= · validation accuracy [^·]*$)/);
  return html`<p class="faint">${name}<span class="outcome">${outcome}</span></p>`;
}
