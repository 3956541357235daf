// @ts-nocheck
// Long work in slices, so that the page never freezes.

const SLICE_MS = 8;
const QUIET_START_MS = 40; // the click that asked for it is painted first

// Runs a generator to its end, and hands what it returned to `onDone`.
export class BackgroundTask {
  constructor(steps, onDone, onSlice) {
    Object.assign(this, { steps, onDone, onSlice });
    // A timer would be held to 4 ms, and to a second in a hidden tab.
    this.channel = new MessageChannel();
    this.channel.port1.onmessage = () => this.slice();
    this.timer = setTimeout(() => this.slice(), QUIET_START_MS);
  }

  slice() {
    const until = performance.now() + SLICE_MS;
    let step;
    do step = this.steps.next();
    while (!step.done && performance.now() < until);
    if (!step.done) {
      this.onSlice?.();
      return this.channel.port2.postMessage(null);
    }
    this.cancel();
    this.onDone(step.value);
  }

  cancel() {
    clearTimeout(this.timer);
    this.channel.port1.onmessage = null;
    this.channel.port1.close();
  }
}
