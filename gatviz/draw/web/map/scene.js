// @ts-nocheck
// An interactive graph, with hover, pan and zoom.

import { element } from "../dom.js";
import { fixed } from "../format.js";
import { saveSnapshot } from "../saving/snapshot.js";
import { freshContext, readTheme } from "./canvas.js";
import { DROPPED, NAMES_UP_TO, Painter } from "./painter.js";

const SETTLE_MS = 120; // a moving camera slides the last picture, and redraws once it rests
const DRAG_PIXELS = 4;
const shelf = { cameras: new Map(), bell: new EventTarget() };

export class SceneView {
  constructor(root, signal, onPick, onLink) {
    Object.assign(this, { root, onPick, onLink });
    this.stage = element("div", root, { className: "stage", tabIndex: 0, role: "img" });
    this.sheet = element("div", this.stage, { className: "sheet" });
    this.base = element("div", this.sheet, { className: "sheet" });
    [this.edges, this.nodes] = [element("canvas", this.base), element("canvas", this.base)];
    this.overlay = element("canvas", this.sheet);
    this.sheet.paintOn = (context) => this.paintOn(context);
    this.tooltip = element("div", this.stage, { className: "tooltip unsaved", hidden: true });
    this.sample = element("div", this.stage, { className: "sample" });
    this.legend = element("div", root, { className: "legend" });
    const tools = element("div", root, { className: "tools unsaved" });
    for (const [text, title, act] of [
      ["+", "Zoom in", () => this.zoom(1.6)],
      ["−", "Zoom out", () => this.zoom(1 / 1.6)],
      ["⤢", "Show everything", () => this.move({ x: 0, y: 0, zoom: 1 })],
      ["PNG", "Save as PNG", () => saveSnapshot(root, "graph", "png")],
      ["SVG", "Save as SVG", () => saveSnapshot(root, "graph", "svg")],
    ]) {
      element("button", tools, { textContent: text, title, ariaLabel: title, onclick: act });
    }
    Object.assign(this, { hovered: -1, fingers: new Map() });
    this.listen(signal);
  }

  update(outline, paint, selected) {
    const theme = readTheme(this.root);
    const look = JSON.stringify([outline.digest, paint.digest, theme]);
    const picked = JSON.stringify(selected);
    const repaint = look !== this.look;
    this.stage.ariaLabel = outline.label;
    Object.assign(this, { theme, look, outline, paint, selected });

    if (!shelf.cameras.has(outline.key)) shelf.cameras.set(outline.key, { x: 0, y: 0, zoom: 1 });
    this.camera = shelf.cameras.get(outline.key);
    if (repaint) {
      this.hovered = -1;
      this.tooltip.hidden = true;
      this.sample.textContent = this.outline.sample;
      this.writeLegend();
      this.draw();
    } else this.drawOverlay();
    if (this.picked && picked !== this.picked) this.reveal();
    this.picked = picked;
  }

  writeLegend() {
    const keys = JSON.stringify(this.paint.legend);
    if (keys === this.keys) return;
    this.keys = keys;
    this.legend.replaceChildren();
    for (const { label, colour, mark } of this.paint.legend) {
      const item = element("span", this.legend);
      element("i", item, { className: mark ?? "dot", textContent: mark === "added" ? "✕" : "" }).style.background = colour ?? "";
      item.append(label);
    }
  }

  draw() {
    if (!this.outline || !this.base.offsetWidth) return;
    this.sheet.style.transform = "";
    const context = freshContext(this.edges);
    this.painter = new Painter(this.outline, this.paint, this.theme, this.camera, context.width, context.height);
    this.painter.drawEdges(context);
    // Another layer, head or K leaves the nodes as they were.
    const nodes = [this.outline.ids.length, Object.values(this.camera), context.width, context.height, this.paint.nodesDigest].join();
    if (nodes !== this.nodesDrawn) this.painter.drawNodes(freshContext(this.nodes), this.painter.inView);
    this.nodesDrawn = nodes;
    this.drawOverlay();
    this.root.dataset.drawn = this.outline.ids.length;
  }

  drawOverlay() {
    const { painter, hovered } = this;
    if (!painter) return;
    this.base.style.opacity = hovered >= 0 ? 0.35 : 1;
    this.drawSelection(freshContext(this.overlay), hovered);
  }

  // What is on screen, for any context.
  paintOn(context) {
    const { painter } = this;
    if (!painter) return;
    painter.ink = null;
    painter.drawEdges(context);
    painter.drawNodes(context, painter.inView);
    this.drawSelection(context, -1);
  }

  drawSelection(context, hovered) {
    const { painter } = this;
    const chosen = this.selected.map(({ place }) => place).filter((place) => place >= 0);
    for (const n of new Set([...chosen, hovered])) if (n >= 0) painter.drawFocus(context, n);
    for (const { place, x, y } of this.selected) {
      const radius = place < 0 ? 4 : Math.max(painter.radiusOf(place), 3.5);
      painter.drawRing(context, ...painter.onScreen(x, y), radius + 4);
    }
    painter.drawLabels(context, chosen);
  }

  // Bring a newly selected node into view, if it is not there already.
  reveal() {
    const [node] = this.selected;
    if (node && this.painter && !this.painter.sees(...this.painter.onScreen(node.x, node.y))) {
      this.move({ x: node.x, y: node.y });
    }
  }

  move(change) {
    Object.assign(this.camera, change);
    shelf.bell.dispatchEvent(new Event("camera"));
  }

  zoom(factor, x = this.painter.width / 2, y = this.painter.height / 2) {
    const { camera, painter } = this;
    const zoom = Math.min(Math.max(camera.zoom * factor, 0.7), 200);
    const shift = painter.camera.zoom * (1 / camera.zoom - 1 / zoom);
    this.move({
      zoom,
      x: camera.x + ((x - painter.width / 2) / painter.scaleX) * shift,
      y: camera.y - ((y - painter.height / 2) / painter.scaleY) * shift,
    });
  }

  pan(dx, dy) {
    const { camera, painter } = this;
    const stale = painter.camera.zoom / camera.zoom;
    this.move({ x: camera.x - (dx * stale) / painter.scaleX, y: camera.y + (dy * stale) / painter.scaleY });
  }

  slide() {
    const { camera, painter } = this;
    if (!painter || ["x", "y", "zoom"].every((key) => camera[key] === painter.camera[key])) return;
    const grown = camera.zoom / painter.camera.zoom;
    const dx = (painter.camera.x - camera.x) * painter.scaleX * grown;
    const dy = (camera.y - painter.camera.y) * painter.scaleY * grown;
    this.sheet.style.transform = `translate(${dx}px, ${dy}px) scale(${grown})`;
    this.tooltip.hidden = true;
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.draw(), SETTLE_MS);
  }

  hover(x, y) {
    const { outline, painter } = this;
    const n = this.sheet.style.transform ? -1 : painter.nodeAt(x, y);
    const e = n < 0 ? this.edgeAt(x, y) : -1;
    this.stage.style.cursor = n >= 0 || e >= 0 ? "pointer" : "";
    this.tooltip.hidden = n < 0 && e < 0;
    this.tooltip.replaceChildren();
    const { name } = outline;
    if (n >= 0) {
      element("b", this.tooltip, { textContent: name(n) });
      for (const { label, text } of this.paint.facts) {
        element("div", this.tooltip, { textContent: `${label}: ${text(n)}` });
      }
    } else if (e >= 0) {
      const value = this.paint.kind[e] === DROPPED ? "dropped" : fixed(this.paint.value[e]);
      this.tooltip.textContent = `${name(outline.source[e])} → ${name(outline.target[e])}: ${value}`;
    }
    const [flipX, flipY] = [x > painter.width / 2, y > painter.height / 2];
    this.tooltip.style.transform =
      `translate(${x + (flipX ? -14 : 14)}px, ${y + (flipY ? -10 : 10)}px) translate(${-100 * flipX}%, ${-100 * flipY}%)`;
    if (n !== this.hovered) {
      this.hovered = n;
      this.drawOverlay();
    }
  }

  edgeAt(x, y) {
    const { painter } = this;
    if (!this.paint.value || painter.inView.length > NAMES_UP_TO) return -1;
    return painter.edgeAt(x, y, painter.inView.flatMap((n) => painter.edgesInto(n)));
  }

  click(x, y, extend) {
    if (this.sheet.style.transform) this.draw();
    const { ids, source, target } = this.outline;
    const n = this.painter.nodeAt(x, y);
    const e = n < 0 ? this.edgeAt(x, y) : -1;
    if (e >= 0) this.onPick({ node: ids[target[e]], source: ids[source[e]] });
    if (n >= 0) this.onPick({ node: ids[n], extend });
  }

  // From the chosen node to the pointer, while a new link is dragged.
  drawThread(x, y) {
    const context = freshContext(this.overlay);
    this.drawSelection(context, -1);
    Object.assign(context, { strokeStyle: this.theme.attention, lineWidth: 3 });
    context.beginPath();
    context.moveTo(...this.painter.onScreen(this.selected[0].x, this.selected[0].y));
    context.lineTo(x, y);
    context.stroke();
  }

  link(x, y) {
    const n = this.painter.nodeAt(x, y);
    this.drawOverlay();
    if (n >= 0) this.onLink(this.outline.ids[n]);
  }

  listen(signal) {
    const { stage, fingers } = this;
    const on = (type, act) => {
      stage.addEventListener(
        type,
        (event) => {
          const box = stage.getBoundingClientRect();
          if (this.painter) act(event, event.clientX - box.left, event.clientY - box.top);
        },
        { signal, passive: false },
      );
    };
    shelf.bell.addEventListener("camera", () => this.slide(), { signal });
    on("wheel", (event, x, y) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), x, y);
    });
    on("pointerdown", (event, x, y) => {
      if (event.button !== 0) return;
      stage.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, [x, y]);
      this.dragged = fingers.size > 1;
      this.isLinking = Boolean(this.onLink) && !this.dragged && this.painter.nodeAt(x, y) === this.selected[0]?.place;
    });
    on("pointermove", (event, x, y) => {
      const last = fingers.get(event.pointerId);
      if (!last) return this.hover(x, y);
      this.dragged ||= Math.hypot(x - last[0], y - last[1]) > DRAG_PIXELS;
      if (!this.dragged) return;
      if (this.isLinking) return this.drawThread(x, y);
      const other = [...fingers.values()].find((finger) => finger !== last);
      const from = (px, py) => Math.hypot(px - other[0], py - other[1]) + 1;
      if (other) this.zoom(from(x, y) / from(...last), ...other);
      else this.pan(x - last[0], y - last[1]);
      fingers.set(event.pointerId, [x, y]);
    });
    on("pointerup", (event, x, y) => {
      if (fingers.delete(event.pointerId) && !this.dragged) this.click(x, y, event.shiftKey);
      else if (this.isLinking) this.link(x, y);
      this.isLinking = false;
    });
    on("pointercancel", (event) => fingers.delete(event.pointerId));
    on("pointerleave", () => this.hover(-99, -99));
    on("keydown", (event) => {
      const pan = { ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] }[event.key];
      const zoom = { "+": 1.3, "=": 1.3, "-": 1 / 1.3 }[event.key];
      if (event.ctrlKey || event.metaKey || !(pan || zoom)) return;
      event.preventDefault();
      if (pan) this.pan(...pan);
      else this.zoom(zoom);
    });
  }
}
