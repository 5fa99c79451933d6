// The dialog, downloads and copying.
(() => {
  const layer = (jinbang.layer = (tag, className) => {
    let element = document.querySelector(`.${className}`);
    if (!element) {
      element = Object.assign(document.createElement(tag), { className });
      document.querySelector("#jb-header").after(element);
    }
    return element;
  });

  // The body of the one that is open.
  jinbang.dialog = () => document.querySelector(".jb-dialog[open] .jb-drawn");

  function dialog({ html, close }, call) {
    const box = layer("dialog", "jb-dialog");
    // A late reply leaves alone one that the reader has opened since.
    if (!html) return call.dialog === jinbang.dialog() && box.close();
    const body = Object.assign(document.createElement("div"), { className: "jb-drawn" });
    const button = Object.assign(document.createElement("button"), {
      className: "jb-quiet jb-close",
      textContent: "×",
      ariaLabel: close,
      onclick: () => box.close(),
    });
    box.replaceChildren(body, button);
    box.onclose = () => box.open || box.replaceChildren();
    jinbang.draw(body, html);
    if (box.open) return;
    box.showModal();
    // The browser scrolls to the first link, however far down a long text that is.
    if (box.scrollTop && !document.activeElement.matches("input, select, textarea")) {
      button.focus();
      box.scrollTop = 0;
    }
  }

  function download({ name, content }) {
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  // The clipboard API is missing on plain HTTP and in most frames; copying a selection is not.
  document.addEventListener("click", ({ target }) => {
    target.closest?.("[data-close]")?.closest("dialog").close();
    const button = target.closest?.("[data-copy]");
    if (!button) return;
    getSelection().selectAllChildren(button.previousElementSibling);
    if (document.execCommand("copy")) button.textContent = button.dataset.copy;
  });

  function reveal({ id }) {
    const element = document.getElementById(id);
    const scroll = () => element.getBoundingClientRect().top > innerHeight / 2 && element.scrollIntoView();
    element?.addEventListener("jinbang:drawn", scroll, { once: true });
  }

  const crash = () => console.error("A handler failed; the server's log says why.");

  jinbang.effects = { ...jinbang.effects, dialog, download, reveal, crash };
})();
