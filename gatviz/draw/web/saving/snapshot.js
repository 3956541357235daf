// @ts-nocheck
// Saving any part of the page as SVG or PNG, by tracing what the browser has laid out.

import { SvgContext } from "./saving.js";

const SVG = "http://www.w3.org/2000/svg";
const SVG_STYLES = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "opacity",
  "font-size",
  "font-weight",
  "font-style",
  "paint-order",
  "text-anchor",
  "display",
  "vector-effect",
];
const MARGIN = 12;
const SHARPNESS = 3; // pixels of a PNG for each pixel of the page
const UNSAVED = ".unsaved, .Button, .Toggle, .Choice, .Slider, .Menu, .Offer, .Search";

export function download(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Drawing programs do not read color(srgb ...), which is what a colour mix computes to.
function plainColour(text) {
  const [, rgb, alpha = 1] = text.match(/^color\(srgb ([^/)]+)(?:\/ ([^)]+))?\)$/) ?? [];
  return rgb
    ? `rgba(${rgb
        .trim()
        .split(" ")
        .map((x) => Math.round(255 * x))},${alpha})`
    : text;
}

class Snapshot {
  constructor(root) {
    const { left, top, width, height } = root.getBoundingClientRect();
    Object.assign(this, { width: width + 2 * MARGIN, height: height + 2 * MARGIN, clips: 0 });
    const frame = { x: left - MARGIN, y: top - MARGIN, width: this.width, height: this.height };
    const size = { width: this.width, height: this.height, viewBox: Object.values(frame).join(" ") };
    this.svg = this.add(null, "svg", { ...size, "font-family": "Source Sans, Source Sans Pro, sans-serif" });
    this.add(this.svg, "rect", { ...frame, fill: getComputedStyle(root).getPropertyValue("--ground") });
    this.trace(root, this.svg);
  }

  add(parent, tag, attributes) {
    const node = document.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    parent?.append(node);
    return node;
  }

  trace(node, parent) {
    if (
      getComputedStyle(node).display === "none" ||
      getComputedStyle(node).visibility === "hidden" ||
      node.matches(UNSAVED)
    )
      return;
    const style = getComputedStyle(node);
    const { x, y, width, height } = node.getBoundingClientRect();
    const box = { x, y, width, height };
    if (node.paintOn) return this.traceCanvas(node, parent, box);
    if (style.opacity < 1) parent = this.add(parent, "g", { opacity: style.opacity });
    if (node instanceof SVGElement) return this.traceDrawing(node, parent, box);
    if (node instanceof HTMLCanvasElement) return this.add(parent, "image", { ...box, href: node.toDataURL() });
    this.traceBox(style, parent, box);
    if (node.matches("mfrac"))
      this.traceRule(parent, box, node.firstChild.getBoundingClientRect().bottom, { stroke: plainColour(style.color) });
    if (style.borderTopStyle === "dashed")
      this.traceRule(parent, box, y, { stroke: style.borderTopColor, "stroke-dasharray": "4 3" });
    if (style.overflow !== "visible") {
      const id = `clip${this.clips++}`;
      this.add(this.add(parent, "clipPath", { id }), "rect", box);
      parent = this.add(parent, "g", { "clip-path": `url(#${id})` });
    }
    for (const child of node.childNodes) {
      if (child instanceof Text) this.traceText(child, style, parent);
      else if (child instanceof Element) this.trace(child, parent);
    }
  }

  // An element that can paint itself again is saved as shapes, and not as its canvas's pixels.
  traceCanvas(node, parent, { x, y, width, height }) {
    const context = new SvgContext(width, height);
    node.paintOn(context);
    parent.append(context.set(context.svg, { x, y }));
  }

  traceBox(style, parent, box) {
    const hasBorder = parseFloat(style.borderRightWidth) > 0;
    if (style.backgroundColor === "rgba(0, 0, 0, 0)" && !hasBorder) return;
    const rx = Math.min(parseFloat(style.borderTopLeftRadius), box.width / 2, box.height / 2);
    const stroke = hasBorder ? plainColour(style.borderRightColor) : "none";
    this.add(parent, "rect", { ...box, rx, fill: plainColour(style.backgroundColor), stroke });
  }

  traceRule(parent, { x, width }, y, pen) {
    this.add(parent, "line", { x1: x, x2: x + width, y1: y + 1, y2: y + 1, ...pen });
  }

  traceDrawing(drawing, parent, box) {
    const copy = drawing.cloneNode(true);
    const copies = copy.querySelectorAll("*");
    drawing.querySelectorAll("*").forEach((each, n) => {
      const style = getComputedStyle(each);
      for (const name of SVG_STYLES) copies[n].style.setProperty(name, plainColour(style.getPropertyValue(name)));
    });
    for (const [name, value] of Object.entries(box)) copy.setAttribute(name, value);
    parent.append(copy);
  }

  // A line at a time, held to its width on screen whichever font the reader has.
  traceText(text, style, parent) {
    const range = document.createRange();
    const lines = [];
    for (const { 0: word, index } of text.data.matchAll(/[^\s-]*-|[^\s-]+/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const { left, right, top, bottom } = range.getBoundingClientRect();
      const line = lines.at(-1);
      if (line && Math.abs(line.top - top) < 2) Object.assign(line, { right, end: range.endOffset });
      else lines.push({ left, right, top, bottom, start: index, end: range.endOffset });
    }
    for (const { left, right, top, bottom, start, end } of lines) {
      const font = {
        "font-size": style.fontSize,
        "font-weight": style.fontWeight,
        "font-style": style.fontStyle,
        fill: plainColour(style.color),
      };
      const place = {
        x: left,
        y: (top + bottom) / 2,
        dy: "0.35em",
        textLength: right - left,
        lengthAdjust: "spacingAndGlyphs",
      };
      this.add(parent, "text", { ...place, ...font }).textContent = text.data.slice(start, end).replace(/\s+/g, " ");
    }
  }
}

export async function saveSnapshot(root, name, format) {
  const { svg, width, height } = new Snapshot(root);
  const text = new XMLSerializer().serializeToString(svg);
  if (format === "svg") return download(new Blob([text], { type: "image/svg+xml" }), `${name}.svg`);
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), {
    width: SHARPNESS * width,
    height: SHARPNESS * height,
  });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => download(blob, `${name}.png`));
}
