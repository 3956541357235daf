// @ts-nocheck
// Oversmoothing as a cloud of points: each node's hidden features, which fall together layer by layer.

import { element, onResize, prefersStillness } from "../../dom.js";
import { fixed } from "../../format.js";
import { SceneView } from "../../map/scene.js";
import { Nodes } from "../../network/nodes.js";
import { changeOf } from "../../stage/address.js";
import { Player, writeClasses } from "./base.js";

const CLOUD_REACH = 1.9; // from the middle to the nearer edge, in every layer and lane
const GLIDE_MS = 900; // from the first layer to the last; a shorter way takes less

/** A scene whose camera never follows the chosen node, and which draws the spread as a circle. */
class CloudScene extends SceneView {
  reveal() {}

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} hovered
   */
  drawSelection(context, hovered) {
    const { painter, theme } = this;
    const { spread, firstSpread } = this.paint;
    Object.assign(context, { strokeStyle: theme.text, lineWidth: 1.5 });
    for (const [radius, dash] of [
      [firstSpread, [4, 4]],
      [spread, []],
    ]) {
      context.setLineDash(dash);
      context.beginPath();
      context.arc(...painter.onScreen(0, 0), (radius / CLOUD_REACH) * painter.scaleX, 0, 2 * Math.PI);
      context.stroke();
    }
    super.drawSelection(context, hovered);
  }
}

/**
 * Returns [n, 2] the points at a place between two layers, with the scene's edges at -1 and 1.
 * @param {{points: Uint8Array, extents: Float32Array}} cloud as screens/oversmoothing/cloud.py packs it
 * @param {number} position a layer, counted from 0
 * @returns {Float32Array}
 */
function pointsAt({ points, extents }, position) {
  const size = points.length / extents.length;
  const [from, to, share] = [Math.floor(position), Math.ceil(position), position % 1];
  const read = (layer, at) => {
    const root = points[layer * size + at] / 127 - 1;
    return (root * Math.abs(root) * extents[layer]) / CLOUD_REACH;
  };
  return new Float32Array(size).map((_, at) => (1 - share) * read(from, at) + share * read(to, at));
}

export class CloudPlayer extends Player {
  static key = ({ graph, titles, clouds }) => [graph, titles, clouds];

  start() {
    this.lanes = element("div", this.root, { className: "lanes" });
    this.legend = element("p", this.root, { className: "legend" });
    this.signal.addEventListener("abort", () => cancelAnimationFrame(this.gliding));
    this.build(Nodes.of(this.stage.part(this.block.graph)));
  }

  follow() {
    const { stage, block } = this;
    const nodes = Nodes.of(stage.part(block.graph));
    const stops = stage.part(block.clouds[0]).spreads.map((_, n) => String(n + 1));
    const wanted = stage.position("depth", stops, block.depth);
    if (prefersStillness() || this.position === undefined || stage.preview?.name === "depth") this.position = wanted;
    this.glide(nodes, wanted, stops.length, performance.now());
  }

  /**
   * Draws the layer on show, and moves on through the layers between it and the wanted one.
   * @param {Nodes} nodes
   * @param {number} wanted
   * @param {number} layers
   * @param {number} since the time of the last frame
   */
  glide(nodes, wanted, layers, since) {
    cancelAnimationFrame(this.gliding);
    const now = performance.now();
    const step = ((now - since) / GLIDE_MS) * layers;
    this.position = Math.min(Math.max(wanted, this.position - step), this.position + step);
    this.show(nodes);
    this.root.dataset.still = this.position === wanted;
    if (this.position !== wanted) this.gliding = requestAnimationFrame(() => this.glide(nodes, wanted, layers, now));
  }

  /** @param {Nodes} nodes */
  show(nodes) {
    const { stage, block, position } = this;
    const { isMember } = stage.part(block.members);
    // A ring and a title would hide a collapsed cloud, so a node has them only if the visitor chose it.
    const [chosen] = stage.nodes([]);
    const node = chosen && (nodes.places.get(chosen) ?? nodes.places.get(block.node));
    const sample = nodes.ids.length < nodes.total ? `${nodes.ids.length.toLocaleString("en-US")} are drawn. ` : "";
    const apart = !chosen || isMember[node] ? "" : `The ringed ${nodes.noun} is in another component.`;
    this.views.forEach(({ scene, figure, outline, look }, n) => {
      const cloud = stage.part(block.clouds[n]);
      const xy = pointsAt(cloud, position);
      // The scene draws nothing that has no place.
      isMember.forEach((isIn, other) => isIn || other === node || xy.fill(NaN, 2 * other, 2 * other + 2));
      const spread = cloud.spreads[Math.round(position)];
      const digest = [block.clouds[n], position, node].join();
      figure.textContent = `spread ${fixed(spread, 2)}`;
      scene.update(
        { ...outline, xy, digest, sample: sample + apart },
        { ...look, spread, firstSpread: cloud.spreads[0], digest, nodesDigest: digest },
        chosen ? [{ place: node, x: xy[2 * node], y: xy[2 * node + 1] }] : [],
      );
    });
    this.root.dataset.drawn = Math.round(position) + 1;
  }

  /** @param {Nodes} nodes */
  build(nodes) {
    const { stage, block } = this;
    const size = nodes.ids.length;
    const look = {
      colour: Int32Array.from(nodes.labels, (label) => (label < 0 ? nodes.classes.length : label)),
      palette: nodes.palette,
      facts: [{ label: "Class", text: (n) => nodes.className(n) }],
      legend: [],
    };
    this.views = block.titles.map((textContent, lane) => {
      const box = element("section", this.lanes);
      const heading = element("p", box, { className: "heading" });
      element("b", heading, { textContent });
      element("span", heading, { className: "outcome", textContent: block.accuracies[lane] });
      const first = `${fixed(stage.part(block.clouds[lane]).spreads[0], 2)} in layer 1`;
      const figure = element("b", heading, { className: "figure" });
      element("span", heading, { className: "faint", textContent: first });
      const root = element("div", box, { className: "scene" });
      const pick = ({ node }) => stage.go(changeOf({ node, source: "" }));
      const scene = (root.view = new CloudScene(root, this.signal, pick));
      onResize(scene.stage, this.signal, () => scene.draw());
      const outline = {
        ids: nodes.ids,
        key: `${nodes.key} cloud`, // The lanes share a camera, so their sizes always compare.
        source: [],
        target: [],
        offsets: new Int32Array(size + 1),
        name: (n) => nodes.label(n),
        label: `The features under ${textContent}`,
        radius: Math.min(0.62 / Math.sqrt(size), 0.04),
      };
      return { scene, figure, outline, look };
    });
    const hasUnlabelled = nodes.classes.length && nodes.labels.includes(-1);
    writeClasses(this.legend, { ...nodes, classes: hasUnlabelled ? [...nodes.classes, "unlabelled"] : nodes.classes });
    for (const [className, text] of Object.entries({ circle: "the spread", "circle earlier": "in layer 1" })) {
      const item = element("span", this.legend, { textContent: text });
      item.prepend(element("i", item, { className }));
    }
  }
}
