// A neighbourhood's picture as a view, and its legend.

/** @import { Subject } from "../network/subject.js" */
/** @import { Picture as Drawing } from "../stage/types.js" */

import { useLayoutEffect, useRef } from "preact/hooks";
import { fixed } from "../format.js";
import { SECOND_HOP } from "../network/neighbourhood.js";
import { Picture } from "../picture/picture.js";
import { html, useDrawing } from "../stage/hooks.js";
import { Dot } from "./marks.js";

/** @typedef {any} Description A `Neighbourhood` of draw/neighbourhood.py. */

/**
 * @param {object} props
 * @param {string} props.version `draw` is called whenever this changes.
 * @param {(picture: Drawing) => void} props.draw
 * @param {boolean} [props.wheel] whether the wheel zooms without Ctrl
 * @param {(id: string) => void} [props.onLink] hears of a far node that is dropped on the target
 */
export function PictureView({ version, draw, wheel, onLink }) {
  const latest = useRef(onLink);
  latest.current = onLink;
  const options = { wheel, onLink: onLink && ((/** @type {string} */ id) => latest.current?.(id)) };
  const { root, drawing } = useDrawing((element, signal) => new Picture(element, signal, options));
  useLayoutEffect(() => void draw(drawing.current), [version]);
  return html`<div class="picture" ref=${root} />`;
}

/**
 * Returns the description of one of the chosen nodes' neighbourhoods.
 * @param {Subject} subject
 * @param {number} [node]
 * @returns {Description}
 */
export function descriptionOf(subject, node = subject.node) {
  if (node === subject.node) return subject.neighbourhood.describe(subject.hops, subject.chosen);
  return subject.neighbourhoodOf(node).describe(subject.hops);
}

/**
 * Returns how a Picture marks the first node: its chosen edge, what edits have changed, and its scissors.
 * @param {Subject} subject
 */
export function lookOf(subject) {
  const { nodes, chosen, isHidden, facts } = subject;
  const cut = (/** @type {string} */ id) => subject.toggleLink(nodes.places.get(id));
  const canCut = facts.canEditLinks && !subject.edits.isFull;
  return { chosen: chosen && nodes.ids[chosen.source], isHidden, before: subject.before?.weights, cut: canCut && cut };
}

/**
 * The legend of some pictures: their classes, and the marks that they use.
 * @param {{descriptions: Description[], isHidden: boolean, note?: string, dropped?: string}} props
 */
export function Legend({ descriptions, isHidden, note, dropped = "dropped by top-K" }) {
  /** @type {(description: Description) => any[]} */
  const arrowsOf = ({ arrows, loop }) => (loop ? [loop, ...arrows] : arrows);
  const arrows = descriptions.flatMap(arrowsOf);
  const tags = [...descriptions.map(({ target }) => target), ...arrows.map(({ source }) => source)];
  const colours = new Map(tags.map(({ label, colour }) => [label, colour]));
  const uniforms = [...new Set(descriptions.map(({ uniform }) => uniform).filter(Boolean))];
  const causes = descriptions
    .filter((each) => arrowsOf(each).some(({ status }) => status === "dropped"))
    .map(({ heads_off }) => (heads_off === "all" ? "its head is switched off" : dropped));
  const uniform = uniforms.length === 1 ? ` (uniform: ${fixed(uniforms[0])})` : "";
  const marks = {
    edge: uniforms.length ? `attention weight α${uniform}` : "weight",
    dashed: [...new Set(causes)].join(", or "),
    root:
      descriptions.some(({ root }) => root !== null) &&
      "root path (a root weight or a residual): its share of the output",
  };
  const hasSecondHop = arrows.some(({ further }) => further.length);
  return html`
    <p class="legend">
      ${[...colours].map(([label, colour]) => html`<span><${Dot} colour=${colour} />${label}</span>`)}
      ${Object.entries(isHidden ? {} : marks).map(([mark, text]) => text && html`<span><i class=${mark} />${text}</span>`)}
      ${hasSecondHop && html`<span>Small discs: each one's ${SECOND_HOP} strongest sources, at most</span>`}
      ${note && html`<span class="faint">${note}</span>`}
    </p>`;
}
