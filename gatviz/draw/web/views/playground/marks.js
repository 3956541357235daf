// What the graph and the feature plane both draw. Lines are SVG, and nodes are buttons on top of it.

/** @import { PanelProps, Point } from "./types.js" */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { onResize } from "../../dom.js";
import { classes, html } from "../../stage/hooks.js";
import { withTarget } from "./board.js";
import { distance } from "./layer.js";

export const NODE_RADIUS = 1.05; // in em, as playground.css has it

/** Returns an element's size and its font's, in pixels. Give the element `ref=${root}`. */
export function useSize() {
  const root = useRef(/** @type {any} */ (null));
  const [size, setSize] = useState({ width: 300, height: 300, em: 16 });
  useLayoutEffect(() => {
    const lifetime = new AbortController();
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = root.current;
      setSize({ width, height, em: parseFloat(getComputedStyle(root.current).fontSize) });
    };
    measure();
    onResize(root.current, lifetime.signal, measure);
    return () => lifetime.abort();
  }, []);
  return { root, ...size };
}

/** @param {Point} point */
export const placedAt = ([x, y]) => ({ left: `${x}px`, top: `${y}px` });

/** @type {(from: Point, to: Point, share: number) => Point} */
export const between = (from, to, share) => from.map((value, c) => value + share * (to[c] - value));

/**
 * A node. Its shape repeats its class, so that colour is not the only cue.
 * @param {{panel: PanelProps, name: string, at: Point, about: string, isLit?: boolean}} props
 */
export function Disc({ panel: { setup, editor, board }, name, at, about, isLit, ...gestures }) {
  const { label } = board.nodes[name];
  const roles = { target: name === board.target, source: name === board.source, lit: isLit };
  return html`
    <button class=${classes({ disc: true, [`class-${label}`]: true, ...roles })} data-node=${name}
      style=${{ ...placedAt(at), background: setup.colours[label - 1] }}
      aria-label=${`${name}, class ${label}${about}`} aria-pressed=${roles.target}
      onClick=${() => editor.choose(withTarget(board, name))} ...${gestures}>${name}</button>`;
}

/**
 * An arrow that stops `gap` pixels before its end. One too short for a head is left out.
 * @param {{from: Point, to: Point, width: number, gap?: number, kind: string}} props
 */
export function Arrow({ from, to, width, gap = 0, kind }) {
  const length = distance(from, to);
  const [tip, head, half] = [length - gap, 6 + 1.2 * width, 3 + 0.8 * width];
  if (!(tip > head)) return null;
  const degrees = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  return html`
    <g class="pointer ${kind}" transform="translate(${from}) rotate(${degrees})">
      <line x2=${tip - head + 1} stroke-width=${width} />
      <polygon points="${tip},0 ${tip - head},${half} ${tip - head},${-half}" />
    </g>`;
}

/**
 * Returns the corners of the convex hull, by Andrew's monotone chain.
 * @param {Point[]} points
 */
export function hullOf(points) {
  /** @type {(a: Point, b: Point, c: Point) => boolean} */
  const turnsLeft = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
  /** @param {Point[]} ordered */
  function half(ordered) {
    const chain = [];
    for (const point of ordered) {
      while (chain.length > 1 && !turnsLeft(chain[chain.length - 2], chain[chain.length - 1], point)) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  }
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(sorted), ...half(sorted.reverse())];
}
