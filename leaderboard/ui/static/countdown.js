// Counts down from what the server said was left, so the reader's own clock does not matter.
(() => {
  const ends = new WeakMap();
  const two = (number) => String(Math.floor(number)).padStart(2, "0");

  function show(clock) {
    const left = Math.max(0, Math.ceil((ends.get(clock) - Date.now()) / 1000));
    const days = Math.floor(left / 86400);
    const time = `${two((left % 86400) / 3600)}:${two((left % 3600) / 60)}:${two(left % 60)}`;
    const text = (days ? clock.dataset.days.replace("#", days) : "") + time;
    if (clock.textContent !== text) clock.textContent = text;
    // Every open tab reaches zero at once, just as the last uploads arrive.
    if (left === 0 && ends.delete(clock)) setTimeout(() => jinbang.redraw(), 10000 * Math.random());
  }

  document.addEventListener("jinbang:drawn", ({ target }) => {
    const clock = target.querySelector("[data-left]");
    if (!clock) return;
    ends.set(clock, Date.now() + Math.max(1, clock.dataset.left) * 1000);
    show(clock);
  });

  setInterval(() => {
    const clock = document.querySelector("[data-left]");
    if (ends.has(clock)) show(clock);
  }, 250);
})();
