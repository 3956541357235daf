// Diffusion, frame by frame: for each model the map and the embedding, coloured by the features.

const FRAME_MS = 450;

class PlayerView {
  constructor(root, signal) {
    root.replaceChildren();
    this.root = root;
    this.parts = [];
    const controls = element("div", root, { className: "controls" });
    this.button = element("button", controls, { textContent: "Play", onclick: () => this.play(!this.playing) });
    this.slider = element("input", controls, { type: "range", min: 0, step: "any", ariaLabel: "Diffusion steps" });
    this.readout = element("b", controls);
    element("button", controls, { className: "save", textContent: "PNG", title: "Save as PNG", onclick: () => savePicture(this.picture(), "png") });
    this.lanes = element("div", root, { className: "lanes" });
    this.legend = element("p", root, { className: "legend" });
    this.slider.oninput = () => {
      shelf.frame = this.slider.valueAsNumber;
      this.play(false);
    };
    this.slider.onkeydown = (event) => {
      const change = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!change) return;
      event.preventDefault();
      this.seek(Math.round(shelf.frame) + change);
    };
    shelf.frame ??= 0;
    signal.addEventListener("abort", () => this.play(false));
  }

  update({ data }) {
    const parts = collect(data.parts, this.parts);
    if (!parts) return;
    this.theme = readTheme(this.root);
    if (parts[0] !== this.film) {
      [this.parts, this.film] = [parts, parts[0]];
      this.slider.max = this.film.steps.length - 1;
      this.lanes.replaceChildren();
      this.views = this.film.lanes.map((lane) => this.build(lane));
      this.legend.replaceChildren();
      this.film.classes.forEach((name, c) => {
        const item = element("span", this.legend);
        element("i", item, { className: "dot" }).style.background = this.film.palette[c];
        item.append(name);
      });
    }
    this.seek(shelf.frame);
  }

  build(lane) {
    const box = element("section", this.lanes);
    const heading = element("p", box, { className: "heading" });
    element("b", heading, { textContent: lane.title });
    const caption = element("span", heading, { className: "caption" });
    const pictures = element("div", box, { className: "pictures" });
    const [map, embedding] = ["The graph", "The embedding"].map((what) =>
      element("canvas", pictures, { role: "img", ariaLabel: `${what} under ${lane.title}` }),
    );
    const strips = element("canvas", box, { className: "strips", role: "img", ariaLabel: "A few nodes' class probabilities" });
    element("p", box, { className: "faint", textContent: `${lane.about} ${this.film.sample}` });
    return { lane, caption, map, embedding, strips };
  }

  play(on) {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    this.button.textContent = on ? "Pause" : "Play";
    if (!on) return this.film && this.seek(Math.round(shelf.frame));
    const last = this.film.steps.length - 1;
    const began = performance.now() - (shelf.frame < last ? shelf.frame : 0) * FRAME_MS;
    const tick = () => {
      this.seek((performance.now() - began) / FRAME_MS);
      if (shelf.frame < last) this.playing = requestAnimationFrame(tick);
      else this.play(false);
    };
    tick();
  }

  seek(frame) {
    this.slider.value = shelf.frame = Math.min(Math.max(frame, 0), this.film.steps.length - 1);
    this.draw();
  }

  draw() {
    const { film } = this;
    if (!film || !this.root.offsetWidth) return;
    const nearest = Math.round(shelf.frame);
    this.readout.textContent = this.slider.ariaValueText = film.steps[nearest] === "∞" ? "The limit" : `Step ${film.steps[nearest]}`;
    for (const { lane, caption, map, embedding, strips } of this.views) {
      caption.textContent = lane.captions[nearest];
      const rgb = this.between(lane.rgb);
      this.scatter(freshContext(map), film.xy, rgb, 4);
      this.drawStrips(freshContext(strips), this.between(lane.heat));
      const context = freshContext(embedding);
      this.drawCorners(context);
      this.scatter(context, this.between(lane.embedding).map((x) => x / 127.5 - 1), rgb, 30);
    }
    this.root.dataset.drawn = film.steps[nearest];
  }

  // The values at the current frame, blended between its two neighbours while playing.
  between(frames) {
    const size = frames.length / this.film.steps.length;
    const [from, to, share] = [Math.floor(shelf.frame) * size, Math.ceil(shelf.frame) * size, shelf.frame % 1];
    const values = new Float32Array(size);
    for (let i = 0; i < size; i++) values[i] = frames[from + i] + (frames[to + i] - frames[from + i]) * share;
    return values;
  }

  // Dots written straight into the pixels: thousands of fill colours a frame are too slow.
  scatter(context, xy, rgb, margin) {
    const { width, height } = context.canvas;
    const ratio = width / context.width;
    const image = context.getImageData(0, 0, width, height);
    const pixels = new Uint32Array(image.data.buffer);
    const reach = Math.min(width, height) / 2 - margin * ratio;
    const radius = Math.min(Math.max((0.62 * reach) / Math.sqrt(xy.length / 2), 1.6 * ratio), 4 * ratio);
    for (let n = 0; n < xy.length / 2; n++) {
      const [x, y] = [width / 2 + xy[2 * n] * reach, height / 2 - xy[2 * n + 1] * reach];
      const colour = 0xff000000 | (rgb[3 * n + 2] << 16) | (rgb[3 * n + 1] << 8) | rgb[3 * n];
      for (let row = Math.ceil(y - radius); row <= y + radius; row++) {
        const half = Math.sqrt(Math.max(radius ** 2 - (row - y) ** 2, 0));
        pixels.fill(colour, row * width + Math.ceil(x - half), row * width + Math.floor(x + half) + 1);
      }
    }
    context.putImageData(image, 0, 0);
  }

  // A column for each true class. In it a row is a node, and a cell its probability of one class.
  drawStrips(context, heat) {
    const { strips, palette } = this.film;
    const [column, row] = [context.width / strips.length, context.height / 3];
    const cell = (column - 22) / palette.length;
    let at = 0;
    context.strokeStyle = this.theme.grey;
    strips.forEach(({ label, count }, s) => {
      Object.assign(context, { fillStyle: palette[label], globalAlpha: 1 });
      context.beginPath();
      context.arc(s * column + 11, context.height / 2, 5, 0, 2 * Math.PI);
      context.fill();
      context.strokeRect(s * column + 19.5, 0.5, column - 21, count * row - 1);
      for (let n = 0; n < count; n++) {
        palette.forEach((colour, c) => {
          Object.assign(context, { fillStyle: colour, globalAlpha: heat[at++] / 255 });
          context.fillRect(s * column + 20 + c * cell, n * row + 1, cell, row - 2);
        });
      }
    });
  }

  picture() {
    const { film, theme } = this;
    const frame = this.lanes.getBoundingClientRect();
    const draw = (context) => {
      for (const { lane, caption, map, embedding, strips } of this.views) {
        for (const canvas of [map, embedding, strips]) {
          const { left, top, width, height } = canvas.getBoundingClientRect();
          context.drawImage(canvas, left - frame.left, top - frame.top, width, height);
        }
        Object.assign(context, { font: `700 15px ${theme.font}`, fillStyle: theme.text });
        const title = `${lane.title}, ${this.readout.textContent.toLowerCase()}: ${caption.textContent}`;
        context.fillText(title, map.getBoundingClientRect().left - frame.left, 22);
      }
    };
    const legend = film.classes.map((label, c) => ({ label, colour: film.palette[c] }));
    return { name: "diffusion", width: frame.width, height: frame.height, legend, theme, draw };
  }

  drawCorners(context) {
    const { corners, classes, palette } = this.film;
    const reach = Math.min(context.width, context.height) / 2 - 30;
    const at = (c, more) => [
      context.width / 2 + corners[2 * c] * (reach + more),
      context.height / 2 - corners[2 * c + 1] * (reach + more),
    ];
    context.strokeStyle = this.theme.grey;
    context.beginPath();
    classes.forEach((_, c) => context.lineTo(...at(c, 0)));
    context.closePath();
    context.stroke();
    classes.forEach((_, c) => {
      context.fillStyle = palette[c];
      context.beginPath();
      context.arc(...at(c, 14), 7, 0, 2 * Math.PI);
      context.fill();
    });
  }
}

export default mounted(PlayerView);
