// The board's switches, its parameters, and the losses with Learn.

/** @import { Board, Editor, PanelProps } from "./types.js" */

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { fixed, percent } from "../../format.js";
import { html } from "../../stage/hooks.js";
import { MAX_FEATURE, MAX_PARAMETER, rounded, withEntry, withNode } from "./board.js";
import { draggable } from "./gestures.js";
import { crossClassShare, hasScores } from "./layer.js";
import { learn, learnOnce, marginLosses } from "./learning.js";
import { shortText } from "./words.js";

const PIXELS_A_UNIT = 30; // of a number that is dragged
const LEARNING_STEP_MS = 70;

/** @param {{children: unknown}} props A button that looks like those of the other pages. */
export function Action({ children, ...attributes }) {
  return html`<div class="block Button"><button ...${attributes}>${children}</button></div>`;
}

/** @param {PanelProps} panel */
export function Switches({ setup, editor, board }) {
  /** @type {(label: string, part: keyof Board, options: string[][], disabled?: boolean) => unknown} */
  const choice = (label, part, options, disabled) => html`
    <div class="Choice" title=${disabled ? "A GCN has no scores." : ""}>
      <span class="label">${label}</span>
      <div class="segments" role="radiogroup" aria-label=${label}>
        ${options.map(
          ([value, text = value]) => html`
          <button role="radio" aria-checked=${!disabled && board[part] === value} disabled=${disabled}
            onClick=${() => editor.commit({ ...board, [part]: value })}>${text}</button>`,
        )}
      </div>
    </div>`;
  const scorings = Object.entries(setup.scorings).map(([name, { title }]) => [name, title]);
  return html`
    ${choice("Score", "scoring", scorings)}
    ${choice("Top-K", "k", [["all"], ["1"], ["2"], ["3"], ["4"]], !hasScores(board))}
    ${choice("Softmax", "softmax", [["on"], ["off"]], !hasScores(board))}
    ${choice("Attend to", "attend", [["neighbours"], ["all", "every node"]])}`;
}

/**
 * A number that can be dragged sideways, or tapped and typed. The text lies under the input, because
 * a saved picture cannot show what an input holds.
 * @param {{editor: Editor, label: string, value: number, limit: number, boardWith: (value: number) => Board}} props
 */
function Entry({ editor, label, value, limit, boardWith }) {
  const gestures = draggable(
    ([right]) => boardWith(rounded(value + right / PIXELS_A_UNIT, limit, 1)),
    editor.preview,
    editor.commit,
  );
  const input = useRef(/** @type {any} */ (null));
  const typed = () => (input.current.value === "" ? value : rounded(input.current.valueAsNumber, limit));
  // The input is written only when the number changes from outside, so that no redraw undoes typing.
  useLayoutEffect(() => {
    if (input.current.value === "" || typed() !== value) input.current.value = value;
  }, [value]);
  function finish() {
    input.current.value = typed();
    editor.commit(boardWith(typed()));
  }
  return html`
    <label class="entry" ...${gestures}>
      <span aria-hidden="true">${shortText(value)}</span>
      <input class="unsaved" type="number" step="0.1" min=${-limit} max=${limit} aria-label=${label} ref=${input}
        onFocus=${() => input.current.select()} onInput=${() => editor.preview(boardWith(typed()))} onChange=${finish} />
    </label>`;
}

/** @param {PanelProps} panel */
export function Parameters({ setup, editor, board }) {
  const { target } = board;
  /** @type {(name: string, labelOf: (place: number) => string) => unknown} */
  const entries = (name, labelOf) =>
    board.parameters[name].map(
      (value, place) => html`
      <${Entry} editor=${editor} label=${labelOf(place)} value=${value} limit=${MAX_PARAMETER}
        boardWith=${(/** @type {number} */ next) => withEntry(board, name, place, next)} />`,
    );
  /** @type {(symbol: unknown, content: unknown, about?: string) => unknown} */
  const box = (symbol, content, about) => html`
    <div class="parameter"><i>${symbol}</i><div class="entries">${content}</div>${about && html`<small>${about}</small>`}</div>`;
  /** @type {(name: string, symbol: string, about: string) => unknown} */
  const matrix = (name, symbol, about) =>
    box(
      symbol,
      entries(name, (n) => `${symbol}, row ${1 + (n >> 1)}, column ${1 + (n % 2)}`),
      about,
    );
  /** @type {(name: string, half?: string) => unknown} */
  const vector = (name, half) =>
    box(
      html`a<sub>${half}</sub>`,
      entries(name, (n) => `${half ? `The ${half}'s a` : "a"}, entry ${n + 1}`),
    );
  const { features } = board.nodes[target];
  const own = features.map(
    (value, place) => html`
    <${Entry} editor=${editor} label="Feature ${place + 1} of ${target}" value=${value} limit=${MAX_FEATURE}
      boardWith=${(/** @type {number} */ next) => withNode(board, target, { features: features.map((old, n) => (n === place ? next : old)) })} />`,
  );
  /** @param {string} name */
  const has = (name) => setup.scorings[board.scoring].parameters.includes(name);
  return html`
    <h2>Numbers <small class="unsaved">Drag one sideways, or tap and type.</small></h2>
    <div class="boxes">
      ${matrix("w", "W", "makes messages")}
      ${has("w_target") && matrix("w_target", "W′", "for the target")}
      <div class="vectors">
        ${has("a") && vector("a")}
        ${has("a_target") && vector("a_target", "target")}
        ${has("a_source") && vector("a_source", "source")}
        ${box(html`h<sub>${target}</sub>`, own)}
      </div>
    </div>`;
}

/** @param {PanelProps} panel */
export function Losses({ setup, editor, board, layers }) {
  const canLower = useMemo(() => hasScores(editor.saved) && Boolean(learnOnce(setup, editor.saved)), [editor.saved]);
  if (!hasScores(board)) return html`<p class="faint">A GCN has no scores, so it has no margin losses.</p>`;
  const [graphLoss, classLoss] = marginLosses(setup, board).map((loss) => html`<b>${fixed(loss, 2)}</b>`);
  const isLearning = editor.playing === "learning";
  const press = () =>
    isLearning ? editor.commit(board) : editor.play("learning", learn(setup, board), LEARNING_STEP_MS);
  return html`
    <p>
      ${"C-GAT's "}<span title="A neighbour should outscore a non-neighbour by 1.">graph loss ${graphLoss}</span>${", "}
      <span title="A neighbour of the same class should outscore one of the other class by 1.">class loss ${classLoss}</span>
      <br />Attention to the other class: <b>${percent(crossClassShare(board, layers[0]), 0)}</b>
    </p>
    ${(canLower || isLearning) && html`<${Action} title="Lower both losses" onClick=${press}>${isLearning ? "Stop" : "Learn"}<//>`}`;
}
