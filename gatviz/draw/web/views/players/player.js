// @ts-nocheck
// Diffusion, frame by frame: for each model the map and the embedding, coloured by the features.

import { element } from "../../dom.js";
import { shortened } from "../../format.js";
import { freshContext, readTheme } from "../../map/canvas.js";
import { Player, writeClasses } from "./base.js";

const MAX_NAMED_CORNERS = 12; // more names would overlap, so the legend alone gives them

export class DiffusionPlayer extends Player {
  static key = ({ film, lanes }) => [film, lanes];

  start() {
    this.lanes = element("div", this.root, { className: "lanes" });
    this.legend = element("p", this.root, { className: "legend" });
    this.film = this.stage.part(this.block.film);
    this.views = this.block.lanes.map((name) => this.build(this.stage.part(name)));
    writeClasses(this.legend, this.film);
  }

  follow() {
    const { film } = this;
    this.theme = readTheme(this.root);
    this.frame = this.stage.position("step", film.steps, this.block.step);
    this.draw();
  }

  build(lane) {
    const box = element("section", this.lanes);
    const heading = element("p", box, { className: "heading" });
    element("b", heading, { textContent: lane.title });
    const caption = element("span", heading, { className: "caption" });
    const pictures = element("div", box, { className: "pictures" });
    const [map, embedding] = ["The graph", "The embedding"].map((what) =>
      element("canvas", pictures, { role: "img", ariaLabel: `${what} under ${lane.title}` }),
    );
    element("p", box, { className: "faint", textContent: `${lane.about} ${this.film.sample}` });
    return { lane, caption, map, embedding };
  }

  draw() {
    const { film } = this;
    if (!film || !this.root.offsetWidth) return;
    const nearest = Math.round(this.frame);
    for (const { lane, caption, map, embedding } of this.views) {
      caption.textContent = lane.captions[nearest];
      const rgb = this.between(lane.rgb);
      this.scatter(freshContext(map), film.xy, rgb, 4);
      const context = freshContext(embedding);
      const margin = this.drawCorners(context);
      this.scatter(context, this.between(lane.embedding).map((x) => x / 127.5 - 1), rgb, margin);
    }
    this.root.dataset.drawn = film.steps[nearest];
  }

  // The values at the current frame, blended between its two neighbours while playing.
  between(frames) {
    const size = frames.length / this.film.steps.length;
    const [from, to, share] = [Math.floor(this.frame) * size, Math.ceil(this.frame) * size, this.frame % 1];
    const values = new Float32Array(size);
    for (let i = 0; i < size; i++) values[i] = frames[from + i] + (frames[to + i] - frames[from + i]) * share;
    return values;
  }

  // Dots written straight into the pixels: thousands of fill colours a frame are too slow.
  scatter(context, xy, rgb, margin) {
    const { width, height } = context.canvas;
    const ratio = width / context.width;
    const image = context.getImageData(0, 0, width, height);
    const pixels = new Uint32Array(image.data.buffer);
    const reach = Math.min(width, height) / 2 - margin * ratio;
    const radius = Math.min(Math.max((0.62 * reach) / Math.sqrt(xy.length / 2), 1.6 * ratio), 4 * ratio);
    for (let n = 0; n < xy.length / 2; n++) {
      const [x, y] = [width / 2 + xy[2 * n] * reach, height / 2 - xy[2 * n + 1] * reach];
      const colour = 0xff000000 | (rgb[3 * n + 2] << 16) | (rgb[3 * n + 1] << 8) | rgb[3 * n];
      for (let row = Math.ceil(y - radius); row <= y + radius; row++) {
        const half = Math.sqrt(Math.max(radius ** 2 - (row - y) ** 2, 0));
        pixels.fill(colour, row * width + Math.ceil(x - half), row * width + Math.floor(x + half) + 1);
      }
    }
    context.putImageData(image, 0, 0);
  }

  /**
   * Draws the polygon with each corner's class beside it, and returns the margin that those names need.
   * @param {CanvasRenderingContext2D} context
   * @returns {number}
   */
  drawCorners(context) {
    const { corners, classes, palette } = this.film;
    const { size, font, text, ground, grey } = this.theme;
    context.font = `${size}px ${font}`;
    const hasRoom = classes.length <= MAX_NAMED_CORNERS && context.width >= 17 * size;
    const names = hasRoom ? classes.map((name) => cornerLines(name)) : [];
    const widths = names.map((lines) => Math.max(...lines.map((line) => context.measureText(line).width)));
    // A name stands above or below its corner, so half of it reaches out to the side.
    const [halfWidth, halfHeight] = [context.width / 2, context.height / 2];
    const rooms = widths.map((width, c) => (halfWidth - width / 2) / Math.abs(corners[2 * c]));
    const most = Math.min(halfWidth - 18, halfHeight - (names.length ? 20 + 2 * size : 18));
    const reach = Math.max(Math.min(most, ...rooms.map((room) => room - 11)), most / 2);
    const at = (c, more) => [halfWidth + corners[2 * c] * (reach + more), halfHeight - corners[2 * c + 1] * (reach + more)];
    context.strokeStyle = grey;
    context.beginPath();
    classes.forEach((_, c) => context.lineTo(...at(c, 0)));
    context.closePath();
    context.stroke();
    classes.forEach((_, c) => {
      context.fillStyle = palette[c];
      context.beginPath();
      context.arc(...at(c, 11), 6, 0, 2 * Math.PI);
      context.fill();
    });
    Object.assign(context, { fillStyle: text, strokeStyle: ground, lineWidth: 4, lineJoin: "round", textAlign: "center" });
    names.forEach((lines, c) => {
      const [x, y] = at(c, 11);
      const first = corners[2 * c + 1] > 0 ? y - 10 - (lines.length - 1) * size : y + 7 + size;
      lines.forEach((line, n) => {
        context.strokeText(line, x, first + n * size);
        context.fillText(line, x, first + n * size);
      });
    });
    return Math.min(halfWidth, halfHeight) - reach;
  }
}

/**
 * Returns a class's name in one or two short lines.
 * @param {string} name
 * @returns {string[]}
 */
function cornerLines(name) {
  const [first, ...rest] = name.split(" ");
  return (name.length > 10 && rest.length ? [first, rest.join(" ")] : [name]).map((line) => shortened(line, 14));
}
