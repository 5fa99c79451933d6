// Counts down by the server's clock, so the reader's own does not matter.
(() => {
  // The server's clock less the reader's, and the last moment that was counted down to.
  let ahead = 0;
  let reached;
  const two = (number) => String(Math.floor(number)).padStart(2, "0");

  function show() {
    const clock = document.querySelector("[data-ends]");
    if (!clock) return;
    const { ends } = clock.dataset;
    const left = Math.max(0, Math.ceil(ends - (Date.now() + ahead) / 1000));
    const days = Math.floor(left / 86400);
    const time = `${two((left % 86400) / 3600)}:${two((left % 3600) / 60)}:${two(left % 60)}`;
    const text = (days ? clock.dataset.days.replace("#", days) : "") + time;
    if (clock.textContent !== text) clock.textContent = text;
    if (left > 0 || reached === ends) return;
    reached = ends;
    jinbang.redrawHeaderSoon();
  }

  jinbang.setClock = (serverTime) => (ahead = serverTime ? serverTime - Date.now() : ahead);
  document.addEventListener("jinbang:drawn", show);
  setInterval(show, 250);
})();
