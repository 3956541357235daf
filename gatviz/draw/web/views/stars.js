// Small neighbourhoods. A star is one node in one head, with a spoke for each edge into that node.
// A star's coordinates are percentages, so it fills any box while its type keeps its size.

/** @import { Subject } from "../network/subject.js" */
/** @import { Edge, Head, Neighbourhood as Edges } from "../stage/types.js" */

import { fixed, percent } from "../format.js";
import { FALSE_LINK } from "../network/edits.js";
import { range, sum } from "../network/maths.js";
import { Neighbourhood } from "../network/neighbourhood.js";
import { headView } from "../network/trace.js";
import { changeOf } from "../stage/address.js";
import { classes, html } from "../stage/hooks.js";
import { Dot, Go } from "./marks.js";

const SPOKES = 10; // A hub's other edges share one more spoke.
const ROOMY_UP_TO = 8; // With more spokes than this, each weight stands beside its disc.
const MANY_HEADS = 16; // With more heads than this, Home has room only for the stars themselves.
const [RADIUS, DISC, THICKEST] = [41, 6, 6]; // These are percentages of the box.

/** @typedef {ReturnType<typeof spokesOf>} Spokes */

/**
 * Returns the edges that every star of one layer draws. Their order is the same in each head.
 * @param {Subject} subject
 * @param {number} layer
 */
export function spokesOf({ trace, node, facts }, layer) {
  const neighbourhood = /** @type {Edges} */ (new Neighbourhood(trace, node, layer, "mean"));
  const { all, attention, uniform } = neighbourhood;
  const heads = range(facts.heads[layer - 1], 1);
  const peaks = new Map(all.map((x) => [x, Math.max(...heads.map((n) => headView(attention, x.row, n).weight))]));
  const peak = (/** @type {Edge} */ edge) => peaks.get(edge) ?? 0;
  const ranked = all.toSorted((a, b) => Number(b.isLoop) - Number(a.isLoop) || peak(b) - peak(a));
  /** @type {Edge[]} */
  const edges = neighbourhood.inStillOrder(ranked.slice(0, SPOKES));
  // The scale ends at twice a uniform weight or more, so that small differences look small.
  const top = Math.max(Math.min(2 * uniform, 1), ...edges.map(peak));
  const off = heads.filter((head) => trace.droppedHeads.has(`${layer},${head}`));
  return { layer, heads, off, attention, edges, rest: ranked.slice(SPOKES), top };
}

/**
 * Returns the change that opens the arithmetic of a head. A recorded model has none, so it opens Explore.
 * @param {Subject} subject
 * @param {{layer: number, head: Head, source?: string, list?: boolean}} wanted `list` asks for the sums
 */
export function toArithmetic({ facts, id }, { layer, head, source = "", list }) {
  const [view, shown] = facts.equations ? ["arithmetic", head === "mean" ? 1 : head] : ["explore", head];
  return changeOf({ page: "attention", view, node: id, at: "", map: "", layer, head: shown, source, list: list || "" });
}

/**
 * @param {object} props
 * @param {Subject} props.subject
 * @param {Spokes} props.spokes
 * @param {Head} props.head
 * @param {boolean} [props.isWritten] whether the weights are printed, where there is room
 * @param {boolean} [props.isAlone] whether each spoke opens its own edge, and each disc its own node
 */
export function Star({ subject, spokes, head, isWritten, isAlone }) {
  const { nodes, node, isHidden } = subject;
  const { layer, heads, off, attention, edges, rest, top } = spokes;
  const count = edges.length + Number(rest.length > 0);
  const isOff = head === "mean" ? off.length === heads.length : off.includes(head);
  const isCrowded = isWritten && count > ROOMY_UP_TO;
  /** @param {number} n */
  const direction = (n) => [Math.sin((2 * Math.PI * n) / count), -Math.cos((2 * Math.PI * n) / count)];
  /** @type {(n: number, reach?: number) => number[]} */
  const place = (n, reach = isCrowded ? 0.85 : 1) => direction(n).map((along) => 50 + RADIUS * reach * along);
  /** @type {(n: number, weight: number) => unknown} */
  const printed = (n, weight) => {
    const [across, down] = direction(n);
    const [x, y] = isCrowded ? place(n) : place(n, 0.58);
    // Two steep spokes are close together, so their weights move apart.
    const dx = Math.abs(across) > 0.1 && Math.abs(across) < 0.6 ? 0.3 * Math.sign(across) : 0;
    const side = isCrowded ? Math.sign(down) : 0;
    return html`
      <text class="weight" x="${x}%" y="${y + side * DISC}%" dx="${dx}em" dy="${0.35 + 0.5 * side}em">
        ${isHidden ? "?" : fixed(weight, 2)}
      </text>`;
  };
  /** @param {number} weight Only that of a hub's other edges, together, can pass the end of the scale. */
  const widthOf = (weight) => `${(0.4 + THICKEST * Math.min(weight / top, 1.5)).toFixed(2)}%`;
  /** @type {(edge: Edge, n: number) => unknown} */
  const spoke = ({ row, source, isLoop, origin }, n) => {
    const { weight, isKept } = headView(attention, row, head);
    const [[x, y], id, isInked] = [place(n), nodes.ids[source], isKept && !isHidden];
    const marks = classes({ spoke: true, inked: isInked, dashed: !isKept && !isHidden });
    return html`
      <g class=${marks} data-id=${id} data-go=${isAlone ? toArithmetic(subject, { layer, head, source: id }) : undefined}>
        <line x1="50%" y1="50%" x2="${x}%" y2="${y}%" stroke-width=${isInked ? widthOf(weight) : 1} />
        <circle class=${isLoop ? "own" : ""} cx="${x}%" cy="${y}%" r="${DISC}%" fill=${nodes.colour(source)}
          data-go=${isAlone && !isLoop ? changeOf({ node: id, source: "" }) : undefined} />
        ${isWritten && !isLoop && !isAlone && html`<text class="number" x="${x}%" y="${y}%" dy="0.35em">${numberOf(spokes, n)}</text>`}
        ${isWritten && (isKept || isHidden) && printed(n, weight)}
        ${isWritten && html`<title>${isLoop ? "Itself" : nodes.label(source)}${origin === FALSE_LINK ? " (a false link)" : ""}</title>`}
      </g>`;
  };
  const restWeight = sum(rest.map(({ row }) => headView(attention, row, head).weight));
  const [restX, restY] = place(edges.length);
  return html`
    <${Go} class="star" change=${toArithmetic(subject, { layer, head })}
      title="Layer ${layer}, ${head === "mean" ? "mean of the heads" : `head ${head}`}">
      <svg>
        ${edges.map(spoke)}
        ${
          rest.length > 0 &&
          html`
          <g class="spoke rest">
            <line x1="50%" y1="50%" x2="${restX}%" y2="${restY}%" stroke-width=${isHidden ? 1 : widthOf(restWeight)} />
            <circle cx="${restX}%" cy="${restY}%" r="${DISC}%" />
            ${isWritten && printed(edges.length, restWeight)}
          </g>`
        }
        <circle class="own" cx="50%" cy="50%" r="8%" fill=${nodes.colour(node)} />
      </svg>
      ${isOff && html`<b class="off">off</b>`}
    <//>`;
}

/**
 * Returns the number by which the key lists a spoke's source. The self-loop comes first, and has none.
 * @param {Spokes} spokes
 * @param {number} n
 */
export function numberOf({ edges }, n) {
  return edges[0].isLoop ? n : n + 1;
}

/**
 * One star for each head of a layer, on a grid whose shape the style sheet chooses.
 * @param {{subject: Subject, spokes: Spokes, isWritten?: boolean, chosen?: Head, beside?: (head: number) => unknown}} props
 */
export function Stars({ subject, spokes, isWritten, chosen, beside }) {
  const count = spokes.heads.length;
  const columns = (/** @type {number} */ shape) => Math.min(count, Math.ceil(Math.sqrt(shape * count)));
  const rootShares = isWritten && !subject.isHidden && subject.trace.rootShares(spokes.layer, subject.node);
  const shapes = { "--tall": columns(0.5), "--square": columns(1), "--wide": columns(2), "--flat": columns(8) };
  return html`
    <div class=${classes({ stars: true, many: count > MANY_HEADS })} style=${shapes}>
      ${spokes.heads.map(
        (head) => html`
        <div class=${classes({ head: true, chosen: head === chosen })}>
          <span class="caption">${isWritten ? `Head ${head}` : head}</span>
          <${Star} subject=${subject} spokes=${spokes} head=${head} isWritten=${isWritten} />
          ${beside?.(head)}
          ${rootShares && html`<span class="caption root">root path ${percent(rootShares[head], 0)}</span>`}
        </div>`,
      )}
    </div>`;
}

/**
 * Says what the marks of some layers' stars mean.
 * @param {{subject: Subject, layers: Spokes[], children?: unknown}} props
 */
export function StarLegend({ subject: { nodes, node, trace, isHidden }, layers, children }) {
  const hasDropped = layers.some(({ heads, off, edges, attention }) =>
    heads.some((head) => !off.includes(head) && edges.some(({ row }) => !headView(attention, row, head).isKept)),
  );
  const hasRoot = !isHidden && layers.some(({ layer }) => trace.rootShares(layer, node));
  const hasLoop = layers.some(({ edges }) => edges[0]?.isLoop);
  const rest = Math.max(0, ...layers.map((each) => each.rest.length));
  const weight = layers.some(({ attention }) => attention.scores) ? "more attention" : "more weight";
  return html`
    <p class="legend">
      <span class="itself"><${Dot} colour=${nodes.colour(node)} />this ${nodes.noun}${hasLoop && " (also its own neighbour)"}</span>
      ${!isHidden && html`<span><i class="edge" />thicker: ${weight}</span>`}
      ${!isHidden && hasDropped && html`<span><i class="dashed" />dropped by top-K</span>`}
      ${rest > 0 && html`<span><i class="dot rest" />${rest} more, together</span>`}
      ${hasRoot && html`<span>root path: the share of the output that goes around the edges</span>`}
      ${children}
    </p>`;
}
