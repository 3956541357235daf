// @ts-nocheck
// SVG elements, and the geometry of arrows and loops between discs.

const LOOP_ANGLE = 0.3; // radians, by which a self-loop's legs lean in
const WIDEST_LOOP = 0.55; // of its disc's radius; a wider stroke would fill the loop's hole

export function drawing(tag, parent, attributes = {}) {
  return setAll(parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag)), attributes);
}

export function setAll(node, attributes) {
  for (const [name, value] of Object.entries(attributes))
    node.setAttribute(name, typeof value === "number" ? value.toFixed(1) : value);
  return node;
}

// A line and its head, from the rim of one disc to the rim of another.
export function layArrow({ line, head }, [x, y], fromRadius, [toX, toY], toRadius, width) {
  const length = Math.hypot(toX - x, toY - y) || 1;
  const [alongX, alongY] = [(toX - x) / length, (toY - y) / length];
  const back = (distance) => [toX - alongX * distance, toY - alongY * distance];
  const size = Math.min(6 + 1.1 * width, length / 3);
  const [tip, neck, half] = [back(toRadius + 2), back(toRadius + 2 + size), 3 + 0.75 * width];
  setAll(line, {
    x1: x + alongX * fromRadius,
    y1: y + alongY * fromRadius,
    x2: neck[0] + alongX,
    y2: neck[1] + alongY,
    "stroke-width": width,
  });
  const corners = [
    tip,
    [neck[0] - alongY * half, neck[1] + alongX * half],
    [neck[0] + alongY * half, neck[1] - alongX * half],
  ];
  head.setAttribute("points", corners.map((corner) => corner.map((each) => each.toFixed(1))).join(" "));
}

// A loop on top of a disc. Returns how far it rises above the disc's middle.
export function layLoop(parts, { x, y, radius }, fullWidth) {
  const width = Math.min(fullWidth, WIDEST_LOOP * radius);
  const [cos, sin] = [Math.cos(LOOP_ANGLE), Math.sin(LOOP_ANGLE)];
  const [ring, head] = [0.5 * radius + 0.9 * width, 6 + 1.1 * width];
  const end = y - 0.9 * radius - 2 - head * cos; // where the arc ends, and the arrow's head begins
  const [left, right] = [x - ring * cos, x + ring * cos];
  parts.loop.setAttribute(
    "d",
    `M${x - 0.2 * radius} ${y - 0.6 * radius}L${left} ${end}A${ring} ${ring} 0 1 1 ${right} ${end}`,
  );
  setAll(parts.loop, { "stroke-width": width });
  const along = (distance) => [right - distance * sin, end + distance * cos];
  layArrow(parts, along(-3 * head), 0, along(head - 1), -2, width);
  setAll(parts.line, { x1: x, y1: y, x2: x, y2: y });
  return y - end + ring * (1 + sin) + width / 2;
}
