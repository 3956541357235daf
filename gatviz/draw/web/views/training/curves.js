// The curves of a training, with one cursor. They are drawn here, and not by plotly.js, so that the
// cursor keeps up with the points.

/** @import { Curve, Lane } from "./types.js" */

import { fixed, percent } from "../../format.js";
import { range } from "../../network/maths.js";
import { html } from "../../stage/hooks.js";

const [TRAINING, VALIDATION] = [1, 2]; // These are places in a Curve.

/**
 * Returns two to four round ticks from 0, of which the last is at or above `most`.
 * @param {number} most
 */
function ticksUpTo(most) {
  const unit = 10 ** Math.floor(Math.log10(most / 3));
  const step = [1, 2, 2.5, 5, 10].map((each) => each * unit).find((each) => most / each <= 3) ?? most;
  return range(Math.ceil(most / step - 1e-9) + 1).map((n) => Number((n * step).toPrecision(6)));
}

/** @param {{lanes: Lane[], epoch: number, settled: number, lastEpoch: number, uniform: number | null}} props */
export function Curves({ lanes, uniform, ...time }) {
  /** @param {keyof Lane["curves"]} name */
  const curvesOf = (name) => lanes.map(({ curves }) => curves[name]);
  const wholePercent = (/** @type {number} */ share) => percent(share, 0);
  const hasShares = curvesOf("share").some((curve) => curve?.[VALIDATION].some((share) => share !== null));
  return html`
    <div class="curves outcome">
      <p class="legend">
        ${lanes.map(({ title }, n) => html`<span class="lane-${n}"><i class="stroke" />${title}</span>`)}
        <span><i class="stroke" />validation</span>
        <span><i class="stroke dotted" />training</span>
      </p>
      <${Plot} title="Loss" curves=${curvesOf("loss")} asText=${(/** @type {number} */ loss) => fixed(loss, 2)} ...${time} />
      <${Plot} title="Accuracy" curves=${curvesOf("accuracy")} asText=${wholePercent} ...${time} />
      ${
        hasShares &&
        html`
        <${Plot} title="Attention to another class" curves=${curvesOf("share")} asText=${wholePercent} level=${uniform} ...${time} />`
      }
      <p class="epochs">
        ${ticksUpTo(time.lastEpoch)
          .filter((tick) => tick <= time.lastEpoch && Number.isInteger(tick))
          .map(
            (tick) => html`
          <span style=${{ left: `${(100 * tick) / time.lastEpoch}%` }}>${tick || "epoch 0"}</span>`,
          )}
      </p>
    </div>`;
}

/**
 * One measure. The part of each curve that lies after the cursor is faint.
 * @param {object} props
 * @param {string} props.title
 * @param {(Curve | undefined)[]} props.curves one for each lane
 * @param {(value: number) => string} props.asText
 * @param {number | null} [props.level] what uniform weights would give
 * @param {number} props.epoch where the cursor is
 * @param {number} props.settled the epoch whose numbers are printed
 * @param {number} props.lastEpoch
 */
function Plot({ title, curves, asText, level, epoch, settled, lastEpoch }) {
  const values = curves.flatMap((curve) => (curve ? [...curve[TRAINING], ...curve[VALIDATION]] : []));
  const ticks = ticksUpTo(values.reduce((most, value) => Math.max(most ?? 0, value ?? 0), level ?? 0) || 1);
  const top = ticks[ticks.length - 1];
  /** @type {(curve: Curve, part: number, upTo: number) => string} */
  const pointsOf = (curve, part, upTo) =>
    curve[0]
      .flatMap((x, n) => (x > upTo || curve[part][n] === null ? [] : `${x},${top - Number(curve[part][n])}`))
      .join(" ");
  /** @type {(curve: Curve | undefined, n: number) => unknown} */
  const linesOf = (curve, n) =>
    curve &&
    [TRAINING, VALIDATION].map(
      (part) => html`
      <g class="lane-${n} ${part === TRAINING ? "dotted" : ""}">
        <polyline class="ahead" points=${pointsOf(curve, part, Infinity)} />
        <polyline points=${pointsOf(curve, part, epoch)} />
      </g>`,
    );
  /** @type {(curve: Curve | undefined, n: number) => unknown} */
  const readingOf = (curve, n) => {
    const value = curve?.[VALIDATION][curve[0].findLastIndex((x) => x <= settled)];
    return typeof value === "number" && html`<b class="lane-${n}">${asText(value)}</b>`;
  };
  return html`
    <figure>
      <figcaption><b>${title}</b>${curves.map(readingOf)}</figcaption>
      <div class="plot">
        ${ticks.map((tick) => html`<span class="level" style=${{ bottom: `${(100 * tick) / top}%` }}><span>${asText(tick)}</span></span>`)}
        ${typeof level === "number" && html`<span class="uniform" style=${{ bottom: `${(100 * level) / top}%` }}><span>uniform</span></span>`}
        <svg viewBox="0 0 ${lastEpoch} ${top}" preserveAspectRatio="none">${curves.map(linesOf)}</svg>
        <i class="cursor" style=${{ left: `${(100 * epoch) / lastEpoch}%` }} />
      </div>
    </figure>`;
}
