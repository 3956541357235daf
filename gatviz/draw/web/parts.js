// Unpacking large payloads, and what every canvas needs.

const shelf = { cameras: new Map(), bell: new EventTarget() };
const ARRAYS = { f4: Float32Array, i4: Int32Array, i2: Int16Array, u1: Uint8Array };

function unpack(text) {
  return JSON.parse(text, (_, value) => {
    if (!value?.packed) return value;
    const raw = atob(value.bytes);
    const bytes = new Uint8Array(raw.length);
    const size = ARRAYS[value.packed].BYTES_PER_ELEMENT;
    for (let plane = 0, i = 0; plane < size; plane++) {
      for (let at = plane; at < raw.length; at += size) bytes[at] = raw.charCodeAt(i++);
    }
    if (value.frame) for (let at = value.frame; at < bytes.length; at++) bytes[at] += bytes[at - value.frame];
    return new ARRAYS[value.packed](bytes.buffer);
  });
}

function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// A context in CSS pixels, cleared, and as sharp as the screen.
function freshContext(canvas) {
  const ratio = Math.min(window.devicePixelRatio, 2);
  const [width, height] = [canvas.offsetWidth, canvas.offsetHeight];
  const pixels = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
  const context = canvas.getContext("2d");
  // Setting its size clears it too, where there is no reset(), as before Safari 17.2.
  if (!context.reset || canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
  else context.reset();
  context.scale(ratio, ratio);
  return Object.assign(context, { width, height });
}

function readTheme(node) {
  const style = getComputedStyle(node);
  const [text, ground, attention] = ["text", "ground", "attention"].map((name) => style.getPropertyValue(`--${name}`));
  const font = style.fontFamily;
  const size = parseFloat(style.fontSize) * (node.closest(".presenting") ? 1 : 0.88);
  return { size, text, ground, attention, font, grey: "#8b909a", added: "#e11d48", negative: "#0d9488" };
}
