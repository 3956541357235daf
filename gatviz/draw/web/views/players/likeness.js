// @ts-nocheck
// Oversmoothing, layer by layer: the map coloured by each node's likeness to a chosen one.
// A lane's network runs here if it can, so that any node can be chosen.

import { element } from "../../dom.js";
import { counted, percent } from "../../format.js";
import { GraphMap } from "../../map/map.js";
import { edgeOffsets } from "../../network/edits.js";
import { inner } from "../../network/maths.js";
import { Nodes } from "../../network/nodes.js";
import { Network, Pass } from "../../network/pass.js";
import { BackgroundTask } from "../../stage/background.js";
import { Player } from "./base.js";

const ALIKE = 0.9; // a cosine
const SHADES = 32;
const PROGRESS_AT = [1, 4, 12, 32]; // layers; drawing more often would starve a slow browser's pass
// From no likeness to the same direction. Lightness alone carries it, and it reads on either ground.
const RAMPS = {
  light: ["#e9dfb4", "#f0a868", "#d0507a", "#6d28d9", "#1c0b45"],
  dark: ["#33364a", "#6d3fc4", "#d0507a", "#f7a75c", "#fdf6c3"],
};

function shades(stops) {
  const channels = stops.map((stop) => [1, 3, 5].map((at) => parseInt(stop.slice(at, at + 2), 16)));
  return Array.from({ length: SHADES }, (_, n) => {
    const place = (n / (SHADES - 1)) * (stops.length - 1);
    const [from, to] = [channels[Math.floor(place)], channels[Math.ceil(place)]];
    return `rgb(${from.map((value, c) => Math.round(value + (to[c] - value) * (place % 1)))})`;
  });
}

// Fills `directions` with each hidden layer's rows at length 1, and lets go of the rest of the pass.
function* findDirections(network, edges, { k, hidden }, directions) {
  const pass = new Pass(network, edges, { k: k ?? Infinity });
  for (const number of pass.complete()) {
    if (number) {
      const { hidden: rows, width } = pass.layer(number);
      const unit = new Int16Array(rows.length);
      for (let at = 0; at < rows.length; at += width) {
        const scale = 32767 / (Math.sqrt(inner(rows, at, rows, at, width)) || Infinity);
        for (let c = 0; c < width; c++) unit[at + c] = Math.round(rows[at + c] * scale);
      }
      directions.push(unit);
      if (number > 2) pass.layers[number - 2] = null; // the first stays, for an initial residual
      if (number === hidden) return;
    }
    yield;
  }
}

export class LikenessPlayer extends Player {
  start() {
    this.lanes = element("div", this.root, { className: "lanes" });
    this.legend = element("p", this.root, { className: "legend" });
    this.directions = new Map(); // by lane: those of the layers that have been run so far
    this.signal.addEventListener("abort", () => this.directions.forEach(({ task }) => task.cancel()));
  }

  follow() {
    const { stage, block } = this;
    const nodes = Nodes.of(stage.part(block.parts.graph));
    if (String(block.lanes.map(({ key }) => key)) !== String(this.views?.map(({ lane }) => lane))) this.build();
    const node = nodes.places.get(stage.nodes([])[0]) ?? nodes.places.get(block.node);
    const depths = Array.from({ length: block.lanes[0].hidden }, (_, n) => String(n + 1));
    const layer = Math.round(stage.position("depth", depths, block.depth));
    this.wanted = layer + 1;
    const isDark = getComputedStyle(this.root).color.match(/\d+/g)[0] > 128;
    const palette = shades(RAMPS[isDark ? "dark" : "light"]);
    const { component } = stage.part(block.parts.components);
    const apart = Uint8Array.from(component, (each) => each !== component[node]);

    const shares = block.lanes.map((lane, n) => {
      // While it runs, it shows how far it has come.
      const reached = lane.similarity ? layer : Math.min(layer, this.run(lane).length - 1);
      const cosines = this.cosines(lane, nodes, node, reached);
      const { map, share } = this.views[n];
      share.ariaBusy = !cosines || reached < layer;
      share.textContent = cosines ? `at layer ${reached + 1} so far…` : "running…";
      if (!cosines) return undefined;
      const colour = Uint8Array.from(cosines, (cosine) => Math.round(Math.max(cosine, 0) * (SHADES - 1)));
      map.showShades(nodes, node, {
        colour,
        palette,
        square: apart,
        cosines,
        digest: [lane.key, node, reached, isDark].join(),
      });
      if (reached < layer) return undefined;
      const alike = cosines.filter((cosine) => cosine > ALIKE).length / cosines.length;
      share.textContent = `${percent(alike, 0)} above ${ALIKE}`;
      return alike;
    });
    this.writeLegend(
      nodes,
      palette,
      apart.reduce((sum, each) => sum + each, 0),
    );
    stage.replace.answer(
      shares.includes(undefined) ? `Running ${counted(layer + 1, "layer")}…` : this.describe(nodes, layer + 1, shares),
    );
    this.root.dataset.drawn = layer + 1;
  }

  // Only beside the control is a cause named.
  describe({ noun }, layers, [share, otherShare]) {
    const [first, second] = this.block.lanes;
    const when = `After ${counted(layers, "layer")} of ${first.title}`;
    const text = `${when}, ${percent(share, 0)} of all ${noun}s have almost the same features as the ringed one.`;
    if (!second) return text;
    if (!second.isControl) return `${text} Under ${second.title}, ${percent(otherShare, 0)} do.`;
    const cause = share > 0.5 && otherShare < share / 2 ? " So message passing has made them alike." : "";
    return `${text} Without links, ${percent(otherShare, 0)} do.${cause}`;
  }

  // [n] each node's cosine with the chosen one in a layer, counted from 0. Undefined until it is run.
  cosines(lane, nodes, node, layer) {
    const size = nodes.ids.length;
    if (lane.similarity) {
      const isOfNode = nodes.ids[node] === this.block.node;
      return isOfNode ? this.stage.part(lane.similarity).cosines.subarray(layer * size, (layer + 1) * size) : undefined;
    }
    const unit = this.run(lane)?.[layer];
    const width = unit?.length / size;
    return (
      unit &&
      Float32Array.from({ length: size }, (_, n) => inner(unit, n * width, unit, node * width, width) / 32767 ** 2)
    );
  }

  run(lane) {
    const { stage } = this;
    if (!this.directions.has(lane.key)) {
      const [parameters, features, edges] = [lane.parameters, this.block.parts.features, lane.edges].map((name) =>
        stage.part(name),
      );
      edgeOffsets(edges);
      const done = [];
      const due = [...PROGRESS_AT];
      const steps = findDirections(new Network(lane.network, parameters, features), edges, lane, done);
      const onSlice = () => {
        const isDue = done.length >= due[0] && due.shift();
        const isWaitedFor =
          done.length >= this.wanted &&
          this.views.some(({ lane: key, share }) => key === lane.key && share.ariaBusy === "true");
        if (isDue || isWaitedFor) this.follow();
      };
      this.directions.set(lane.key, { done, task: new BackgroundTask(steps, () => this.follow(), onSlice) });
    }
    return this.directions.get(lane.key).done;
  }

  build() {
    const keys = this.block.lanes.map(({ key }) => key);
    for (const [key, { task }] of this.directions) {
      if (keys.includes(key)) continue;
      task.cancel();
      this.directions.delete(key);
    }
    this.lanes.replaceChildren();
    this.views = this.block.lanes.map(({ key, title }) => {
      const box = element("section", this.lanes);
      const heading = element("p", box, { className: "heading" });
      element("b", heading, { textContent: title });
      const share = element("b", heading, { className: "figure" });
      const scene = element("div", box, { className: "scene" });
      return { lane: key, share, map: new GraphMap(scene, this.stage, this.signal, () => []) };
    });
  }

  writeLegend({ noun }, palette, apart) {
    if (this.legendShown === `${palette} ${apart}`) return;
    this.legendShown = `${palette} ${apart}`;
    this.legend.replaceChildren();
    const scale = element("span", this.legend, {
      className: "ramp",
      textContent: `Cosine with the ringed ${noun}: 0 or less`,
    });
    const ramp = element("span", scale);
    for (const colour of palette) element("i", ramp).style.background = colour;
    scale.append("1");
    if (!apart) return;
    const key = element("span", this.legend);
    element("i", key, { className: "square" });
    key.append(`Squares: ${apart.toLocaleString("en-US")} in other connected components, which no message reaches`);
  }
}
