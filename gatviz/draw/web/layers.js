// Real layers, one at a time: for each network its singular values, and its nodes on two main axes.
/* global element, VIEWS, View, DiffusionPlayerView, freshContext, writeClasses, fixed */

const CLOUD_REACH = 1.25; // typical rows' lengths from the centre to the frame, in every layer

VIEWS.DiffusionPlayer = DiffusionPlayerView;

VIEWS.LayersPlayer = class extends View {
  start() {
    this.lanes = element("div", this.root, { className: "lanes" });
    this.legend = element("p", this.root, { className: "legend" });
  }

  follow() {
    const lanes = this.block.lanes.map((name) => this.stage.part(name));
    if (this.changed(this.block.lanes)) {
      this.lanes.replaceChildren();
      this.views = lanes.map((lane) => this.build(lane));
      writeClasses(this.legend, lanes[0]);
    }
    const depths = Array.from(lanes[0].ranks, (_, n) => String(n + 1));
    this.layer = Math.round(this.stage.position("depth", depths, this.block.depth));
    this.draw();
  }

  build(lane) {
    const box = element("section", this.lanes);
    const heading = element("p", box, { className: "heading" });
    element("b", heading, { textContent: lane.title });
    const caption = element("span", heading, { className: "caption" });
    const pictures = element("div", box, { className: "pictures" });
    const [spectrum, cloud] = ["Strength of each direction", "The two strongest"].map((text) => {
      const figure = element("figure", pictures);
      const frame = element("div", figure, { className: "frame", role: "img", ariaLabel: `${text} under ${lane.title}` });
      element("figcaption", figure, { className: "faint", textContent: text });
      return frame;
    });
    return { lane, caption, spectrum, cloud: element("canvas", cloud) };
  }

  draw() {
    if (!this.views || !this.root.offsetWidth) return;
    for (const { lane, caption, spectrum, cloud } of this.views) {
      const { ranks, singular, width, xy, labels, palette } = lane;
      caption.replaceChildren("effective rank ");
      element("b", caption, { className: "rank", textContent: fixed(ranks[this.layer], 1) });
      caption.append(` of ${width}`);
      const values = singular.subarray(this.layer * width, (this.layer + 1) * width);
      const bars = Array.from(values, (value, n) => `M${n} 100h0.8v${-100 * (value / (values[0] || 1))}h-0.8z`);
      spectrum.innerHTML = `<svg viewBox="0 0 ${width} 100" preserveAspectRatio="none"><path d="${bars.join("")}"/></svg>`;

      const context = freshContext(cloud);
      const scale = Math.min(context.width, context.height) / 2 / CLOUD_REACH / 1000; // xy is in thousandths
      const size = labels.length > 500 ? 2.2 : 6;
      labels.forEach((label, n) => {
        const at = 2 * (this.layer * labels.length + n);
        context.fillStyle = palette.at(label);
        context.fillRect(context.width / 2 + xy[at] * scale - size / 2, context.height / 2 - xy[at + 1] * scale - size / 2, size, size);
      });
    }
    this.root.dataset.drawn = this.layer + 1;
  }
};
