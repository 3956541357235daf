// Long work in slices, so that the page never freezes.
/* exported Chore */

const SLICE_MS = 8;
const QUIET_START_MS = 40; // the click that asked for it is painted first

// Runs a generator to its end. `value` is then what it returned.
class Chore {
  constructor(steps, onDone, onSlice) {
    Object.assign(this, { steps, onDone, onSlice, isDone: false });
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
    Object.assign(this, { isDone: true, value: step.value });
    this.onDone();
  }

  cancel() {
    clearTimeout(this.timer);
    this.channel.port1.onmessage = null;
    this.channel.port1.close();
  }
}
