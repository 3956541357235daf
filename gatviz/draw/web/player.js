// Diffusion, frame by frame: for each model the map and the embedding, coloured by the features.

class DiffusionPlayerView extends View {
  start() {
    this.lanes = element("div", this.root, { className: "lanes" });
    this.legend = element("p", this.root, { className: "legend" });
  }

  follow() {
    const film = this.stage.part(this.block.film);
    if (this.changed(this.block.film, this.block.lanes)) {
      this.film = film;
      this.lanes.replaceChildren();
      this.views = this.block.lanes.map((name) => this.build(this.stage.part(name)));
      writeClasses(this.legend, film);
    }
    this.theme = readTheme(this.root);
    this.frame = this.stage.position("step", film.steps, this.block.step);
    this.draw();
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

  draw() {
    const { film } = this;
    if (!film || !this.root.offsetWidth) return;
    const nearest = Math.round(this.frame);
    for (const { lane, caption, map, embedding, strips } of this.views) {
      caption.textContent = lane.captions[nearest];
      const rgb = this.between(lane.rgb);
      this.scatter(freshContext(map), film.xy, rgb, 4);
      this.drawStrips(freshContext(strips), this.between(lane.heat));
      const context = freshContext(embedding);
      this.drawCorners(context);
      this.scatter(context, this.between(lane.embedding).map((x) => x / 127.5 - 1), rgb, 18);
    }
    this.root.dataset.drawn = film.steps[nearest];
  }

  // The values at the current frame, blended between its two neighbours while playing.
  between(frames) {
    const size = frames.length / this.film.steps.length;
    const [from, to, share] = [Math.floor(this.frame) * size, Math.ceil(this.frame) * size, this.frame % 1];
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

  drawCorners(context) {
    const { corners, classes, palette } = this.film;
    const reach = Math.min(context.width, context.height) / 2 - 18;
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
      context.arc(...at(c, 11), 6, 0, 2 * Math.PI);
      context.fill();
    });
  }
}
