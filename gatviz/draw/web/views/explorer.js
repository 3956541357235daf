// The explorer: one node's neighbourhood, the whole graph or a list, with a panel beside it.

/** @import { Subject } from "../network/subject.js" */
/** @import { GraphMap as MapDrawing, Picture } from "../stage/types.js" */
/** @import { NodeProps } from "./node-view.js" */

import { useLayoutEffect, useRef } from "preact/hooks";
import { attentionInk, GraphMap, Inset, keptInk, wholeAttention } from "../map/map.js";
import { classes, frame, html, useDrawing } from "../stage/hooks.js";
import { Card } from "./card.js";
import { BesideDropout, describeDropout, isBesideDropout } from "./dropout.js";
import { pointAtEachOther } from "./equations.js";
import { Fans } from "./fan.js";
import { descriptionOf, Legend, lookOf, PictureView } from "./neighbourhood.js";
import { nodeView, useWhole } from "./node-view.js";
import { Panels } from "./panels/index.js";
import { describeAttention, describeKept, describeSeveral } from "./sentences.js";

/** @param {NodeProps} props */
const Body = (props) => html`<${isBesideDropout(props.subject) ? BesideDropout : ExplorerBody} ...${props} />`;

export const Explorer = nodeView(Body, (subject) => {
  if (isBesideDropout(subject)) return describeDropout(subject);
  if (subject.places.length > 1) return describeSeveral(subject);
  return subject.facts.leadsWithK ? describeKept(subject) : describeAttention(subject);
});

/** @param {NodeProps} props */
function ExplorerBody({ block, subject }) {
  const { stage, places, nodes, facts, isHidden } = subject;
  const mode = stage.value("map") === "true" ? "map" : stage.value("list") === "true" ? "list" : "near";
  const [map, lastMode] = [useRef(/** @type {MapDrawing | null} */ (null)), useRef(mode)];
  useLayoutEffect(() => void (lastMode.current = mode));
  const descriptions = mode === "near" ? places.map((node) => descriptionOf(subject, node)) : [];

  // Between the map and the picture, the nodes fly from their places in one to their places in the other.
  /** @type {(picture: Picture, n: number) => void} */
  const draw = (picture, n) => {
    const pointOf = (/** @type {string} */ id) => map.current?.pointOf(id, picture.frame);
    const look = n ? { isHidden } : lookOf(subject);
    if (mode === "near")
      picture.show(descriptions[n], { ...look, enterFrom: lastMode.current === "map" ? pointOf : null });
    else if (mode === "map" && lastMode.current === "near") picture.leave(pointOf);
  };
  return html`
    <div ...${frame(block)} data-mode=${mode} data-at=${stage.value("at")}
      onPointerOver=${stage.value("at") === "equation" ? pointAtEachOther : null}>
      <div class="main">
        <p class="drawn">${subject.caption}</p>
        <${WholeGraph} subject=${subject} isShown=${mode === "map"} handle=${map} />
        <div class=${classes({ "pictures-of-nodes": true, several: places.length > 1 })}>
          ${places.map(
            (node, n) => html`
            <section>
              ${places.length > 1 && html`<b class="title">${nodes.label(node)}</b>`}
              <${PictureView} version="${subject.key} ${mode}" draw=${(/** @type {Picture} */ picture) => draw(picture, n)}
                wheel=${!facts.leadsWithK} onLink=${(/** @type {string} */ id) => subject.addLink(id)} />
            </section>`,
          )}
        </div>
        ${mode === "list" && html`<${Fans} subject=${subject} />`}
      </div>
      ${mode === "near" && html`<${Legend} descriptions=${descriptions} isHidden=${isHidden} />`}
      <div class="side">
        <${Card} subject=${subject} />
        <${Panels} subject=${subject} />
        ${mode === "near" && html`<${MapInset} subject=${subject} />`}
      </div>
    </div>`;
}

/**
 * The map. It keeps its last ink until the whole graph has been run with a new K or edit.
 * @param {{subject: Subject, isShown: boolean, handle: {current: MapDrawing | null}}} props
 */
function WholeGraph({ subject, isShown, handle }) {
  const { stage, trace, layer, head, nodes, isHidden, facts } = subject;
  const [latest, inked] = [useRef(subject), useRef(/** @type {any} */ (undefined))];
  latest.current = subject;
  const chosenIds = () => latest.current.places.map((n) => latest.current.nodes.ids[n]);
  const onLink = (/** @type {string} */ id) => latest.current.addLink(id);
  const { root, drawing } = useDrawing((element, signal) => new GraphMap(element, stage, signal, chosenIds, onLink));
  useWhole(isShown ? trace : undefined);
  useLayoutEffect(() => {
    handle.current = drawing.current;
    if (!isShown) return;
    const key = [trace.key, layer, head].join();
    if (inked.current?.key !== key && trace.isWhole) {
      const whole = wholeAttention(subject);
      const ink = facts.leadsWithK ? keptInk(key, whole, trace) : attentionInk(key, whole, trace.edges);
      inked.current = { key, trace, ink };
    }
    const drawn = inked.current?.trace.nodes.key === nodes.key ? inked.current : { trace };
    const colour = stage.value("colour");
    drawing.current.showTrace(drawn.trace, chosenIds(), { colour, ink: isHidden ? undefined : drawn.ink });
  });
  return html`<div class="scene" ref=${root} onDblClick=${() => stage.go("map=")} />`;
}

/**
 * The whole graph in a corner, with a ring where the picture is. A click goes out to it.
 * @param {{subject: Subject}} props
 */
function MapInset({ subject }) {
  const { root, drawing } = useDrawing((element, signal) => new Inset(element, signal));
  useLayoutEffect(() => drawing.current.show(subject.nodes, subject.node));
  return html`
    <div class="inset">
      <button class="unsaved" ref=${root} data-go="map=true&list=" title="Show the whole graph" aria-label="Go out to the map" />
    </div>`;
}
