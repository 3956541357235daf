// The attention matrix. Choosing a cell chooses that pair of nodes, linked or not.

/** @import { PanelProps } from "./types.js" */

import { classes, html } from "../../stage/hooks.js";
import { clamp, namesOf } from "./board.js";
import { steerable } from "./gestures.js";
import { weightSum } from "./layer.js";
import { useSize } from "./marks.js";
import { numberText } from "./words.js";

const ROOMY_FROM = 2.4; // em. A narrower cell has room for only three characters.
const HEADINGS_WIDTH = 3.6; // em, of the names and the sums together

/**
 * @param {number} value
 * @param {boolean} isRoomy
 */
function cellText(value, isRoomy) {
  if (!(value < 999.5)) return Number.isFinite(value) ? value.toExponential(0).replace("+", "") : "∞";
  if (isRoomy) return numberText(value, value < 9.995 ? 2 : 0);
  return value < 0.995 ? numberText(value).slice(1) : numberText(value, value < 9.95 ? 1 : 0);
}

/** @param {PanelProps} panel */
export function Matrix({ editor, board, layer, isHidden }) {
  const { root, width, em } = useSize();
  const names = namesOf(board);
  const isRoomy = (width / em - HEADINGS_WIDTH) / names.length >= ROOMY_FROM;
  const keys = steerable(([right, down]) => {
    /** @type {(name: string, step: number) => string} */
    const next = (name, step) => names[clamp(names.indexOf(name) + step, 0, names.length - 1)];
    const [target, source] = [next(board.target, down), next(board.source, right)];
    editor.choose({ ...board, target, source });
    root.current.querySelector(`[data-edge=${target}${source}]`).focus();
  });

  /** @type {(target: string, source: string) => unknown} */
  function cellOf(target, source) {
    const edge = layer.edges[target][source];
    const chosen = target === board.target && source === board.source;
    const share = !edge ? 0 : isHidden ? 0.1 : edge.weight / weightSum(layer, target) || 0;
    const text = !edge ? "" : isHidden ? "?" : edge.isKept ? cellText(edge.weight, isRoomy) : "×";
    return html`
      <button class=${classes({ pair: true, edge, chosen })} data-edge=${target + source}
        style=${{ "--share": share }} tabindex=${chosen ? 0 : -1} aria-label="From ${source} to ${target}: ${text || "no edge"}"
        onClick=${() => editor.choose({ ...board, target, source })}>${text}</button>`;
  }

  const dropped = Object.values(layer.edges).some((row) => Object.values(row).some(({ isKept }) => !isKept));
  return html`
    <h2>Attention <small>A row is one node's weights.${dropped && !isHidden && " × is dropped."}</small></h2>
    <div class="cells" ref=${root} style=${{ "--nodes": names.length }} ...${keys}>
      <div>
        <b />${names.map((name) => html`<b class=${classes({ chosen: name === board.source })}>${name}</b>`)}
        <span class="sum">sum</span>
      </div>
      ${names.map(
        (target) => html`
        <div key=${target} class=${classes({ chosen: target === board.target })}>
          <b>${target}</b>${names.map((source) => cellOf(target, source))}
          <span class="sum outcome">${cellText(weightSum(layer, target), isRoomy)}</span>
        </div>`,
      )}
    </div>`;
}
