// The graph, with the chosen node's weights on its edges, and the tools that edit it.

/** @import { PanelProps, Point } from "./types.js" */

import { useState } from "preact/hooks";
import { classes, html } from "../../stage/hooks.js";
import {
  clamp,
  emptiest,
  isLinked,
  namesOf,
  NODE_NAMES,
  withLinkToggled,
  withNewNode,
  withNode,
  withoutTarget,
} from "./board.js";
import { Action } from "./controls.js";
import { draggable, steerable } from "./gestures.js";
import { distance, weightSum } from "./layer.js";
import { Arrow, between, Disc, NODE_RADIUS, placedAt, useSize } from "./marks.js";
import { numberText } from "./words.js";

const MAX_PLACE = 99;
const KEY_STEP = 4; // of those 99

/** @param {Point} place */
const onBoard = (place) => place.map((value) => Math.round(clamp(value, 0, MAX_PLACE)));

/** @param {PanelProps} panel */
export function Graph(panel) {
  const { editor, board, layer, isHidden } = panel;
  const { root, width, height, em } = useSize();
  const [lit, setLit] = useState(/** @type {string | undefined} */ (undefined));
  const { target, source } = board;
  const names = namesOf(board);
  const [corner, room] = [
    [2.2 * em, 2 * em],
    [width - 4.4 * em, height - 4 * em],
  ];
  /** @param {string} name */
  const pixelsOf = (name) => board.nodes[name].place.map((value, c) => corner[c] + (value / MAX_PLACE) * room[c]);
  /** @param {Point} pixels */
  const placeAt = (pixels) => onBoard(pixels.map((value, c) => ((value - corner[c]) / room[c]) * MAX_PLACE));

  /** @param {string} name A node that is dropped on another goes back, and the two are linked or cut. */
  function gestures(name) {
    /** @param {Point} shift */
    function dragged(shift) {
      const at = pixelsOf(name).map((value, c) => value + shift[c]);
      const other = names.find((each) => each !== name && distance(pixelsOf(each), at) < 2 * NODE_RADIUS * em);
      return {
        other,
        next: other ? withLinkToggled(board, name, other) : withNode(board, name, { place: placeAt(at) }),
      };
    }
    /** @param {Point} step */
    const steer = (step) => onBoard(board.nodes[name].place.map((value, c) => value + KEY_STEP * step[c]));
    return {
      ...steerable((step) => editor.commit(withNode(board, name, { place: steer(step) }))),
      ...draggable(
        dragged,
        (drag) => {
          setLit(drag?.other);
          editor.preview(drag?.next);
        },
        (drag) => {
          setLit(undefined);
          editor.commit(drag.next);
        },
      ),
    };
  }

  /** @param {string} link */
  function lineOf([one, other]) {
    const [[x1, y1], [x2, y2]] = [pixelsOf(one), pixelsOf(other)];
    const [to, from] = other === target ? [other, one] : [one, other];
    return html`
      <g class="link" data-link=${one + other} onClick=${() => editor.choose({ ...board, target: to, source: from })}>
        <line class="reach" ...${{ x1, y1, x2, y2 }} />${to !== target && html`<line ...${{ x1, y1, x2, y2 }} />`}
      </g>`;
  }

  /**
   * Returns a place for the self-loop's label: the side of the target that is furthest from its edges.
   * @param {string} label
   */
  function besideTarget(label) {
    const [x, y] = pixelsOf(target);
    const others = Object.keys(layer.edges[target]).filter((name) => name !== target);
    const taken = others.flatMap((name) => [0.3, 0.55, 1].map((share) => between([x, y], pixelsOf(name), share)));
    const half = 0.22 * label.length * em; // of the label's width
    const sides = [-1, 1].flatMap((sign) => [
      [x, y + sign * 1.9 * em],
      [x - sign * (half + 1.5 * em), y],
    ]);
    const inside = sides.filter(
      ([across, down]) => across > half - 0.5 * em && across < width - half + 0.5 * em && down > 0 && down < height,
    );
    return emptiest(inside.length ? inside : sides, taken);
  }

  const incoming = Object.entries(layer.edges[target]).map(([name, { weight, isKept }]) => {
    const kind = classes({ chosen: name === source, dropped: !isKept && !isHidden });
    const share = isHidden ? 0.2 : weight / weightSum(layer, target) || 0;
    const text = isHidden ? "?" : isKept ? numberText(weight) : "dropped";
    const [from, to] = [pixelsOf(name), pixelsOf(target)];
    const label = name === target ? `itself ${text}` : text;
    const at = name === target ? besideTarget(label) : between(from, to, 0.46);
    return {
      arrow: html`<${Arrow} from=${from} to=${to} width=${1.5 + 0.7 * em * share} gap=${NODE_RADIUS * em + 5} kind="weighted ${kind}" />`,
      label: html`
        <button class="weight ${kind}" data-source=${name} style=${placedAt(at)} aria-label="From ${name} to ${target}: ${text}"
          onClick=${() => editor.choose({ ...board, source: name })}>${label}</button>`,
    };
  });

  /** @param {MouseEvent} event */
  function addAt({ target: clicked, currentTarget, offsetX, offsetY }) {
    if (clicked === currentTarget && names.length < NODE_NAMES.length)
      editor.commit(withNewNode(board, placeAt([offsetX, offsetY])));
  }

  return html`
    <h2>Graph <small class="unsaved">To link, drag a node onto another.</small></h2>
    <div class="drawing" ref=${root}>
      <svg onClick=${addAt}>${board.links.map(lineOf)}${incoming.map(({ arrow }) => arrow)}</svg>
      ${names.map(
        (name) => html`
        <${Disc} key=${name} panel=${panel} name=${name} at=${pixelsOf(name)} about="" isLit=${name === lit} ...${gestures(name)} />`,
      )}
      ${incoming.map(({ label }) => label)}
    </div>
    <${Tools} ...${panel} />`;
}

/**
 * Every edit of the graph as a control, for those who cannot drag.
 * @param {PanelProps} panel
 */
function Tools({ editor: { commit }, board }) {
  const { target, source } = board;
  const names = namesOf(board);
  const strangers = names.filter((name) => name !== target && !isLinked(board, target, name));
  const canCut = isLinked(board, target, source);
  return html`
    <div class="tray unsaved">
      <${Action} disabled=${names.length === NODE_NAMES.length} onClick=${() => commit(withNewNode(board))}>Add node<//>
      <select aria-label="Link ${target} to" value="" disabled=${!strangers.length}
        onChange=${(/** @type {any} */ event) => commit(withLinkToggled(board, target, event.target.value))}>
        <option value="" hidden>Link</option>
        ${strangers.map((name) => html`<option key=${name} value=${name}>${target}–${name}</option>`)}
      </select>
      <${Action} disabled=${!canCut} onClick=${() => commit(withLinkToggled(board, target, source))}>
        Cut ${target}–${source}
      <//>
      <${Action} title="Give ${target} the other class"
        onClick=${() => commit(withNode(board, target, { label: 3 - board.nodes[target].label }))}>Class<//>
      <${Action} disabled=${names.length === 1} onClick=${() => commit(withoutTarget(board))}>Remove ${target}<//>
    </div>`;
}
