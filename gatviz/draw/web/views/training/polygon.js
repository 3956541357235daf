// Every node as a point between the classes, by its predicted probabilities.

/** @import { Nodes } from "../../stage/types.js" */
/** @import { Points } from "./types.js" */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { onResize } from "../../dom.js";
import { shortened } from "../../format.js";
import { freshContext } from "../../map/canvas.js";
import { changeOf } from "../../stage/address.js";
import { html, useDrawing, useStage } from "../../stage/hooks.js";

// With more corners, or fewer ems of width, the names would overlap. The legend names the colours too.
const MAX_NAMED_CORNERS = 12;
const NAMED_WIDTH = 21;
const BATCH = 300; // Points are filled a class at a time within each batch, so that no class lies on top.
const NEAR = 12; // A click picks a point within this many pixels.

/**
 * @param {object} props
 * @param {Nodes} props.nodes
 * @param {Points} props.points
 * @param {[number, number][]} props.corners
 * @param {number} props.position a frame, or a place between two
 * @param {number} props.chosen the place of the chosen node among the points, or -1
 * @param {string} props.title
 */
export function Polygon({ nodes, points, corners, position, chosen, title }) {
  const stage = useStage();
  const canvas = useRef(/** @type {any} */ (null));
  const [{ width, height, em }, setSize] = useState({ width: 0, height: 0, em: 0 });
  const { root } = useDrawing((element, signal) =>
    onResize(element, signal, () => {
      const em = parseFloat(getComputedStyle(element).fontSize);
      setSize({ width: element.offsetWidth, height: element.offsetHeight, em });
    }),
  );
  const isNamed = corners.length <= MAX_NAMED_CORNERS && width >= NAMED_WIDTH * em;
  const [marginX, marginY] = isNamed ? [4.9 * em, 1.6 * em] : [em, em];
  const reach = Math.max(Math.min(width / 2 - marginX, height / 2 - marginY), 1);
  /** @type {(x: number, y: number) => [number, number]} */
  const onScreen = (x, y) => [width / 2 + reach * x, height / 2 - reach * y];

  const count = points.nodes.length;
  const [from, to, share] = [Math.floor(position) * 2 * count, Math.ceil(position) * 2 * count, position % 1];
  /** @param {number} n */
  const pointOf = (n) => {
    const [x, y] = [2 * n, 2 * n + 1].map(
      (at) => ((1 - share) * points.xy[from + at] + share * points.xy[to + at]) / 127.5 - 1,
    );
    // Two classes lie on a line, so each node gets a height of its own, which means nothing.
    return onScreen(x, corners.length > 2 ? y : ((n * 0.618034) % 1) - 0.5);
  };
  /** @param {CanvasRenderingContext2D} context */
  const paint = (context) => {
    const radius = Math.min(Math.max((0.8 * reach) / Math.sqrt(count), 1.4), 5);
    for (let start = 0; start < count; start += BATCH) {
      /** @type {Map<string, number[]>} */
      const byColour = new Map();
      for (let n = start; n < Math.min(start + BATCH, count); n++) {
        const colour = nodes.colour(points.nodes[n]);
        (byColour.get(colour) ?? byColour.set(colour, []).get(colour))?.push(n);
      }
      for (const [colour, members] of byColour) {
        context.fillStyle = colour;
        context.beginPath();
        for (const [x, y] of members.map(pointOf)) {
          context.moveTo(x + radius, y);
          context.arc(x, y, radius, 0, 2 * Math.PI);
        }
        context.fill();
      }
    }
  };
  useLayoutEffect(() => {
    canvas.current.paintOn = paint;
    if (width) paint(freshContext(canvas.current));
  }, [points, position, width, height, em]);

  /** @param {MouseEvent} event */
  const pick = ({ offsetX, offsetY }) => {
    const distances = Array.from(points.nodes, (_, n) => Math.hypot(pointOf(n)[0] - offsetX, pointOf(n)[1] - offsetY));
    const least = distances.reduce((a, b) => Math.min(a, b));
    if (least < NEAR) stage.go(changeOf({ node: nodes.ids[points.nodes[distances.indexOf(least)]], source: "" }));
  };
  const [ringX, ringY] = chosen < 0 ? [] : pointOf(chosen);
  /** @type {(corner: [number, number], label: number) => unknown} */
  const nameOf = ([x, y], label) => {
    const [left, top] = onScreen(x, y);
    // A name at the side stands beside its corner. One at the top or the foot stands above or below it.
    const isAtSide = Math.abs(x) > 0.6;
    const [outX, outY] = isAtSide ? [Math.sign(x), y / 2] : [1.5 * x, Math.sign(y)];
    const translate = `calc(${50 * (outX - 1)}% + ${0.55 * outX}em) calc(${-50 * (outY + 1)}% - ${0.5 * outY}em)`;
    return html`
      <span class="corner ${isAtSide ? "" : "level"}" style=${{ left: `${left}px`, top: `${top}px`, translate }} title=${nodes.classes[label]}>
        ${shortened(nodes.classes[label], 26)}
      </span>`;
  };
  return html`
    <div class="polygon" ref=${root} role="img" aria-label="Every ${nodes.noun} between the classes, under ${title}">
      <svg>
        <polygon points=${corners.map(([x, y]) => onScreen(x, y)).join(" ")} />
        ${corners.map(
          ([x, y], label) => html`
          <circle cx=${onScreen(x, y)[0]} cy=${onScreen(x, y)[1]} r=${0.42 * em} fill=${nodes.palette[label]} opacity="0.45" />`,
        )}
      </svg>
      <canvas ref=${canvas} onClick=${pick} />
      <svg>${chosen >= 0 && html`<circle class="ring" cx=${ringX} cy=${ringY} r=${0.45 * em} />`}</svg>
      ${isNamed && corners.map(nameOf)}
    </div>`;
}
