// A Map block: the whole graph, from Python's parts.

/** @import { Parts, Props } from "../stage/types.js" */

import { useLayoutEffect, useRef } from "preact/hooks";
import { GraphMap, valuesInk } from "../map/map.js";
import { frame, html, useDrawing, useStage } from "../stage/hooks.js";

/** @param {Props<{parts: Parts, nodes: string[], colour: string, marks: string | null, ink: string | null}>} props */
export function MapView({ block }) {
  const stage = useStage();
  const chosen = useRef(block.nodes);
  chosen.current = stage.nodes(block.nodes);
  const { root, drawing } = useDrawing((element, signal) => new GraphMap(element, stage, signal, () => chosen.current));
  useLayoutEffect(() => {
    const part = stage.part(block.ink);
    const ink = part && (part.ink ??= valuesInk(block.ink, part));
    const colour = stage.value("colour") ?? block.colour;
    drawing.current.show(block.parts, chosen.current, { colour, marks: block.marks, ink });
  });
  return html`<div ...${frame(block)}><div class="scene" ref=${root} /></div>`;
}
