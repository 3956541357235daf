// Notes the time of every frame in window.stamps, until that is replaced.
() => {
  const stamps = (window.stamps = []);
  const tick = (now) => {
    stamps.push(now);
    if (stamps === window.stamps) requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
}
