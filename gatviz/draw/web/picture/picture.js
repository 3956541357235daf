// @ts-nocheck
// A neighbourhood as nodes and arrows, from its description. It knows nothing of runs.

import { element, onResize, prefersStillness } from "../dom.js";
import { fixed, percent, signed } from "../format.js";
import { places, TITLED } from "../network/neighbourhood.js";
import { changeOf } from "../stage/address.js";
import { Gestures } from "./gestures.js";
import { drawing, layArrow, layLoop, setAll } from "./shapes.js";

const MOVE_MS = 450;
const TITLES_FROM = 27; // ems of width; a narrower picture numbers its nodes, and lists their titles
const LONG_ARROWS_FROM = 16; // ems of width; in a narrower picture a weight stands by its source
const FULL_WIDTH = 1.9; // ems: that of an arrow of weight 1, whatever the node, layer or model
const LABEL_AT = 0.6; // of the way from the target to the source
const ROOT_SCALE = 0.5; // of an arrow's width, since a share is no attention weight
const FAINT_CHANGE = 0.005;

function placeAt(node, x, y) {
  Object.assign(node.style, { left: `${x.toFixed(1)}px`, top: `${y.toFixed(1)}px` });
}

export class Picture {
  // `options`: `wheel` (it zooms without Ctrl), and `onLink(id)` for a far node dropped on the target.
  constructor(root, signal, options = {}) {
    this.root = root;
    this.frame = element("div", this.root, { className: "frame", role: "img" });
    this.world = element("div", this.frame, { className: "world" });
    this.svg = drawing("svg", this.world);
    [this.fringe, this.edges, this.discs] = ["fringe", "edges", "discs"].map((name) =>
      drawing("g", this.svg, { class: name }),
    );
    const bypass = drawing("g", this.edges, { class: "root-path" });
    this.bypass = {
      group: bypass,
      loop: drawing("path", bypass, { class: "shaft" }),
      line: drawing("line", bypass),
      head: drawing("polygon", bypass),
      label: element("div", this.world, { className: "root-label" }),
    };
    this.fringeLabel = element("button", this.world, { className: "fringe-label", tabIndex: -1 });
    this.fringeLabel.dataset.go = "list=true&all=true&map=";
    this.key = element("div", this.root, { className: "key" });
    Object.assign(this, { items: new Map(), slots: [], gestures: new Gestures(this, signal, options) });
    onResize(this.frame, signal, () => this.measure() && this.width && this.description && this.update(false));
    signal.addEventListener("abort", () => cancelAnimationFrame(this.moving));
  }

  // Whether the size has changed. Hidden, or out of the page, it has no width.
  measure() {
    const before = [this.width, this.height, this.em].join();
    [this.width, this.height] = [this.frame.offsetWidth, this.frame.offsetHeight];
    this.em = parseFloat(getComputedStyle(this.frame).fontSize);
    return before !== [this.width, this.height, this.em].join();
  }

  // `look`: `chosen` (an id), `isHidden` (no weights), `before` (weights by id), `cut(id)` (a change),
  // `enterFrom(id)` (a point), `opens` (a further change for a click on an edge), and
  // `key` (another element to list the titles in, or false for none).
  show(description, look = {}) {
    const isSameTarget = description.target.id === this.description?.target.id;
    const isFirst = !this.description;
    if (!isSameTarget) this.gestures.reset();
    Object.assign(this, { description, look, slots: this.slotsFor(description, isSameTarget) });
    if (!this.width) this.measure();
    if (!this.width) return;
    this.update(!isFirst || Boolean(look.enterFrom));
    // They are read in the description's order, whichever were drawn before.
    const items = [description.target, ...description.arrows.map(({ source }) => source)].map(({ id }) =>
      this.items.get(id),
    );
    this.world.append(...items.flatMap(({ title, label }) => [title, label]));
    this.discs.append(...items.map(({ node }) => node));
  }

  // Which of a hub's sources have titles can change. Those that stay keep their places.
  slotsFor({ arrows }, isSameTarget) {
    const ids = arrows.map(({ source }) => source.id);
    if (!isSameTarget || ids.length < TITLED || this.slots.length < TITLED) return ids;
    const coming = ids.filter((id) => !this.slots.includes(id));
    return this.slots.map((id) => (ids.includes(id) ? id : coming.shift()));
  }

  // In pixels. Titles get the margins, and the fringe a band at the foot.
  geometry() {
    const { em, description } = this;
    const [width, height] = [this.width, this.height].map((size) => Math.max(size, 8 * em));
    const hasTitles = width >= TITLES_FROM * em;
    const isTight = width < LONG_ARROWS_FROM * em;
    const foot = description.fringe.count ? 1.7 * em : 0;
    const rows = Math.max(Math.ceil(description.arrows.length / 2), 1);
    const further = description.arrows.some((arrow) => arrow.further.length) ? Math.min(3.4 * em, 0.1 * width) : 0;
    const margin = hasTitles ? Math.min(0.23 * width, 17 * em) : (isTight ? 0.8 : 0.2) * em;
    const radius = Math.min((hasTitles ? 0.95 : 0.8) * em, (height - foot) / rows / (isTight ? 4 : 2.3));
    const reachX = width / 2 - margin - radius - further;
    const reachY = Math.min((height - foot) / 2 - (isTight ? 0.6 * em : 2), Math.max(1.6 * reachX, 1.9 * rows * em));
    const lines = Math.floor((2 * reachY) / rows / (1.12 * em));
    return {
      hasTitles,
      isTight,
      radius,
      further,
      reachX,
      reachY,
      lines,
      rowHeight: (2 * reachY) / rows,
      x: width / 2,
      y: (height - foot) / 2,
      core: Math.min(1.5 * em, 0.22 * reachX),
    };
  }

  update(mayMove) {
    const { description, look, items } = this;
    const shape = (this.shape = this.geometry());
    const points = places(this.slots.length);
    const gone = new Set(items.keys());
    const place = (tag, arrow, slot) => {
      const [x, y] = slot < 0 ? [0, 0] : points[slot];
      const [dx, dy] = this.gestures.offsetOf(tag.id);
      const goal = {
        x: shape.x + x * shape.reachX + dx,
        y: shape.y + y * shape.reachY + dy,
        radius: slot < 0 ? shape.core : shape.radius,
        width: this.widthOf(arrow),
      };
      const start = look.enterFrom?.(tag.id) ?? (items.has(tag.id) ? null : items.get(description.target.id)?.start);
      const item = items.get(tag.id) ?? this.build(tag.id, goal);
      Object.assign(item, {
        goal,
        arrow,
        slot,
        side: Math.sign(x),
        start: start ? { ...item.now, ...start, radius: 3, width: 1 } : item.now,
      });
      this.dress(item, tag);
      gone.delete(tag.id);
    };
    place(description.target, description.loop, -1);
    for (const arrow of description.arrows) place(arrow.source, arrow, this.slots.indexOf(arrow.source.id));
    for (const id of gone) {
      for (const part of ["edge", "node", "title", "label"]) items.get(id)[part].remove();
      items.delete(id);
    }
    this.frame.ariaLabel = `The neighbourhood of ${description.target.name}. The list has the same numbers.`;
    this.root.classList.toggle("numbered", !shape.hasTitles);
    this.root.classList.toggle("masked", Boolean(look.isHidden));
    this.writeFringe();
    this.listTitles();
    this.move(mayMove);
  }

  get notKept() {
    return this.description.heads_off === "all" ? "off" : "dropped";
  }

  widthOf(arrow) {
    if (this.look.isHidden) return 2;
    const full = FULL_WIDTH * this.em * (this.shape.hasTitles ? 1 : 0.6);
    return arrow?.status === "kept" ? 1.2 + Math.min(arrow.weight, 1.5) * full : 1.2;
  }

  build(id, now) {
    const [edge, node] = [drawing("g", this.edges), drawing("g", this.discs)];
    const item = {
      id,
      now,
      edge,
      node,
      further: drawing("g", edge),
      loop: drawing("path", edge, { class: "shaft" }),
      reach: drawing("line", edge, { class: "reach" }),
      line: drawing("line", edge, { class: "shaft" }),
      head: drawing("polygon", edge),
      disc: drawing("circle", node),
      letter: drawing("text", node, { dy: "0.35em" }),
      tip: drawing("title", node),
      title: element("div", this.world),
      label: element("div", this.world),
    };
    for (const part of [edge, node, item.title, item.label]) part.dataset.id = id;
    this.items.set(id, item);
    return item;
  }

  // All of an item that does not move.
  dress(item, tag) {
    const { arrow, slot, side } = item;
    const { hasTitles, lines } = this.shape;
    const { chosen, isHidden } = this.look;
    const [isTarget, isChosen] = [slot < 0, Boolean(arrow) && tag.id === chosen && !isHidden];
    const status = isHidden && arrow?.status === "dropped" ? "kept" : (arrow?.status ?? "none");
    const state = `${status} ${isTarget ? "target" : "source"} ${isChosen ? "chosen" : ""}`;
    item.edge.setAttribute("class", `arrow ${state}`);
    item.node.setAttribute("class", `node ${state}`);
    item.disc.style.color = tag.colour;
    item.letter.textContent = isTarget ? "i" : !hasTitles ? slot + 1 : isChosen ? "j" : "";
    item.tip.textContent = `${tag.name} (${tag.label})`;
    item.node.dataset.go = changeOf(isTarget ? { source: tag.id } : { node: tag.id, source: "" });
    for (const part of [item.edge, item.title, item.label])
      part.dataset.go = `${changeOf({ source: tag.id })}&${this.look.opens ?? ""}`;

    item.title.className = `name ${state} ${side < 0 ? "left" : "right"}`;
    item.title.hidden = isTarget || !hasTitles;
    if (!item.title.hidden) this.writeTitle(item.title, arrow, lines);
    item.label.className = `pill ${state}`;
    item.label.hidden = !arrow;
    if (arrow) this.writeLabel(item.label, arrow, status, isChosen);
    item.further.replaceChildren();
    item.far = (isTarget ? [] : arrow.further).map((far) => this.buildFar(item, far));
  }

  writeTitle(parent, { source, origin, relation }, lines) {
    parent.replaceChildren();
    const hasNote = origin ? lines > 1 : lines > 2 && Boolean(relation);
    const text = element("div", parent, { className: "text", title: source.name });
    text.style.setProperty("-webkit-line-clamp", Math.max(Math.min(lines - hasNote, 3), 1));
    const note = hasNote ? element("div", parent, { className: "note" }) : text;
    if (origin) element("b", note, { className: origin, textContent: origin === "false" ? "✕ false " : "+ added " });
    else if (hasNote) note.append(relation);
    text.append(source.name);
  }

  writeLabel(parent, { source, weight, origin }, status, isChosen) {
    const { isHidden, before, cut } = this.look;
    parent.replaceChildren();
    const text = status === "kept" ? (isHidden ? "?" : fixed(weight)) : status === "absent" && cut ? "cut" : "";
    // A title says that its link is false. Where there are no titles, the label does.
    if (origin === "false" && !this.shape.hasTitles && !this.shape.isTight)
      element("b", parent, { className: "false", textContent: "✕", title: "A false link" });
    element("span", parent, { className: "weight", textContent: text });
    const change = before && status === "kept" && !isHidden ? weight - (before.get(source.id) ?? 0) : 0;
    if (this.shape.hasTitles && Math.abs(change) >= FAINT_CHANGE)
      element("small", parent, { className: "change", textContent: signed(change, 2) });
    if (!cut || !(isChosen || status === "absent")) return;
    const [sign, title] = status === "absent" ? ["↺", "Restore this edge"] : ["✂", "Cut this edge"];
    element("button", parent, {
      className: "scissors unsaved",
      textContent: sign,
      title,
      ariaLabel: title,
    }).dataset.go = cut(source.id);
  }

  // A source of a source: a small disc beyond it.
  buildFar(item, { source, weight, status }) {
    const group = drawing("g", item.further, { class: `arrow far ${status}` });
    const far = {
      line: drawing("line", group, { class: "shaft" }),
      head: drawing("polygon", group),
      disc: drawing("circle", group),
      weight,
    };
    far.disc.style.fill = source.colour;
    drawing("title", group).textContent = `${source.name}: ${status === "kept" ? fixed(weight) : this.notKept}`;
    Object.assign(group.dataset, { go: changeOf({ node: item.id, source: source.id }), far: source.id });
    return far;
  }

  writeFringe() {
    const { count, kept, weight, colours } = this.description.fringe;
    const { x, y, reachX, reachY, core, isTight } = this.shape;
    this.fringe.replaceChildren();
    colours.forEach((colour, n) => {
      const across = colours.length > 1 ? (2 * n) / (colours.length - 1) - 1 : 0;
      const end = [x + 0.2 * reachX * across, y + reachY * (0.97 - 0.05 * (n % 3))];
      drawing("line", this.fringe, {
        x1: x + 0.3 * core * across,
        y1: y + core,
        x2: end[0],
        y2: end[1],
        class: kept || this.look.isHidden ? "" : "dropped",
      });
      drawing("circle", this.fringe, { cx: end[0], cy: end[1], r: 2.5 }).style.fill = colour;
    });
    const together = kept ? `${isTight ? "sum" : "together"} ${fixed(weight)}` : `all ${this.notKept}`;
    Object.assign(this.fringeLabel, {
      hidden: !count,
      textContent: `${count.toLocaleString("en-US")} more${this.look.isHidden ? "" : `, ${together}`}`,
    });
    placeAt(this.fringeLabel, x, y + reachY + (isTight ? 1.5 : 0.85) * this.em);
  }

  listTitles() {
    const parent = this.look.key ?? this.key;
    this.key.hidden = true;
    if (!parent) return;
    parent.replaceChildren();
    parent.hidden = this.shape.hasTitles;
    for (const [slot, id] of parent.hidden ? [] : this.slots.entries()) {
      const { arrow } = this.items.get(id);
      const row = element("button", parent, {
        className: id === this.look.chosen ? "chosen" : "",
        title: arrow.source.name,
      });
      row.dataset.go = changeOf({ source: id });
      element("b", row, { textContent: slot + 1 }).style.background = arrow.source.colour;
      if (arrow.origin === "false") element("span", row, { className: "false", textContent: "✕ false " });
      row.append(arrow.source.name);
    }
  }

  // To points on the map, as the whole graph comes into view.
  leave(pointOf) {
    for (const item of this.items.values())
      Object.assign(item, { start: item.now, goal: { ...item.now, ...pointOf(item.id), radius: 3, width: 1 } });
    if (this.shape) this.move(true);
  }

  move(mayMove) {
    cancelAnimationFrame(this.moving);
    const items = [...this.items.values()];
    const travels = items.some(({ start, goal }) => Math.hypot(start.x - goal.x, start.y - goal.y) > 1);
    const duration = !mayMove || prefersStillness() ? 0 : travels ? MOVE_MS : MOVE_MS / 2;
    const began = performance.now();
    const step = () => {
      const time = duration ? Math.min((performance.now() - began) / duration, 1) : 1;
      const share = 1 - (1 - time) ** 3;
      for (const item of items) {
        item.now = Object.fromEntries(
          Object.entries(item.goal).map(([name, goal]) => [name, item.start[name] + (goal - item.start[name]) * share]),
        );
      }
      for (const item of items) this.lay(item);
      this.root.dataset.still = time === 1;
      if (time < 1) this.moving = requestAnimationFrame(step);
    };
    step();
  }

  lay(item) {
    const { x, y, radius, width } = item.now;
    const target = this.items.get(this.description.target.id).now;
    setAll(item.disc, { cx: x, cy: y, r: radius });
    setAll(item.letter, { x, y });
    if (item.slot < 0) return this.layLoops(item);
    item.loop.removeAttribute("d");
    layArrow(item, [x, y], radius, [target.x, target.y], target.radius, width);
    setAll(item.reach, { x1: x, y1: y, x2: target.x, y2: target.y });
    const { further, rowHeight, isTight } = this.shape;
    if (isTight) placeAt(item.label, x, y + (y > target.y + 1 ? 1 : -1) * (radius + 0.6 * this.em));
    else placeAt(item.label, target.x + (x - target.x) * LABEL_AT, target.y + (y - target.y) * LABEL_AT);
    const gap = radius + further + 0.4 * this.em;
    placeAt(item.title, x + item.side * gap, y);
    item.title.style.width = `${Math.max((item.side < 0 ? item.goal.x : this.width - item.goal.x) - gap - 4, 5 * this.em)}px`;
    item.far.forEach((far, n) => {
      const point = [
        x + item.side * (radius + further - 5),
        y + (n - (item.far.length - 1) / 2) * Math.min(rowHeight / 4.4, this.em),
      ];
      setAll(far.disc, { cx: point[0], cy: point[1], r: Math.min(rowHeight / 10, 5.5) });
      layArrow(far, point, 3, [x, y], radius, 0.8 + 5 * Math.min(this.look.isHidden ? 0 : far.weight, 1));
    });
  }

  // The self-loop above the target, and the root path, upside down, below it.
  layLoops(item) {
    const { x, y, width } = item.now;
    const [{ bypass, em }, { root }] = [this, this.description];
    setAll(item.reach, { x1: x, y1: y, x2: x, y2: y });
    placeAt(item.label, x, Math.max(y - layLoop(item, item.now, width) - 0.85 * em, 0.8 * em));

    bypass.label.hidden = root === null;
    bypass.group.style.display = root === null ? "none" : "";
    if (root === null) return;
    bypass.group.setAttribute("transform", `matrix(1 0 0 -1 0 ${2 * y})`);
    bypass.label.textContent = `root ${this.look.isHidden ? "?" : percent(root, 0)}`;
    const depth = layLoop(bypass, item.now, this.widthOf({ status: "kept", weight: ROOT_SCALE * root }));
    placeAt(bypass.label, x, Math.min(y + depth + 0.85 * em, this.height - 0.8 * em));
  }
}
