// Small pieces that many views use.

/** @import { ComponentChildren } from "preact" */
/** @import { Edge, Nodes } from "../stage/types.js" */

import { FALSE_LINK } from "../network/edits.js";
import { html } from "../stage/hooks.js";

/** @param {{colour: string, title?: string}} props */
export function Dot({ colour, title }) {
  return html`<i class="dot" title=${title} style=${{ background: colour }} />`;
}

/**
 * A button that makes a change of the address.
 * @param {{change: string, class?: string, children: ComponentChildren}} props
 */
export function Go({ change, class: className = "act", ...attributes }) {
  return html`<button class=${className} data-go=${change} ...${attributes} />`;
}

/**
 * A switch that makes a change of the address.
 * @param {{change: string, isOn: boolean, label: string, class?: string}} props
 */
export function Switch({ change, isOn, label, class: className = "" }) {
  const title = `Switch “${label}” ${isOn ? "off" : "on"}`;
  return html`
    <${Go} class="switch ${className}" change=${change} role="switch" aria-checked=${isOn} title=${title}>${label}<//>`;
}

/**
 * A bar to either side of zero, and its number. They are two cells of a `.shares` grid.
 * @param {{share: number, largest: number, text: string}} props
 */
export function Share({ share, largest, text }) {
  const width = `${(50 * Math.abs(share)) / largest}%`;
  return html`
    <span class="both-ways"><i class=${share < 0 ? "minus" : "plus"} style=${{ width }} /></span>
    <span class="share">${text}</span>`;
}

/**
 * The first cell of a table's row about one edge. With a change, it is a button.
 * @param {{nodes: Nodes, edge: Edge, change?: string}} props
 */
export function SourceCell({ nodes, edge: { source, isLoop, origin }, change }) {
  return html`
    <td class="name">
      <div>
        <${change ? "button" : "span"} title=${nodes.label(source)} data-go=${change} data-id=${nodes.ids[source]}>
          <${Dot} colour=${nodes.colour(source)} title=${nodes.className(source)} />
          ${isLoop ? "Itself" : nodes.label(source)}
        <//>
        ${origin === FALSE_LINK && html`<small class="added">✕ false</small>`}
      </div>
    </td>`;
}

/**
 * Says whether a predicted class is the node's own. An unlabelled node has no verdict.
 * @param {{nodes: Nodes, node: number, predicted: number}} props
 */
export function Verdict({ nodes, node, predicted }) {
  const verdict = predicted === nodes.labels[node] ? "right" : "wrong";
  return nodes.labels[node] >= 0 && html`<b class=${verdict}> (${verdict})</b>`;
}

/**
 * Returns the style of a cell whose colour shows a size.
 * @param {number} share from 0 to 1; more counts as 1
 */
export function heat(share) {
  return { "--heat": `${Math.min(100 * Math.abs(share), 100).toFixed(0)}%` };
}
