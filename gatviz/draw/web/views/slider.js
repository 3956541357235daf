// A slider, which can also play. Dragging and playing only preview. The address changes once, when they stop.

/** @import { Stage } from "../stage/stage.js" */
/** @import { Props } from "../stage/types.js" */
/** @import { Options } from "./controls.js" */

import { useLayoutEffect, useMemo } from "preact/hooks";
import { prefersStillness } from "../dom.js";
import { changeOf } from "../stage/address.js";
import { frame, html, useStage } from "../stage/hooks.js";
import { chosenOption } from "./controls.js";

class Playback {
  /** @type {string[]} */
  stops = [];
  isGrowing = false;
  /** @type {number | undefined} the animation frame that is asked for */
  playing;
  /** @type {string | undefined} where a hand last left the slider */
  leftAt;

  /**
   * @param {Stage} stage
   * @param {string} parameter
   */
  constructor(stage, parameter) {
    this.stage = stage;
    this.parameter = parameter;
  }

  /** @param {number} position a place among the stops, or between two */
  preview(position) {
    this.stage.preview = { name: this.parameter, value: this.stops[Math.round(position)], position };
    this.stage.follow();
  }

  /** Writes the previewed stop into the address. */
  commit() {
    const { preview } = this.stage;
    this.halt();
    if (preview?.name !== this.parameter) return;
    this.leftAt = preview.value;
    this.stage.go(changeOf({ [this.parameter]: preview.value }));
  }

  /** Stops playing, and forgets the preview. */
  halt() {
    cancelAnimationFrame(this.playing ?? 0);
    this.playing = undefined;
    if (this.stage.preview?.name === this.parameter) this.stage.preview = undefined;
  }

  /**
   * Plays from a place to the end. While more stops are coming, it waits at the last one.
   * @param {number} position
   * @param {number} secondsAStop
   */
  play(position, secondsAStop) {
    let since = performance.now();
    const tick = () => {
      const [last, now] = [this.stops.length - 1, performance.now()];
      [position, since] = [Math.min(position + (now - since) / 1000 / secondsAStop, last), now];
      this.playing = requestAnimationFrame(tick);
      this.preview(position);
      if (position === last && !this.isGrowing) this.commit();
    };
    this.playing = requestAnimationFrame(tick);
  }
}

/** @param {Props<Options & {seconds_a_stop: number, has_steps: boolean, is_growing: boolean, plays: string}>} props */
export function Slider({ block }) {
  const stage = useStage();
  const { label, parameter, options, help, seconds_a_stop } = block;
  const playback = useMemo(() => new Playback(stage, parameter), [label, parameter, seconds_a_stop]);
  playback.stops = options.map(([value]) => value);
  playback.isGrowing = block.is_growing;
  useLayoutEffect(() => {
    const halt = () => playback.halt();
    stage.root.addEventListener("step", halt);
    return () => {
      stage.root.removeEventListener("step", halt);
      halt();
    };
  }, [playback]);
  useLayoutEffect(() => {
    if (!block.plays || prefersStillness()) return;
    playback.halt();
    playback.play(0, seconds_a_stop);
  }, [block.plays]);

  const place = playback.stops.indexOf(chosenOption(stage, block));
  const otherEnd = changeOf({ [parameter]: playback.stops.at(place ? 0 : -1) });
  /** @param {{currentTarget: HTMLInputElement}} event */
  const drag = ({ currentTarget }) => {
    playback.halt();
    playback.preview(currentTarget.valueAsNumber);
  };
  // A drag that ends where it began sends no change event, so the end of the drag commits too.
  const release = () => setTimeout(() => playback.commit());
  // It plays on from where a hand left it. From the end, or from where a link has put it, it starts again.
  const resumes = playback.stops[place] === playback.leftAt && place < options.length - 1;
  const toggle = () => (playback.playing ? playback.commit() : playback.play(resumes ? place : 0, seconds_a_stop));
  /** @type {(by: number, sign: string, title: string) => unknown} */
  const step = (by, sign, title) => {
    const onClick = () => {
      playback.preview(place + by);
      playback.commit();
    };
    return html`<button class="step" aria-label=${title} disabled=${!options[place + by]} onClick=${onClick}>${sign}</button>`;
  };
  return html`
    <div ...${frame(block, { timeline: seconds_a_stop })} title=${help} hidden=${stage.offered(otherEnd) === null}>
      <span class="label">${label}</span>
      ${seconds_a_stop > 0 && html`<button class="primary" onClick=${toggle}>${playback.playing ? "Pause" : "Play"}</button>`}
      ${block.has_steps && [step(-1, "‹", "Step back"), step(1, "›", "Step forward")]}
      <input type="range" min="0" max=${options.length - 1} value=${place} aria-label=${label}
        aria-valuetext=${options[place][1]} onInput=${drag} onChange=${() => playback.commit()} onPointerUp=${release} />
      <b class="readout">${options[place][1]}</b>
    </div>`;
}
