// @ts-nocheck
// Draws a scene's nodes, edges and labels through one camera. It holds no state of its own.

import { fixed } from "../format.js";

export const [HEARD, DROPPED, NEGATIVE, ABSENT] = [0, 1, 2, 3];
const ARROWS_UP_TO = 120; // nodes in view; past that, only edges that stand out are drawn
const FOCUS_EDGES = 12;
export const NAMES_UP_TO = 60; // nodes in view

export class Painter {
  constructor(outline, paint, theme, camera, width, height) {
    Object.assign(this, { outline, paint, theme, width, height, camera: { ...camera } });
    const roomy = outline.ids.length < NAMES_UP_TO;
    const [reachX, reachY] = [width / 2 - (roomy ? 44 : 8), height / 2 - (roomy ? 30 : 8)];
    const reach = Math.max(Math.min(reachX, reachY), 1);
    this.scaleY = reach * camera.zoom;
    this.scaleX = this.scaleY;
    this.radius = Math.min(Math.max(outline.radius * reach * camera.zoom ** 0.75, 1), roomy ? 17 : 11);
    this.x = new Float32Array(outline.ids.length);
    this.y = new Float32Array(outline.ids.length);
    this.inView = [];
    for (let n = 0; n < this.x.length; n++) {
      [this.x[n], this.y[n]] = this.onScreen(outline.xy[2 * n], outline.xy[2 * n + 1]);
      if (this.sees(this.x[n], this.y[n], -20)) this.inView.push(n);
    }
  }

  onScreen(x, y) {
    const { camera } = this;
    return [this.width / 2 + (x - camera.x) * this.scaleX, this.height / 2 - (y - camera.y) * this.scaleY];
  }

  sees(x, y, margin = 0) {
    return x >= margin && y >= margin && x <= this.width - margin && y <= this.height - margin;
  }

  radiusOf(n) {
    return this.paint.large?.[n] ? this.radius * 1.5 : this.radius;
  }

  // Runs that share an outline need not share every edge.
  has(e) {
    return this.paint.kind?.[e] !== ABSENT;
  }

  edgesInto(n) {
    const { offsets } = this.outline;
    const { value, kind } = this.paint;
    const rows = Array.from({ length: offsets[n + 1] - offsets[n] }, (_, e) => offsets[n] + e).filter((e) => this.has(e));
    if (!value || rows.length <= FOCUS_EDGES) return rows;
    return rows.filter((e) => kind[e] !== DROPPED).sort((a, b) => Math.abs(value[b]) - Math.abs(value[a])).slice(0, FOCUS_EDGES);
  }

  nodeAt(x, y) {
    let [found, nearest] = [-1, Math.max(this.radius + 3, 8)];
    for (const n of this.inView) {
      const distance = Math.hypot(this.x[n] - x, this.y[n] - y);
      if (distance < nearest) [found, nearest] = [n, distance];
    }
    return found;
  }

  edgeAt(x, y, rows) {
    let [found, nearest] = [-1, 9];
    for (const e of rows) {
      if (!this.has(e)) continue;
      for (let t = 0.1; t < 0.9; t += 0.02) {
        const [px, py] = this.along(e, t);
        const distance = Math.hypot(px - x, py - y);
        if (distance < nearest) [found, nearest] = [e, distance];
      }
    }
    return found;
  }

  drawEdges(context) {
    const { source, target } = this.outline;
    const visible = new Uint8Array(this.x.length);
    for (const n of this.inView) visible[n] = 1;
    const isFar = this.paint.value && this.inView.length > ARROWS_UP_TO;
    if (isFar && this.paint.links) return this.drawKept(context);
    const rows = [];
    for (const e of isFar ? this.paint.strong : source.keys()) if ((visible[source[e]] || visible[target[e]]) && this.has(e)) rows.push(e);

    if (!this.paint.value) this.drawLinks(context, rows);
    else if (isFar) this.drawHalves(context, rows);
    else for (const e of rows) this.drawArrow(context, e, visible[source[e]] && visible[target[e]] ? 1 : 0.25);
  }

  drawLinks(context, rows) {
    const { source, target, added } = this.outline;
    const seen = new Set();
    context.lineWidth = 1;
    context.globalAlpha = Math.min(0.7, (this.height * 0.03) / Math.sqrt(rows.length));
    for (const e of rows) {
      const key = Math.min(source[e], target[e]) * this.x.length + Math.max(source[e], target[e]);
      if (this.isHidden(e) || seen.has(key)) continue;
      seen.add(key);
      this.line(context, e, 0, added[e] ? this.theme.added : this.theme.grey, added[e] ? Math.min(0.1 * this.camera.zoom, 1) : 1);
    }
    context.globalAlpha = 1;
  }

  // A stroke of many lines at once is far quicker than one each.
  drawKept(context) {
    const { source, target } = this.outline;
    const faintness = Math.min(0.6, 45 / Math.sqrt(source.length));
    for (const [kind, strokeStyle, globalAlpha] of [[HEARD, this.theme.grey, faintness], [NEGATIVE, this.theme.attention, 1.3 * faintness]]) {
      Object.assign(context, { strokeStyle, globalAlpha, lineWidth: 1 });
      for (let from = 0; from < source.length; from += 256) {
        context.beginPath();
        for (let e = from; e < Math.min(from + 256, source.length); e++) {
          if (this.paint.links[e] !== kind || this.isHidden(e)) continue;
          context.moveTo(this.x[source[e]], this.y[source[e]]);
          context.lineTo(this.x[target[e]], this.y[target[e]]);
        }
        context.stroke();
      }
    }
    context.globalAlpha = 1;
    this.ink = null;
  }

  drawHalves(context, rows) {
    const { value, tone } = this.paint;
    const { source, target } = this.outline;
    for (const e of rows) {
      if (this.isHidden(e)) continue;
      // The same ink for a long edge as for a short one, or the long ones would be all one sees.
      const length = Math.hypot(this.x[source[e]] - this.x[target[e]], this.y[source[e]] - this.y[target[e]]);
      context.globalAlpha = 0.1 + (0.8 * tone[e]) / 255;
      this.line(context, e, Math.max(1 - (0.14 * this.scaleY) / length, 0), this.colourOf(e), 0.6 + Math.abs(value[e]) * Math.min(2 * this.radius, 6));
    }
    context.globalAlpha = 1;
  }

  // Loops, and lines so short that their two nodes cover them.
  isHidden(e) {
    const [s, t] = [this.outline.source[e], this.outline.target[e]];
    return (this.x[s] - this.x[t]) ** 2 + (this.y[s] - this.y[t]) ** 2 < (2 * this.radius + 1.5) ** 2;
  }

  line(context, e, from, colour, width) {
    const [s, t] = [this.outline.source[e], this.outline.target[e]];
    if (this.ink !== colour) context.strokeStyle = this.ink = colour; // parsing a colour is slow
    context.lineWidth = width;
    context.beginPath();
    context.moveTo(this.x[s] + (this.x[t] - this.x[s]) * from, this.y[s] + (this.y[t] - this.y[s]) * from);
    context.lineTo(this.x[t], this.y[t]);
    context.stroke();
  }

  colourOf(e) {
    const { theme, paint } = this;
    return paint.kind ? [theme.attention, theme.grey, theme.negative][paint.kind[e]] : theme.text;
  }

  // The point a share t of the way along an edge, between the rims of its nodes.
  along(e, t) {
    const [from, to] = [this.outline.source[e], this.outline.target[e]];
    const [x, y, rim] = [this.x[to], this.y[to], this.radiusOf(to)];
    if (from === to) {
      const [size, angle] = [rim * 0.8 + 3, Math.PI * (0.72 + 1.56 * t)];
      return [x + size * Math.cos(angle), y - rim - size * 0.7 + size * Math.sin(angle)];
    }
    const [dx, dy] = [x - this.x[from], y - this.y[from]];
    const length = Math.hypot(dx, dy) || 1;
    const [start, end] = [this.radiusOf(from) / length, 1 - (rim + 3) / length];
    const share = start + Math.max(end - start, 0) * t;
    const bend = 0.16 * share * (1 - share); // so that an edge and its reverse part ways
    return [this.x[from] + dx * share + dy * bend, this.y[from] + dy * share - dx * bend];
  }

  drawArrow(context, e, strength) {
    const { value, tone, kind } = this.paint;
    const dropped = kind?.[e] === DROPPED;
    const reach = Math.min(3 + this.radius * 1.1, 15) * strength;
    const width = value && !dropped ? 0.7 + Math.min(Math.abs(value[e]), 1.5) * reach : 1.2;
    context.globalAlpha = strength * (tone && !dropped ? 0.3 + (0.7 * tone[e]) / 255 : 0.55);
    context.strokeStyle = context.fillStyle = this.colourOf(e);
    context.lineWidth = width;
    context.setLineDash(dropped ? [4, 4] : []);
    this.ink = null;

    const tip = this.along(e, 1);
    const head = dropped ? Math.min(this.radius, 5) : Math.min(this.radius + 1, 6) + width * 1.2;
    const points = [];
    for (let step = 0; step <= 24; step++) {
      const point = this.along(e, step / 24);
      if (step > 8 && Math.hypot(point[0] - tip[0], point[1] - tip[1]) < head) break;
      points.push(point);
    }
    const last = points.at(-1);
    const gap = Math.hypot(last[0] - tip[0], last[1] - tip[1]) || 1;
    const [backX, backY] = [((last[0] - tip[0]) / gap) * head, ((last[1] - tip[1]) / gap) * head];
    context.beginPath();
    for (const point of points) context.lineTo(...point);
    context.lineTo(tip[0] + backX, tip[1] + backY);
    context.stroke();
    context.beginPath();
    context.moveTo(...tip);
    for (const side of [-0.62, 0.62]) context.lineTo(tip[0] + backX + side * backY, tip[1] + backY - side * backX);
    context.fill();
    context.setLineDash([]);
    if (this.outline.added[e]) this.drawCross(context, ...this.along(e, 0.18));
    context.globalAlpha = 1;
  }

  drawCross(context, x, y) {
    const size = Math.min(this.radius * 0.5 + 1, 5);
    Object.assign(context, { strokeStyle: this.theme.added, lineWidth: 2, globalAlpha: 1 });
    context.beginPath();
    for (const side of [-size, size]) {
      context.moveTo(x - size, y - side);
      context.lineTo(x + size, y + side);
    }
    context.stroke();
  }

  drawNodes(context, nodes, least = 0) {
    const { colour, palette, square, large } = this.paint;
    let current = -1;
    const order = large ? nodes.toSorted((a, b) => large[a] - large[b]) : nodes;
    for (const n of order) {
      if (colour[n] !== current) context.fillStyle = palette[(current = colour[n])];
      const radius = Math.max(this.radiusOf(n), least);
      if (square?.[n] || radius < 1.3) {
        context.fillRect(this.x[n] - radius * 0.87, this.y[n] - radius * 0.87, radius * 1.74, radius * 1.74);
      } else {
        context.beginPath();
        context.arc(this.x[n], this.y[n], radius, 0, 2 * Math.PI);
        context.fill();
      }
    }
  }

  drawRing(context, x, y, radius) {
    for (const [colour, width] of [[this.theme.ground, 6], [this.theme.text, 2.5]]) {
      Object.assign(context, { strokeStyle: colour, lineWidth: width });
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.stroke();
    }
  }

  // A node with its incoming edges, on top of everything else.
  drawFocus(context, n) {
    const rows = this.edgesInto(n);
    for (const e of rows) this.drawArrow(context, e, 1);
    this.drawNodes(context, [...rows.map((e) => this.outline.source[e]), n], 3.5);
  }

  // Weights, then names, each left out where it would cover an earlier one.
  drawLabels(context, chosen) {
    const { outline, paint } = this;
    const taken = [];
    const write = (text, x, y, weight, colour) => {
      context.font = `${weight} ${this.theme.size}px ${this.theme.font}`;
      const half = context.measureText(text).width / 2 + 2;
      x = Math.min(Math.max(x, half), this.width - half);
      if (taken.some(([tx, ty, other]) => Math.abs(tx - x) < half + other && Math.abs(ty - y) < 15)) return;
      taken.push([x, y, half]);
      Object.assign(context, { strokeStyle: this.theme.ground, fillStyle: colour, lineWidth: 6 });
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
    };
    const name = (n, weight) => {
      const text = outline.name(n);
      const y = this.y[n] + Math.max(this.radiusOf(n), 3) + (chosen.includes(n) ? 16 : 10);
      if (this.sees(this.x[n], y)) write(text.length > 22 ? `${text.slice(0, 21)}…` : text, this.x[n], y, weight, this.theme.text);
    };
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });

    for (const n of chosen) name(n, 700);
    const close = this.inView.length <= NAMES_UP_TO;
    if (!close) return;
    const rows = paint.value && chosen.length ? this.edgesInto(chosen[0]) : [];
    const strongest = rows
      .filter((e) => paint.kind[e] !== DROPPED)
      .sort((a, b) => Math.abs(paint.value[b]) - Math.abs(paint.value[a]))
      .slice(0, 12);
    for (const e of strongest) {
      const isLoop = outline.source[e] === outline.target[e];
      const [x, y] = this.along(e, isLoop ? 0.5 : 0.4);
      write(fixed(paint.value[e]), x, y - (isLoop ? 12 : 0), 700, this.colourOf(e));
    }
    for (const n of [...strongest.map((e) => outline.source[e]), ...this.inView]) {
      if (!chosen.includes(n)) name(n, 400);
    }
  }
}
