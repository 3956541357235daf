// Every head's weights for one node, as small neighbourhoods or as a table, and what accuracy loses without each.

/** @import { Subject } from "../network/subject.js" */
/** @import { Edge, Head } from "../stage/types.js" */
/** @import { NodeProps } from "./node-view.js" */

import { counted, fixed, percent, signed } from "../format.js";
import { Edits, FALSE_LINK } from "../network/edits.js";
import { range, sum } from "../network/maths.js";
import { headView } from "../network/trace.js";
import { changeOf } from "../stage/address.js";
import { classes, frame, html, useLater } from "../stage/hooks.js";
import { Card } from "./card.js";
import { Dot, Go, heat, Share, SourceCell, Switch } from "./marks.js";
import { nodeView } from "./node-view.js";
import { numberOf, spokesOf, StarLegend, Stars } from "./stars.js";

const [ROWS, ALL_ROWS] = [12, 200];
const CLEAR_LEAD = 1.1; // A head has a clear favourite if that has this many times a uniform weight.

export const Heads = nodeView(HeadsBody, describe);

/** @param {NodeProps} props */
function HeadsBody({ block, subject }) {
  const { heads, facts, isHidden, neighbourhood, stage } = subject;
  const Weights = stage.value("list") === "true" ? Grid : Neighbourhoods;
  return html`
    <div ...${frame(block)}>
      <${Card} subject=${subject} />
      ${neighbourhood.all.length > 0 && html`<${Weights} subject=${subject} />`}
      ${heads > 1 && facts.canDropHeads && !isHidden && html`<${Ranking} subject=${subject} />`}
    </div>`;
}

/** @param {{subject: Subject}} props */
function Neighbourhoods({ subject }) {
  const { nodes, layer, head, heads } = subject;
  const spokes = spokesOf(subject, layer);
  /** @type {(edge: Edge, n: number) => unknown} */
  const keyOf = ({ source, isLoop, origin }, n) =>
    !isLoop &&
    html`
    <${Go} class="" change=${changeOf({ node: nodes.ids[source], source: "" })} title=${nodes.label(source)}>
      <b>${`${numberOf(spokes, n)} `}</b><${Dot} colour=${nodes.colour(source)} title=${nodes.className(source)} />
      ${origin === FALSE_LINK && html`<b class="added">${"✕ false "}</b>`}${nodes.label(source)}
    <//>`;
  const colours = new Map(spokes.edges.map(({ source }) => [nodes.className(source), nodes.colour(source)]));
  return html`
    <${Stars} subject=${subject} spokes=${spokes} chosen=${heads > 1 && head} isWritten />
    <p class="sources">${spokes.edges.map(keyOf)}</p>
    <${StarLegend} subject=${subject} layers=${[spokes]}>
      ${[...colours].map(([name, colour]) => html`<span><${Dot} colour=${colour} />${name}</span>`)}
    <//>`;
}

/**
 * Returns each head's edge with the largest weight, or undefined where several edges share that weight.
 * @param {Subject} subject
 */
function leadersOf({ neighbourhood: { all, attention }, heads }) {
  return range(heads, 1).map((head) => {
    const weighed = all.map((edge) => ({ edge, weight: headView(attention, edge.row, head).weight }));
    const [first, second] = weighed.sort((a, b) => b.weight - a.weight);
    return first?.weight > (second?.weight ?? 0) ? first : undefined;
  });
}

/** @param {Subject} subject */
function describe(subject) {
  const { neighbourhood, heads, layer } = subject;
  const { all, attention, uniform } = neighbourhood;
  if (all.length < 2) return `With ${counted(all.length, "edge")}, no head has a choice to make.`;
  if (heads === 1) return `Layer ${layer} has only one head.`;
  if (subject.neighbourhoodOf(subject.node, "mean").isOff) return "Every head of this layer is switched off.";
  if (!attention.scores) return "These weights are fixed, not learnt.";
  const leaders = leadersOf(subject);
  const votes = (/** @type {Edge} */ edge) => leaders.filter((leader) => leader?.edge === edge).length;
  const favourites = all.filter(votes).sort((a, b) => votes(b) - votes(a) || a.source - b.source);
  if (!favourites.length) return "In every head, the largest attention weight is shared by several edges.";
  const name = favourites[0].isLoop ? "its self-loop" : subject.name(favourites[0]);
  const said = [`The largest attention weight goes to ${name} in ${votes(favourites[0])} of the ${heads} heads.`];
  if (favourites.length > 1) said.push(`The other heads have ${counted(favourites.length - 1, "other favourite")}.`);
  if (leaders.every((leader) => leader && leader.weight <= CLEAR_LEAD * uniform))
    said.push("But no head goes a tenth above the uniform weight.");
  return said.join(" ");
}

/** @param {{subject: Subject}} props */
function Grid({ subject }) {
  const { neighbourhood, heads, nodes, node, layer, trace, showsAll, isHidden } = subject;
  const { all, attention, uniform, total } = neighbourhood;
  const leaders = leadersOf(subject);
  /** @type {Head[]} */
  const columns = heads > 1 ? ["mean", ...range(heads, 1)] : [1];
  /** @type {(edge: Edge, head: Head) => {weight: number, isKept: boolean}} */
  const inHead = (edge, head) => headView(attention, edge.row, head);
  const byMean = all.toSorted((a, b) => inHead(b, "mean").weight - inHead(a, "mean").weight || a.source - b.source);
  const ranked = [...new Set([...leaders.flatMap((leader) => leader?.edge ?? []), ...byMean])];
  const rows = ranked.slice(0, Math.max(showsAll ? ALL_ROWS : ROWS, heads));
  const rest = ranked.slice(rows.length);
  const off = columns.filter((head) => subject.neighbourhoodOf(node, head).isOff);
  const middle = attention.scores ? uniform : total / all.length;
  const rootShares = trace.rootShares(layer, node);
  const hasDashes =
    !isHidden && columns.some((head) => !off.includes(head) && rows.some((x) => !inHead(x, head).isKept));

  /** @type {(edge: Edge, head: Head) => unknown} */
  const cellOf = (edge, head) => {
    const { weight, isKept } = inHead(edge, head);
    if (isHidden) return html`<i class="cell">?</i>`;
    if (!isKept) return html`<i class="cell faint">${off.includes(head) ? "off" : "–"}</i>`;
    const marks = { cell: true, minus: weight < middle, leader: head !== "mean" && leaders[head - 1]?.edge === edge };
    return html`<i class=${classes(marks)} style=${heat((weight / (middle || 1) - 1) / 2)}>${fixed(weight)}</i>`;
  };
  /** @param {string[]} texts */
  const plainCells = (texts) => texts.map((text) => html`<td><i class="cell">${isHidden ? "?" : text}</i></td>`);
  return html`
    <div class="body spread" style=${{ "--rows": 1 + rows.length + Number(rest.length > 0) + Number(Boolean(rootShares)) }}>
      <table class="grid heads" style=${{ "--columns": columns.length }}>
        <thead>
          <tr>
            <th class="faint name">Attends to</th>
            ${columns.map(
              (head) => html`
              <th>
                <${Go} class="" change=${changeOf({ head })} aria-pressed=${head === subject.head}>
                  ${head === "mean" ? "Mean" : `Head ${head}`}
                <//>
              </th>`,
            )}
          </tr>
        </thead>
        <tbody>
          ${neighbourhood.inStillOrder(rows).map(
            (/** @type {Edge} */ edge) => html`
            <tr>
              <${SourceCell} nodes=${nodes} edge=${edge}
                change=${edge.isLoop ? undefined : changeOf({ node: nodes.ids[edge.source], source: "" })} />
              ${columns.map((head) => html`<td>${cellOf(edge, head)}</td>`)}
            </tr>`,
          )}
          ${
            rest.length > 0 &&
            html`
            <tr class="faint">
              <td class="name"><${Go} class="" change="all=true">${rest.length} more, together<//></td>
              ${plainCells(columns.map((head) => fixed(sum(rest.map((edge) => inHead(edge, head).weight)))))}
            </tr>`
          }
          ${
            rootShares &&
            html`
            <tr class="root">
              <td class="name">Root path's share of the output</td>
              ${plainCells(columns.map((_, n) => percent(rootShares[n], 0)))}
            </tr>`
          }
        </tbody>
      </table>
    </div>
    <p class="caption">
      ${`Violet is above the ${attention.scores ? "uniform" : "mean"} weight of ${fixed(middle)}, and teal below it. `}
      Each head's largest is in bold.${hasDashes && " A dash is an edge that top-K drops."}
    </p>`;
}

/**
 * Returns the validation accuracy that is lost without each head, when all others are on.
 * @param {Subject} subject
 * @param {Edits} allOn
 */
function* lossesOf({ runner, k, layer, heads }, allOn) {
  const whole = yield* (yield* runner.once(allOn, k)).accuracy();
  const losses = [];
  for (const head of range(heads, 1)) {
    const trace = yield* runner.once(new Edits([...allOn.list, ["head", `${layer}`, `${head}`]]), k);
    losses.push(whole - (yield* trace.accuracy()));
  }
  return losses;
}

/** @param {{subject: Subject}} props */
function Ranking({ subject }) {
  const { layer, heads, edits, trace, facts, parts, k } = subject;
  const allOn = edits.without((/** @type {string[]} */ [verb]) => verb === "head");
  const key = trace.pass && !facts.isLive && [parts.outcome, allOn.change, k, layer].join();
  const losses = useLater(key, () => lossesOf(subject, allOn)) ?? facts.losses?.[layer];
  const lossOf = (/** @type {number} */ head) => losses?.[head - 1] || 0;
  const order = range(heads, 1).sort((a, b) => lossOf(b) - lossOf(a));
  const largest = Math.max(0.02, ...order.map((head) => Math.abs(lossOf(head))));
  return html`
    <div class="ranking-of-heads">
      <b>Accuracy lost without each head</b>
      <p class="caption">In points, on validation nodes.</p>
      <div class="shares">
        ${order.map(
          (head) => html`
          <${Switch} label="Head ${head}" isOn=${!trace.droppedHeads.has(`${layer},${head}`)}
            change=${subject.changeTo(edits.plus("head", layer, head))} />
          <${Share} share=${lossOf(head)} largest=${largest} text=${losses ? signed(100 * losses[head - 1], 1) : "…"} />`,
        )}
      </div>
      <p class="caption unsaved">Click a head to switch it off.</p>
    </div>`;
}
