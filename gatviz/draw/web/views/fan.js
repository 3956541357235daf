// A neighbourhood as a list, which a keyboard and a screen reader can use: a row for each edge.

/** @import { Subject } from "../network/subject.js" */
/** @import { Edge, Neighbourhood } from "../stage/types.js" */

import { counted, fixed, percent } from "../format.js";
import { FALSE_LINK } from "../network/edits.js";
import { sum } from "../network/maths.js";
import { changeOf } from "../stage/address.js";
import { classes, html } from "../stage/hooks.js";
import { Dot, Go } from "./marks.js";

const [LISTED, LISTED_OF_SEVERAL, ALL_LISTED] = [12, 5, 200];

/** @param {{subject: Subject}} props */
export function Fans({ subject }) {
  const { places, nodes } = subject;
  const isAlone = places.length === 1;
  return html`
    <div class=${classes({ fans: true, several: !isAlone })}>
      ${places.map(
        (node) => html`
        <section>
          ${!isAlone && html`<b class="title">${nodes.label(node)}</b>`}
          <${Fan} subject=${subject} neighbourhood=${isAlone ? subject.neighbourhood : subject.neighbourhoodOf(node)} />
        </section>`,
      )}
    </div>`;
}

/**
 * Returns where the bars end, as `panels.bar_scale` does.
 * @param {Edge[]} edges strongest first
 */
function barScale(edges) {
  let top = 1;
  while (top / 2 >= Math.max(edges[0].weight, 2 / edges.length)) top /= 2;
  return top;
}

/** @param {{subject: Subject, neighbourhood: Neighbourhood}} props */
function Fan({ subject, neighbourhood }) {
  const { nodes, showsAll, isHidden, head } = subject;
  const { all, node, uniform, root } = neighbourhood;
  if (!all.length) return null;
  const isAlone = subject.places.length === 1;
  const chosen = isAlone ? subject.chosen : undefined;
  const most = showsAll ? ALL_LISTED : isAlone ? LISTED : LISTED_OF_SEVERAL;
  // A few edges keep an order that no layer or head changes. A hub's go by weight.
  const isShort = all.length <= Math.min(most, LISTED) + 1;
  /** @type {Edge[]} */
  const shown = isShort ? neighbourhood.inStillOrder(all) : all.filter((edge, n) => n < most || edge === chosen);
  const rest = all.filter((edge) => !shown.includes(edge));
  const isRestKept = rest.some((edge) => edge.isKept);
  const top = barScale(all);
  const showsScores = head !== "mean" && Boolean(neighbourhood.attention.scores) && !isHidden;
  /** @type {(weight: number, isKept: boolean) => string} */
  const weightText = (weight, isKept) => (isHidden ? "?" : isKept ? fixed(weight) : neighbourhood.notKept);

  /** @param {Edge} edge */
  const rowOf = (edge) => {
    const { source, weight, isKept, isLoop, origin } = edge;
    const [id, name, dot] = [nodes.ids[source], nodes.label(source), html`<${Dot} colour=${nodes.colour(source)} />`];
    const state = isHidden ? {} : { dropped: !isKept, chosen: edge === chosen };
    const visit = html`
      <${Go} class="visit" change=${changeOf({ node: id, source: "" })} aria-label="Go to ${name}"
        title="Go to this ${nodes.noun}">${dot}<//>`;
    return html`
      <div class=${classes({ edge: true, ...state })} data-id=${id} data-go=${changeOf({ source: id })}>
        ${isLoop ? html`<span class="visit">${dot}</span>` : visit}
        <button class="source" title="${name} (${nodes.className(source)})">
          ${origin === FALSE_LINK && html`<small class="added">✕ false </small>`}${isLoop ? "Itself" : name}
        </button>
        <small class="faint relation">${nodes.relation(source, node)}</small>
        ${showsScores && html`<span class="score faint">${fixed(edge.score, 2)}</span>`}
        <span class="weight">${weightText(weight, isKept)}</span>
        <span class="track">
          <i class="bar" style=${{ width: `${isHidden ? 0 : Math.min((100 * weight) / top, 100)}%` }} />
          <i class="tick" style=${{ left: `${(100 * uniform) / top}%` }} />
        </span>
      </div>`;
  };
  return html`
    <div class="fan">
      <p class="fan-heading faint">
        <span class="source">Attends to</span>
        ${showsScores && html`<span class="score">score e</span>`}
        <span class="weight">weight α</span>
        <span class="scale" title="Bars end at ${fixed(top)}"><i class="tick" /> uniform ${fixed(uniform)}</span>
      </p>
      ${shown.map(rowOf)}
      ${
        rest.length > 0 &&
        html`
        <div class="edge rest">
          <${Go} class="source" change="all=true">${counted(rest.length, "more edge")}${isRestKept && ", together"}<//>
          <span class="weight">${weightText(sum(rest.map((edge) => edge.weight)), isRestKept)}</span>
          <span class="scale" />
        </div>`
      }
      ${
        root !== null &&
        html`
        <div class="rest root">
          <span class="source">Root path's share of the output</span>
          <span class="weight">${isHidden ? "?" : percent(root, 0)}</span>
          <span class="scale" />
        </div>`
      }
    </div>
    ${showsAll && all.length > LISTED + 1 && html`<${Go} class="plain unsaved" change="all=">Show only the strongest<//>`}`;
}
