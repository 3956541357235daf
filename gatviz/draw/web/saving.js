// Saving a picture { name, width, height, legend, theme, draw(context) } as PNG or SVG.

const LEGEND_ROW = 22;

// As much of a canvas context as the painter uses, recorded as SVG.
class SvgContext {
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

function placeLegend({ legend, width, theme }) {
  const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: `${theme.size}px sans-serif` });
  let [next, row] = [8, 0];
  return legend.map((item) => {
    const length = ruler.measureText(item.label).width + 32;
    if (next + length > width && next > 8) [next, row] = [8, row + 1];
    next += length;
    return { ...item, x: next - length, y: (row + 0.7) * LEGEND_ROW };
  });
}

function drawLegend(context, items, top, theme) {
  Object.assign(context, { font: `400 ${theme.size}px ${theme.font}`, textAlign: "start", textBaseline: "middle", globalAlpha: 1 });
  for (const { label, colour, mark, x, y } of items) {
    const [sign, ink] = { square: ["■", theme.grey], edge: ["▬", theme.attention], negative: ["▬", theme.negative], thin: ["─", theme.grey], across: ["─", theme.attention], dropped: ["┅", theme.grey], added: ["✕", theme.added] }[mark] ?? ["●"];
    context.fillStyle = colour ?? ink;
    context.fillText(sign, x, top + y);
    context.fillStyle = theme.text;
    context.fillText(label, x + 18, top + y);
  }
}

function savePicture(picture, format) {
  const { name, width, height, theme, draw } = picture;
  const legend = placeLegend(picture);
  const whole = height + (legend.at(-1)?.y ?? 0) + LEGEND_ROW;
  const canvas = Object.assign(document.createElement("canvas"), { width: 3 * width, height: 3 * whole });
  const context = format === "svg" ? new SvgContext(width, whole) : canvas.getContext("2d");
  context.scale?.(3, 3);
  const ground = (top) => Object.assign(context, { fillStyle: theme.ground, globalAlpha: 1 }).fillRect(0, top, width, whole - top);
  ground(0);
  draw(context);
  ground(height);
  drawLegend(context, legend, height, theme);

  const offer = (blob) => download(blob, `${name}.${format}`);
  if (format === "svg") offer(new Blob([new XMLSerializer().serializeToString(context.svg)], { type: "image/svg+xml" }));
  else canvas.toBlob(offer);
}
