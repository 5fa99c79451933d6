// A Space's frame is as tall as its page, so the reader sees only a part of what is fixed in it.
(() => {
  if (self === top) return;
  const pane = Object.assign(document.createElement("div"), { className: "jb-pane" });
  let onMeasured;
  const observer = new IntersectionObserver(([{ intersectionRect: seen }]) => {
    observer.disconnect();
    onMeasured();
    if (!seen.height) return;
    const { style } = document.documentElement;
    style.setProperty("--jb-above", `${seen.top}px`);
    style.setProperty("--jb-below", `${innerHeight - seen.bottom}px`);
  });

  // A dialog or a toast follows something that the reader did, and the server's reply to it.
  function measure() {
    if (!pane.isConnected) document.body.append(pane);
    // The reply can be the quicker. A frame that is out of sight is never measured.
    jinbang.measured = new Promise((resolve) => setTimeout((onMeasured = resolve), 1000));
    observer.observe(pane);
  }
  for (const deed of ["click", "submit", "change"]) document.addEventListener(deed, measure, true);
})();
