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
const REDRAWING_MS = 400; // for pictures, maps and charts to follow a change of size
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

function overlapOf(one, other) {
  const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  const [right, bottom] = [Math.min(one.right, other.right), Math.min(one.bottom, other.bottom)];
  return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
}

// Returns the lines of a text that can be seen. If some of it is hidden, the last ends in an ellipsis,
// since the one that the browser draws is not in the text.
function linesOf(text, turned, clip, em) {
  const range = document.createRange();
  const letters = [...text.data.matchAll(/(\s*)(\S\p{M}*)/gu)].map(({ 0: whole, 1: space, 2: letter, index }) => {
    range.setStart(text, index + space.length);
    range.setEnd(text, index + whole.length);
    return { text: space ? ` ${letter}` : letter, box: turned(range.getBoundingClientRect()) };
  });
  const isSeen = ({ box }) => {
    const part = overlapOf(box, clip);
    return part.width > box.width - 1 && part.height > 0.6 * box.height;
  };
  const lines = [];
  for (const letter of letters.filter(isSeen)) {
    if (!lines.length || letter.box.top - lines.at(-1)[0].box.top > em / 2) lines.push([]);
    lines.at(-1).push(letter);
  }
  if (lines.length && !letters.every(isSeen)) {
    const last = lines.at(-1);
    while (last.length > 1 && last.at(-1).box.right + 0.9 * em > clip.right) last.pop();
    const { right, top, height } = last.at(-1).box;
    last.push({ text: "…", box: new DOMRect(right, top, 0.9 * em, height) });
  }
  return lines.map((line) => ({
    left: Math.min(...line.map(({ box }) => box.left)),
    right: Math.max(...line.map(({ box }) => box.right)),
    top: line[0].box.top,
    bottom: line[0].box.bottom,
    words: line
      .map((letter) => letter.text)
      .join("")
      .trim(),
  }));
}

class Snapshot {
  constructor(root, title) {
    const { left, top, width } = root.getBoundingClientRect();
    const height = root.scrollHeight; // which includes whatever overflows a frame
    Object.assign(this, { width: width + 2 * MARGIN, height: height + 2 * MARGIN, clips: 0 });
    const frame = { x: left - MARGIN, y: top - MARGIN, width: this.width, height: this.height };
    const size = { width: this.width, height: this.height, viewBox: Object.values(frame).join(" ") };
    this.svg = this.add(null, "svg", { ...size, "font-family": "Source Sans, Source Sans Pro, sans-serif" });
    this.add(this.svg, "title", {}).textContent = title;
    this.add(this.svg, "rect", { ...frame, fill: getComputedStyle(root).getPropertyValue("--ground") });
    this.trace(root, this.svg, new DOMRect(frame.x, frame.y, frame.width, frame.height));
  }

  add(parent, tag, attributes) {
    const node = document.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    parent?.append(node);
    return node;
  }

  // `clip` is the rectangle outside which the node's ancestors hide it.
  trace(node, parent, clip) {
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
    if (parseFloat(style.borderTopWidth) > 0 && !parseFloat(style.borderRightWidth)) {
      const dashes = style.borderTopStyle === "solid" ? "none" : "4 3";
      const pen = { stroke: plainColour(style.borderTopColor), "stroke-width": style.borderTopWidth };
      this.traceRule(parent, box, y, { ...pen, "stroke-dasharray": dashes });
    }
    if (style.overflow !== "visible") {
      clip = overlapOf(clip, node.getBoundingClientRect());
      const id = `clip${this.clips++}`;
      this.add(this.add(parent, "clipPath", { id }), "rect", box);
      parent = this.add(parent, "g", { "clip-path": `url(#${id})` });
    }
    for (const child of node.childNodes) {
      if (child instanceof Text) this.traceText(child, style, parent, clip);
      else if (child instanceof Element) this.trace(child, parent, clip);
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
    const pen = hasBorder && { stroke: plainColour(style.borderRightColor), "stroke-width": style.borderRightWidth };
    this.add(parent, "rect", { ...box, rx, fill: plainColour(style.backgroundColor), ...pen });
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
    // A chart's lines must grow with the file, as its type does.
    for (const line of copy.querySelectorAll(".js-line, .errorbar path")) line.style.vectorEffect = "none";
    for (const [name, value] of Object.entries(box)) copy.setAttribute(name, value);
    parent.append(copy);
  }

  // A line at a time, held to its width on screen whichever font the reader has.
  traceText(text, style, parent, clip) {
    // Text that runs upward is measured and written as if the page were turned.
    const isUpward = style.writingMode !== "horizontal-tb";
    const turned = (box) => (isUpward ? new DOMRect(-box.bottom, box.left, box.height, box.width) : box);
    for (const { left, right, top, bottom, words } of linesOf(text, turned, turned(clip), parseFloat(style.fontSize))) {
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
        ...(isUpward && { transform: "rotate(-90)" }),
      };
      this.add(parent, "text", { ...place, ...font }).textContent = words;
    }
  }
}

// Saves the figure of the sheet or of a section, without the question, the answer and the controls.
// The figure takes a frame of its own for a moment, which picture.css sets.
export async function saveFigure(part, name, format) {
  const figure = part.querySelector(":scope > .body > *") ?? part.lastElementChild;
  if (figure.classList.contains("saved-figure")) return; // The same picture is being saved already.
  const title = part.closest(".gatviz").querySelector(".question p").textContent.trim();
  figure.classList.add("saved-figure");
  await new Promise((resolve) => setTimeout(resolve, REDRAWING_MS));
  const snapshot = new Snapshot(figure, title);
  figure.classList.remove("saved-figure");
  await save(snapshot, name, format);
}

export function saveSnapshot(root, name, format) {
  return save(new Snapshot(root, name), name, format);
}

async function save({ svg, width, height }, name, format) {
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
