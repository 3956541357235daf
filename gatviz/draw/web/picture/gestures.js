// @ts-nocheck
// Panning and zooming a Picture, and dragging its nodes.

import { drawing } from "./shapes.js";

const DRAG_FROM = 5; // pixels; less is a click

export class Gestures {
  constructor(picture, signal, { wheel, onLink }) {
    Object.assign(this, { picture, onLink, fingers: new Map() });
    const on = (type, act, options) => picture.frame.addEventListener(type, act, { signal, ...options });
    on("pointerdown", (event) => this.press(event));
    on("pointermove", (event) => this.drag(event));
    on("pointerup", (event) => this.release(event));
    on("pointercancel", (event) => this.release(event));
    on("click", (event) => this.hasDragged && event.stopPropagation(), { capture: true });
    on("dblclick", (event) => {
      if (event.target.closest("[data-go]")) return;
      this.reset();
      picture.update(true);
    });
    on(
      "wheel",
      (event) => {
        if (!wheel && !event.ctrlKey) return;
        event.preventDefault();
        this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.pointOf(event));
      },
      { passive: false },
    );
    this.reset();
  }

  reset() {
    Object.assign(this, { offsets: new Map(), x: 0, y: 0, scale: 1 });
    this.apply();
  }

  // How far a node has been dragged from its place.
  offsetOf(id) {
    return this.offsets.get(id) ?? [0, 0];
  }

  apply() {
    const { x, y, scale } = this;
    this.picture.world.style.transform = x || y || scale !== 1 ? `translate(${x}px, ${y}px) scale(${scale})` : "";
  }

  pointOf({ clientX, clientY }) {
    const { left, top } = this.picture.frame.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  inWorld([x, y]) {
    return [(x - this.x) / this.scale, (y - this.y) / this.scale];
  }

  zoom(factor, [x, y]) {
    const [worldX, worldY] = this.inWorld([x, y]);
    this.scale = Math.min(Math.max(this.scale * factor, 0.6), 5);
    [this.x, this.y] = [x - worldX * this.scale, y - worldY * this.scale];
    this.apply();
  }

  press(event) {
    if (event.button !== 0) return;
    this.fingers.set(event.pointerId, this.pointOf(event));
    this.hasDragged = this.fingers.size > 1;
    this.held = {
      node: event.target.closest(".node")?.dataset.id,
      far: this.onLink && event.target.closest(".far")?.dataset.far,
      from: this.inWorld(this.pointOf(event)),
    };
  }

  drag(event) {
    const [last, point] = [this.fingers.get(event.pointerId), this.pointOf(event)];
    if (!last) return;
    const [dx, dy] = [point[0] - last[0], point[1] - last[1]];
    this.hasDragged ||= Math.hypot(dx, dy) > DRAG_FROM;
    if (!this.hasDragged) return;
    this.picture.frame.setPointerCapture(event.pointerId);
    const other = [...this.fingers.values()].find((finger) => finger !== last);
    this.fingers.set(event.pointerId, point);
    const { node, far, from } = this.held;
    if (other) {
      const span = ([x, y]) => Math.hypot(x - other[0], y - other[1]) + 1;
      this.zoom(span(point) / span(last), other);
    } else if (far) {
      const [x2, y2] = this.inWorld(point);
      this.thread?.remove();
      this.thread = drawing("line", this.picture.svg, { class: "thread", x1: from[0], y1: from[1], x2, y2 });
    } else if (node) {
      const [x, y] = this.offsetOf(node);
      this.offsets.set(node, [x + dx / this.scale, y + dy / this.scale]);
      this.picture.update(false);
    } else {
      [this.x, this.y] = [this.x + dx, this.y + dy];
      this.apply();
    }
  }

  release(event) {
    this.fingers.delete(event.pointerId);
    if (!this.thread) return;
    this.thread.remove();
    this.thread = null;
    const [x, y] = this.inWorld(this.pointOf(event));
    const target = this.picture.items.get(this.picture.description.target.id).now;
    if (Math.hypot(x - target.x, y - target.y) < 2 * target.radius) this.onLink(this.held.far);
  }
}
