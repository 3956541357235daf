// The Training page: each model's papers between the classes, the chosen paper's attention, and the curves.

/** @import { Nodes as GraphNodes, Picture, Props, Trace } from "../../stage/types.js" */
/** @import { Lane, Points } from "./types.js" */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { prefersStillness } from "../../dom.js";
import { accuracyText, shortened } from "../../format.js";
import { edgeOffsets } from "../../network/edits.js";
import { Neighbourhood } from "../../network/neighbourhood.js";
import { Nodes } from "../../network/nodes.js";
import { frame, html, useStage } from "../../stage/hooks.js";
import { Dot } from "../marks.js";
import { PictureView } from "../neighbourhood.js";
import { Curves } from "./curves.js";
import { Polygon } from "./polygon.js";

const GLIDE_MS = 400;

/**
 * Returns a number that moves to its target over a few frames.
 * @param {number} target
 * @param {boolean} atOnce
 */
function useGlide(target, atOnce) {
  const now = useRef(target);
  const [, redraw] = useState(0);
  if (atOnce || prefersStillness()) now.current = target;
  useLayoutEffect(() => {
    if (now.current === target) return;
    const [from, began] = [now.current, performance.now()];
    let asked = requestAnimationFrame(function step() {
      const time = Math.min((performance.now() - began) / GLIDE_MS, 1);
      now.current = time < 1 ? from + (target - from) * (1 - (1 - time) ** 3) : target;
      if (time < 1) asked = requestAnimationFrame(step);
      redraw(performance.now());
    });
    return () => cancelAnimationFrame(asked);
  }, [target]);
  return now.current;
}

/**
 * Returns the value at a place between two of some values.
 * @param {number[]} values
 * @param {number} place
 */
function valueAt(values, place) {
  const [from, to] = [Math.floor, Math.ceil].map((round) => values[Math.min(round(place), values.length - 1)]);
  return from + (to - from) * (place % 1);
}

/**
 * Returns where a value lies among ascending values. It is the inverse of `valueAt`.
 * @param {number[]} values
 * @param {number} value
 */
function placeOf(values, value) {
  const next = values.findIndex((each) => each > value);
  if (next < 1) return next < 0 ? values.length - 1 : 0;
  return next - 1 + (value - values[next - 1]) / (values[next] - values[next - 1]);
}

/** @param {Props<{lanes: Lane[], node: string, stops: string[], epoch: string, last_epoch: number, uniform: number | null}>} props */
export function Training({ block }) {
  const stage = useStage();
  const { lanes, stops, last_epoch, uniform } = block;
  const wanted = Math.max(stage.position("epoch", stops, block.epoch), 0);
  const place = useGlide(wanted, stage.preview?.name === "epoch");
  const [epoch, settled] = [place, Math.round(wanted)].map((each) =>
    stops.length ? valueAt(stops.map(Number), each) : last_epoch,
  );
  const filmed = lanes.filter(({ epochs }) => epochs.length);
  /** @type {GraphNodes | undefined} */
  const nodes = filmed[0] && Nodes.of(stage.part(filmed[0].graph));
  const id = stage.nodes([]).find((each) => nodes?.places.has(each)) ?? block.node;
  const notes = new Set(lanes.map(({ note }) => note).filter(Boolean));
  return html`
    <div ...${frame(block)} data-epoch=${place === wanted ? settled : null}>
      <div class="models">
        ${filmed.map((lane) => html`<${Model} lane=${lane} id=${id} epoch=${epoch} settled=${settled} />`)}
      </div>
      <${Curves} lanes=${lanes} epoch=${epoch} settled=${settled} lastEpoch=${last_epoch} uniform=${uniform} />
      <p class="legend">
        ${
          nodes &&
          html`
          <span class="faint">Each ${nodes.noun} has the colour of its true class, and lies near the class that is predicted.</span>
          <span><i class="edge" />attention, mean of the heads</span>
          <span><i class="dashed" />dropped by top-K</span>`
        }
        ${nodes?.classes.map(
          (/** @type {string} */ name, /** @type {number} */ label) =>
            html`<span><${Dot} colour=${nodes.palette[label]} />${name}</span>`,
        )}
        ${[...notes].map((note) => html`<span class="faint note">${note}</span>`)}
      </p>
    </div>`;
}

/**
 * One model. Its points follow `epoch` as that glides, and its numbers are those of the frame nearest to `settled`.
 * @param {{lane: Lane, id: string, epoch: number, settled: number}} props
 */
function Model({ lane, id, epoch, settled }) {
  const stage = useStage();
  /** @type {GraphNodes} */
  const nodes = Nodes.of(stage.part(lane.graph));
  const node = nodes.places.get(id);
  /** @type {Points | undefined} */
  const points = stage.part(lane.points);
  const nearest = Math.round(placeOf(lane.epochs, settled));
  const shown = lane.epochs[nearest];
  const accuracy = lane.curves.accuracy[2][shown - 1];
  const place = points?.nodes.indexOf(node) ?? -1;
  const at = nearest * (points?.nodes.length ?? 0) + place;
  return html`
    <section>
      <p class="heading">
        <b>${lane.title}</b>
        <span>
          ${shown ? `epoch ${shown}` : "before training"}
          ${typeof accuracy === "number" && html`<span class="outcome"><span class="comma">, </span>validation <b>${accuracyText(accuracy, lane.valNodes)}</b></span>`}
        </span>
      </p>
      <p class="chosen-node">
        <span class="name" title=${nodes.label(node)}><${Dot} colour=${nodes.colour(node)} />${node === undefined ? id : nodes.label(node)}</span>
        ${
          points &&
          place >= 0 &&
          html`
          <span class="outcome">
            <span class="predicted">
              → <${Dot} colour=${nodes.palette[points.likeliest[at]]} />${`${shortened(nodes.classes[points.likeliest[at]], 22)} `}
            </span>
            <b>${points.percents[at]}%</b>
          </span>`
        }
      </p>
      ${
        points &&
        html`
        <${Polygon} nodes=${nodes} points=${points} corners=${lane.corners} position=${placeOf(lane.epochs, epoch)}
          chosen=${place} title=${lane.title} />`
      }
      <${Attention} lane=${lane} nodes=${nodes} node=${node} place=${nearest} />
    </section>`;
}

/**
 * Returns [e] each edge's weight in thousandths in one frame, or -1 where it is dropped.
 * @param {{differences: Int16Array, frames?: Int16Array[]}} part
 * @param {number} size the number of edges
 * @param {number} place
 */
function thousandthsIn(part, size, place) {
  const frames = (part.frames ??= []);
  while (frames.length <= place) {
    const before = frames.at(-1);
    const differences = part.differences.subarray(frames.length * size, (frames.length + 1) * size);
    frames.push(differences.map((difference, e) => difference + (before?.[e] ?? 0)));
  }
  return frames[place];
}

/**
 * The chosen node's neighbourhood in one frame.
 * @param {{lane: Lane, nodes: GraphNodes, node: number | undefined, place: number}} props
 */
function Attention({ lane, nodes, node, place }) {
  const stage = useStage();
  const edges = stage.part(lane.edges);
  if (node === undefined || !edges.isComplete[node]) {
    const isComing = stage.host.hasPython && stage.differences(stage.page?.query ?? "").includes("node");
    return html`<p class="faint lacking">${isComing ? "…" : `The frames do not hold this ${nodes.noun}'s attention.`}</p>`;
  }
  const look = { chosen: stage.value("source"), isHidden: stage.value("hide") === "true" };
  /** @param {number} frame */
  const neighbourhoodIn = (frame) => {
    edgeOffsets(edges);
    const thousandths = thousandthsIn(stage.part(lane.weights), edges.source.length, frame);
    const weights = Float32Array.from(thousandths, (each) => Math.max(each, 0) / 1000);
    const layer = { heads: 1, weights, kept: thousandths.map((each) => Number(each >= 0)) };
    /** @type {Partial<Trace>} */
    const trace = { nodes, edges, droppedHeads: new Set(), attention: () => layer, rootShares: () => undefined };
    return new Neighbourhood(trace, node, lane.layer, 1);
  };
  /** @param {Picture} picture */
  const draw = (picture) => {
    // A hub shows the neighbours that are strongest in the end, so that they stay in place during Play.
    const { arrows } = neighbourhoodIn(lane.epochs.length - 1).describe(1);
    const titled = arrows.map((/** @type {{source: {id: string}}} */ arrow) => nodes.places.get(arrow.source.id));
    picture.show(neighbourhoodIn(place).describe(1, undefined, titled), look);
  };
  return html`<${PictureView} version=${JSON.stringify([lane.weights, node, place, look])} draw=${draw} />`;
}
