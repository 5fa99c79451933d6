// The playground's form is drawn again as it is typed in, so that its prompts follow.
(() => {
  let typing;
  function redraw() {
    clearTimeout(typing);
    typing = setTimeout(() => jinbang.tab() === "playground" && jinbang.effects.go({}), 300);
  }

  function onInput({ target, isComposing }) {
    if (target.matches?.(".jb-play [name]:not([type=number])") && !isComposing) redraw();
  }
  document.addEventListener("input", onInput);
  document.addEventListener("compositionend", onInput);

  document.addEventListener("click", ({ target }) => {
    const box = document.getElementById(target.dataset?.restore);
    if (!box) return;
    box.value = box.defaultValue;
    redraw();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    const form = event.target.closest?.(".jb-play");
    if (!form) return;
    event.preventDefault();
    form.requestSubmit();
  });
})();
