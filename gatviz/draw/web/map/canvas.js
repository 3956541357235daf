// @ts-nocheck
// What every canvas needs.

// A context in CSS pixels, cleared, and as sharp as the screen.
export function freshContext(canvas) {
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

export function readTheme(node) {
  const style = getComputedStyle(node);
  const [text, ground, attention] = ["text", "ground", "attention"].map((name) => style.getPropertyValue(`--${name}`));
  const font = style.fontFamily;
  const size = parseFloat(style.fontSize) * (node.closest(".presenting") ? 1 : 0.88);
  return { size, text, ground, attention, font, grey: "#8b909a", added: "#e11d48", negative: "#0d9488" };
}
