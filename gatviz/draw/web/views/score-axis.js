// Margins' picture: a row for each neighbour and negative sample, with a dot at its score. Below the
// rows, a bracket shows the chosen pair's margin, and a red bar what is missing from it.

/** @import { Kind, Pairs, Point } from "../network/margins.js" */
/** @import { Subject } from "../network/subject.js" */
/** @import { Loss } from "../stage/types.js" */

import { fixed } from "../format.js";
import { FALSE_LINK } from "../network/edits.js";
import { SIDES } from "../network/margins.js";
import { range } from "../network/maths.js";
import { drawIn } from "../network/random.js";
import { changeOf } from "../stage/address.js";
import { classes, html } from "../stage/hooks.js";
import { Choice } from "./controls.js";
import { Go } from "./marks.js";

// These count points of one kind. Where there are many, a few get titles, and the others share one row.
const [ALL_TITLED_UP_TO, TITLED, UNTITLED] = [6, 3, 150];
const MOST_TICKS = 6;
/** @type {[Kind, string][]} */
const KINDS = [
  ["same", "Neighbours of the same class"],
  ["unknown", "Neighbours, with a class held out or unknown"],
  ["other", "Neighbours of another class"],
  ["negative", "Negative samples (non-neighbours)"],
];
const WHEN = {
  kind: "Choice",
  label: "Training",
  parameter: "untrained",
  options: Object.entries({ true: "Before", false: "After" }),
  value: "false",
  help: "Before training, the network has the random parameters of this run's seed.",
};

/**
 * Returns round ticks that span the values, and a function from a value to its share of the axis.
 * @param {number[]} values
 */
function scaleFor(values) {
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const rough = (most - least || 1) / MOST_TICKS;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.floor(most / step) + 1];
  const ticks = range(last - first + 1, first).map((n) => Number((n * step).toPrecision(6)));
  return { ticks, shareOf: (/** @type {number} */ value) => (value / step - first) / (last - first) };
}

/** @type {(share: number) => string} */
const inPercent = (share) => `${(100 * share).toFixed(2)}%`;

/**
 * @param {object} props
 * @param {Subject} props.subject
 * @param {Point[]} props.points
 * @param {Point[]} [props.otherPoints] The same points after training if these are before it, and the reverse.
 * @param {boolean} props.isUntrained
 * @param {Record<Loss, Pairs | undefined>} props.pairs
 * @param {Loss} props.loss the one whose pair is marked
 */
export function ScoreAxis({ subject, points, otherPoints = [], isUntrained, pairs, loss }) {
  const { stage, isHidden, trace, facts, neighbourhood } = subject;
  const others = otherPoints.filter(({ score }) => Number.isFinite(score));
  // The axis holds every point and any bracket, before training and after, so that it stays still.
  /** @type {(point: Point) => number} */
  const reach = ({ kind, score }) =>
    score + ((kind === "other" ? facts.margins?.sizes.class : kind === "negative" && facts.margins?.sizes.graph) || 0);
  const { ticks, shareOf } = scaleFor([0, ...points.concat(others).flatMap((point) => [point.score, reach(point)])]);
  const starts = new Map(isUntrained ? [] : others.map(({ id, score }) => [id, score]));
  const pair = isHidden ? undefined : pairs[loss];
  const ends = Object.values(pairs).flatMap((each) => (each ? [each.better, each.worse] : []));
  /** @type {(value: number) => object} */
  const at = (value) => ({ left: inPercent(shareOf(value)) });
  /** @type {(from: number, to: number) => object} */
  const between = (from, to) => ({
    ...at(Math.min(from, to)),
    width: inPercent(Math.abs(shareOf(to) - shareOf(from))),
  });

  /**
   * Returns the change that puts a point in a pair, of the loss on show if it can. Some are in no pair.
   * @param {Point} point
   */
  const choose = (point) => {
    const losses = /** @type {Loss[]} */ ([loss, "class", "graph"]);
    const own = losses.find((each) => pairs[each] && SIDES[each].some((isOnSide) => isOnSide(point)));
    return own && changeOf({ loss: own, [SIDES[own][1](point) ? "against" : "source"]: point.id });
  };
  /** @param {Point} point */
  const dot = (point) => html`
    <i key=${point.id} class=${classes({ point: true, hollow: point.isDropped })} data-go=${choose(point)}
      title="${point.name} (${point.label}): ${fixed(point.score)}" style=${{ ...at(point.score), color: point.colour }} />`;
  /** @param {Point} point */
  const row = (point) => {
    const [letter, start] = [point === pair?.better ? "j" : point === pair?.worse ? "k" : "", starts.get(point.id)];
    return html`
      <div key=${point.id} class=${classes({ row: true, chosen: letter })} data-id=${point.id} data-go=${choose(point)}>
        <${choose(point) ? "button" : "span"} class="source" title=${point.name}>
          <b class="letter">${letter}</b>
          ${point.origin === FALSE_LINK && html`<small class="added">✕ false </small>`}${point.isLoop ? "Itself" : point.name}
        <//>
        <span class="score">${isHidden ? "?" : fixed(point.score)}</span>
        <span class="along">
          ${!isHidden && start !== undefined && html`<i class="trail" style=${between(start, point.score)} />`}
          ${!isHidden && dot(point)}
        </span>
      </div>`;
  };
  /** @param {[Kind, string]} kind */
  const group = ([kind, heading]) => {
    const own = points.filter((point) => point.kind === kind);
    const wanted = new Set([...ends.filter((point) => point.kind === kind), ...own]);
    const titled = new Set([...wanted].slice(0, own.length > ALL_TITLED_UP_TO ? TITLED : undefined));
    const rest = own.filter((point) => !titled.has(point));
    const drawn = rest.filter((_, n) => n % Math.ceil(rest.length / UNTITLED) === 0);
    const canDraw = kind === "negative" && (trace.pass || stage.host.hasPython);
    return html`
      <section class=${kind} hidden=${!own.length} style=${{ flexGrow: titled.size + 1 + Number(rest.length > 0) }}>
        <p class="heading">
          <b>${heading}</b>
          ${canDraw && html`<${Go} class="act unsaved" change="draw=${drawIn(stage) + 1}&loss=graph&against=">Draw again<//>`}
        </p>
        ${own.filter((point) => titled.has(point)).map(row)}
        ${
          rest.length > 0 &&
          html`
          <div class="row rest">
            <span class="source faint">${rest.length.toLocaleString("en-US")} more${drawn.length < rest.length && `, ${drawn.length} of them drawn`}</span>
            <span class="score" /><span class="along">${!isHidden && drawn.map(dot)}</span>
          </div>`
        }
      </section>`;
  };
  /** @type {(name: string, from: number, to: number, text: string) => unknown} */
  const span = (name, from, to, text) => {
    const middle = inPercent(shareOf((from + to) / 2));
    return html`
      <p class=${name}><i style=${between(from, to)} /><b style=${{ left: middle, translate: `-${middle}` }}>${text}</b></p>`;
  };
  const guides = () => pair && [pair.better, pair.worse].map(({ score }) => html`<i style=${at(score)} />`);
  const goal = pair ? pair.worse.score + pair.margin : 0;
  return html`
    <div class="main score-axis">
      <div class="plot">
        <div class="rows">${KINDS.map(group)}</div>
        <div class="guides">${guides()}</div>
        <div class="foot">
          <div class="when"><${Choice} block=${WHEN} /><span class="faint">Attention score e</span></div>
          <div class="along">
            <div class="guides">${guides()}</div>
            <div class="gap">
              ${pair && span("bracket", pair.worse.score, goal, `margin m = ${pair.margin}`)}
              ${pair && pair.term > 0 && span("missing", pair.better.score, goal, `missing: ${fixed(pair.term)}`)}
              ${pair && !pair.term && span("spare", goal, pair.better.score, `met, with ${fixed(pair.better.score - goal)} to spare`)}
            </div>
            <p class="ticks faint">${ticks.map((tick) => html`<span style=${at(tick)}>${String(tick).replace("-", "−")}</span>`)}</p>
          </div>
        </div>
      </div>
      <p class="legend">
        <span>${subject.caption}${isUntrained && ", before training"}</span>
        ${!isHidden && points.some(({ isDropped }) => isDropped) && html`<span><i class="point hollow" />${neighbourhood.isOff ? "this head is switched off" : "dropped by top-K"}</span>`}
        ${!isHidden && starts.size > 0 && html`<span><i class="trail" />moved by training</span>`}
        <span class="faint unsaved hint">Colour is the class. Click a row to choose a pair.</span>
      </p>
    </div>`;
}
