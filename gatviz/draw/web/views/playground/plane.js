// The feature plane. A node stands at its two features, and an arrow shows where the layers move it.

/** @import { Board, PanelProps, Point } from "./types.js" */

import { prefersStillness } from "../../dom.js";
import { counted } from "../../format.js";
import { range } from "../../network/maths.js";
import { classes, html } from "../../stage/hooks.js";
import { clamp, componentsOf, MAX_FEATURE, MAX_LAYERS, namesOf, rounded, withNode } from "./board.js";
import { Action } from "./controls.js";
import { draggable, steerable } from "./gestures.js";
import { distance, isInPlane, isMean } from "./layer.js";
import { Arrow, between, Disc, hullOf, placedAt, useSize } from "./marks.js";
import { pointText } from "./words.js";

const REACH = MAX_FEATURE + 0.4; // The frame leaves this much room around the origin.
const FRAME_MS = 30;
const STILL_MS = 400; // for each layer, if the visitor prefers no movement

/**
 * Returns the point, or if it is outside the frame, the place where the way to it leaves the frame.
 * @param {Point} from must be inside
 * @param {Point} to
 */
function stoppedAtFrame(from, to) {
  const shares = to.map((value, c) =>
    Math.abs(value) > REACH ? (clamp(value, -REACH, REACH) - from[c]) / (value - from[c]) : 1,
  );
  return between(from, to, Math.min(...shares));
}

/**
 * Returns a node's features after each layer, as far as they stay in the frame.
 * @param {PanelProps} panel
 * @param {string} name
 */
function trailOf({ board, layers }, name) {
  const trail = [board.nodes[name].features];
  for (const [n, { input, output }] of layers.entries()) {
    const next = between(input[name], output[name], Math.min(board.layers - n, 1));
    if (!next.every(Number.isFinite)) break;
    trail.push(stoppedAtFrame(input[name], next));
    if (next.some((value) => Math.abs(value) > REACH)) break;
  }
  return trail;
}

/** @param {PanelProps} panel */
export function Plane(panel) {
  const { setup, editor, board, layer } = panel;
  const { root, width, height, em } = useSize();
  const { target } = board;
  const names = namesOf(board);
  const [left, top] = [2.2 * em, 1];
  const [across, down] = [width - left - 1, height - 2.2 * em];
  const unit = [across / (2 * REACH), down / (2 * REACH)];
  /** @param {Point} point */
  const pixelsOf = ([x, y]) => [left + (x + REACH) * unit[0], top + (REACH - y) * unit[1]];
  /** @param {Point[]} points */
  const outline = (points) => points.map(pixelsOf).join(" ");

  /** @param {string} name */
  function gestures(name) {
    const [x, y] = board.nodes[name].features;
    /** @type {(dx: number, dy: number) => Board} */
    const moved = (dx, dy) =>
      withNode(board, name, { features: [x + dx, y - dy].map((value) => rounded(value, MAX_FEATURE, 1)) });
    return {
      ...steerable(([dx, dy]) => editor.commit(moved(dx / 2, dy / 2))),
      ...draggable(([dx, dy]) => moved(dx / unit[0], dy / unit[1]), editor.preview, editor.commit),
    };
  }

  const trails = Object.fromEntries(names.map((name) => [name, trailOf(panel, name)]));
  /** @param {string} name */
  const endOf = (name) => trails[name][trails[name].length - 1];
  const isDeep = board.layers > 1;
  const senders = names.filter(
    (name) => layer.edges[target][name]?.isKept && layer.messages[name].every(Number.isFinite),
  );
  const messages = senders.map((name) => layer.messages[name]);
  const shaded = isDeep ? componentsOf(board).map((each) => each.map(endOf)) : isMean(board) ? [messages] : [];

  /** @param {string} name */
  function movementOf(name) {
    const [kind, from, to] = [name === target ? "chosen" : "", pixelsOf(trails[name][0]), pixelsOf(endOf(name))];
    if (isDeep) return html`<polyline class="trail ${kind}" points=${outline(trails[name])} />`;
    return html`<${Arrow} from=${from} to=${to} width=${kind ? 3 : 1.5} gap=${kind ? 3 : 0} kind=${kind} />`;
  }

  /** @param {string} name */
  function dotOf(name) {
    const [[cx, cy], colour] = [pixelsOf(endOf(name)), setup.colours[board.nodes[name].label - 1]];
    return html`<circle class="end ${name === target ? "chosen" : ""}" cx=${cx} cy=${cy} r=${(isDeep ? 0.4 : 0.3) * em} fill=${colour} />`;
  }

  // A message is marked only where W has moved it off its node.
  const moved = senders.filter((name) => !isDeep && distance(layer.messages[name], layer.input[name]) > 0.3);
  /** @param {string} name */
  function messageOf(name) {
    const [x, y] = pixelsOf(layer.messages[name]);
    return html`<text class="message" x=${x} y=${y} dx="-0.3em" dy="0.33em">◆ ${name}</text>`;
  }

  const [endX, endY] = pixelsOf(endOf(target));
  const edgeLabel = html`
    <span class="weight chosen outside outcome"
      style=${placedAt([clamp(endX, left + 3.5 * em, width - 3.5 * em), clamp(endY - 1.3 * em, em, down - em)])}>
      to ${pointText(layer.output[target])}
    </span>`;
  const legend = isDeep ? `A dot is its place after ${panel.layers.length} layers.` : "Arrows show where nodes land.";
  const key = [
    shaded.some((points) => points.some((point) => distance(point, points[0]) > 0.5)) &&
      `shaded: ${isDeep ? "each component" : `the hull, where ${target} can land`}`,
    moved.length > 0 && "◆ a message, Wh",
  ].filter(Boolean);
  // Arrows run under the nodes, to keep their letters clear. The dots must show wherever they end.
  return html`
    <h2>Features <small><span class="unsaved">Drag a node. </span>${legend}</small></h2>
    <div class=${classes({ drawing: true, deep: isDeep })} ref=${root}>
      <svg>
        <${Axes} pixelsOf=${pixelsOf} em=${em} />
        <svg class="outcome" x=${left} y=${top} width=${across} height=${down} viewBox="${left} ${top} ${across} ${down}">
          ${shaded.map((points) => html`<polygon class="hull" points=${outline(hullOf(points))} />`)}
          ${key.map((text, n) => html`<text class="message" x=${left + 0.3 * em} y=${down - (0.3 + n) * em}>${text}</text>`)}
          ${moved.map(messageOf)}${names.map(movementOf)}${!isDeep && dotOf(target)}
        </svg>
      </svg>
      ${names.map(
        (name) => html`
        <${Disc} key=${name} panel=${panel} name=${name} at=${pixelsOf(trails[name][0])}
          about=", features ${pointText(trails[name][0])}" ...${gestures(name)} />`,
      )}
      <svg class="over outcome">${isDeep && [...names.filter((name) => name !== target), target].map(dotOf)}</svg>
      ${!isInPlane(layer.output[target]) && edgeLabel}
    </div>
    <${Depth} ...${panel} />`;
}

/** @param {{pixelsOf: (point: Point) => Point, em: number}} props */
function Axes({ pixelsOf, em }) {
  const [[left, bottom], [right, top], [middleX, middleY]] = [-REACH, REACH, 0].map((each) => pixelsOf([each, each]));
  const ticks = range(2 * MAX_FEATURE + 1, -MAX_FEATURE).map((value) => {
    const [[x, y], text] = [pixelsOf([value, value]), value % 2 ? "" : String(value).replace("-", "−")];
    return html`
      <path class=${value ? "" : "zero"} d="M${x} ${top}V${bottom}M${left} ${y}H${right}" />
      <text x=${x} y=${bottom + 0.9 * em}>${text}</text>
      <text x=${left - 0.6 * em} y=${y} dy="0.35em">${text}</text>`;
  });
  return html`
    <g class="axes">
      ${ticks}
      <text x=${middleX} y=${bottom + 1.9 * em}>feature 1</text>
      <text transform="translate(${left - 1.4 * em} ${middleY}) rotate(-90)">feature 2</text>
    </g>`;
}

/**
 * Yields the board at growing depths. The first layers move the nodes most, so they pass slowest.
 * @param {Board} board
 */
function* deeper(board) {
  let depth = board.layers < MAX_LAYERS ? board.layers : 1;
  while (depth < MAX_LAYERS) {
    depth = Math.min(depth + (prefersStillness() ? 1 : 0.02 + 0.015 * depth), MAX_LAYERS);
    yield { ...board, layers: depth };
  }
}

/**
 * The controls that apply the layer again.
 * @param {PanelProps} panel
 */
function Depth({ editor, board }) {
  const length = Math.ceil(board.layers);
  const isPlaying = editor.playing === "layers";
  const play = () => editor.play("layers", deeper(board), prefersStillness() ? STILL_MS : FRAME_MS);
  /** @param {any} event */
  const slid = (event) => ({ ...board, layers: Number(event.target.value) });
  return html`
    <div class="tray playing unsaved">
      <${Action} disabled=${length === MAX_LAYERS} onClick=${() => editor.commit({ ...board, layers: length + 1 })}>Apply again<//>
      <${Action} onClick=${() => (isPlaying ? editor.commit(board) : play())}>${isPlaying ? "Pause" : "Play"}<//>
      <input type="range" aria-label="Layers" data-arrows min="1" max=${MAX_LAYERS} value=${length}
        onInput=${(/** @type {Event} */ event) => editor.preview(slid(event))}
        onChange=${(/** @type {Event} */ event) => editor.commit(slid(event))} />
      <span class="depth">${counted(length, "layer")}</span>
    </div>`;
}
