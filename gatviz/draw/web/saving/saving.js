// @ts-nocheck
// Lets snapshot.js save a canvas as shapes.

// As much of a canvas context as the painter uses, recorded as SVG.
export class SvgContext {
  constructor(width, height) {
    this.svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    this.set(this.svg, { width, height, viewBox: `0 0 ${width} ${height}` });
    this.ruler = document.createElement("canvas").getContext("2d");
    Object.assign(this, { globalAlpha: 1, lineWidth: 1, dash: [], path: "" });
  }

  set(node, attributes) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  }

  add(tag, attributes) {
    const node = this.svg.appendChild(document.createElementNS(this.svg.namespaceURI, tag));
    return this.set(node, this.globalAlpha < 1 ? { ...attributes, opacity: this.globalAlpha.toFixed(2) } : attributes);
  }

  beginPath() { this.path = ""; }
  moveTo(x, y) { this.path += `M${x.toFixed(1)} ${y.toFixed(1)}`; }
  lineTo(x, y) { this.path += `${this.path ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`; }
  setLineDash(dash) { this.dash = dash; }
  fill() { this.add("path", { d: this.path, fill: this.fillStyle }); }
  fillRect(x, y, width, height) { this.add("rect", { x, y, width, height, fill: this.fillStyle }); }
  measureText(text) { return Object.assign(this.ruler, { font: this.font }).measureText(text); }
  fillText(text, x, y) { this.text(text, { x, y, fill: this.fillStyle }); }
  strokeText(text, x, y) { this.text(text, { x, y, ...this.pen(), "stroke-linejoin": "round" }); }
  stroke() { this.add("path", { d: this.path, ...this.pen(), "stroke-dasharray": this.dash.join(" ") || "none" }); }
  pen() { return { fill: "none", stroke: this.strokeStyle, "stroke-width": this.lineWidth.toFixed(2) }; }

  // Only ever a whole circle.
  arc(x, y, radius) {
    const r = radius.toFixed(1);
    this.moveTo(x - radius, y);
    this.path += `a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  }

  text(text, attributes) {
    const [, weight, size] = this.font.match(/^(\d+) ([\d.]+)px/);
    const font = { "font-family": "sans-serif", "font-weight": weight, "font-size": size };
    const anchor = { "text-anchor": this.textAlign === "center" ? "middle" : "start", dy: "0.35em" };
    this.add("text", { ...attributes, ...font, ...anchor }).textContent = text;
  }
}
