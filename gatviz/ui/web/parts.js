// Large payloads arrive once, through their own component, and wait here for whoever draws them.

const shelf = (window.gatvizShelf ??= { parts: new Map(), cameras: new Map(), bell: new EventTarget() });
const SHELF_SIZE = 24;
const ARRAYS = { f4: Float32Array, i4: Int32Array, u1: Uint8Array };

function unpack(text) {
  return JSON.parse(text, (_, value) => {
    if (!value?.packed) return value;
    const raw = atob(value.bytes);
    const bytes = new Uint8Array(raw.length);
    for (let i = 0; i < raw.length; i++) bytes[i] = raw.charCodeAt(i);
    return new ARRAYS[value.packed](bytes.buffer);
  });
}

// A delivery is 16 bytes of digest, then the JSON.
function shelve(bytes) {
  const decoder = new TextDecoder();
  const digest = decoder.decode(bytes.subarray(0, 16));
  const part = shelf.parts.get(digest) ?? unpack(decoder.decode(bytes.subarray(16)));
  shelf.parts.delete(digest);
  shelf.parts.set(digest, part);
  if (shelf.parts.size > SHELF_SIZE) shelf.parts.delete(shelf.parts.keys().next().value);
  shelf.bell.dispatchEvent(new Event("part"));
}

// The parts that the references name, or null while one is still on its way.
function collect(references, held = []) {
  const parts = references.map(({ digest, text }) => {
    const part = held.find((old) => old.digest === digest) ?? (text ? unpack(text) : shelf.parts.get(digest));
    return part && Object.assign(part, { digest });
  });
  return parts.every(Boolean) ? parts : null;
}

function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// A context in CSS pixels, cleared, and as sharp as the screen.
function freshContext(canvas) {
  const ratio = Math.min(window.devicePixelRatio, 2);
  const [width, height] = [canvas.offsetWidth, canvas.offsetHeight];
  const pixels = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
  const context = canvas.getContext("2d");
  context.reset();
  context.scale(ratio, ratio);
  return Object.assign(context, { width, height });
}

function readTheme(node) {
  const style = getComputedStyle(node);
  const [text, ground, attention, font] = ["text-color", "background-color", "primary-color", "font"].map(
    (name) => style.getPropertyValue(`--st-${name}`),
  );
  const size = 0.88 * parseFloat(getComputedStyle(document.documentElement).fontSize);
  return { size, text, ground, attention, font, grey: "#8b909a", added: "#e11d48", negative: "#0d9488" };
}

// The default export of a component whose view is a class with update(component) and draw().
function mounted(View) {
  return (component) => {
    const root = component.parentElement.querySelector(".root");
    if (!root.view) {
      const lifetime = new AbortController();
      const view = (root.view = new View(root, lifetime.signal));
      const sizes = new ResizeObserver(() => view.draw());
      sizes.observe(root);
      shelf.bell.addEventListener("part", () => view.update(root.component), { signal: lifetime.signal });
      root.unmount = () => {
        lifetime.abort();
        sizes.disconnect();
        root.view = null;
      };
    }
    root.view.update((root.component = component));
    return root.unmount;
  };
}
