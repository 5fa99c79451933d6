// Toasts, the dialog, downloads and copying.
(() => {
  function layer(tag, className) {
    let element = document.querySelector(`.${className}`);
    if (!element) {
      element = Object.assign(document.createElement(tag), { className });
      document.querySelector("#jb-header").after(element);
    }
    return element;
  }

  function toast({ text, tone }) {
    const note = Object.assign(document.createElement("div"), {
      className: `jb-toast jb-${tone}`,
      textContent: text,
      role: tone === "bad" ? "alert" : "status",
      onclick: () => note.remove(),
    });
    // An open dialog covers everything else.
    const inDialog = tone === "bad" && document.querySelector(".jb-dialog[open] .jb-drawn");
    if (inDialog) inDialog.querySelector(".jb-toast")?.remove();
    (inDialog || layer("div", "jb-toasts")).append(note);
    setTimeout(() => note.remove(), tone === "bad" ? 12000 : 4000);
  }

  function dialog({ html, close }) {
    const box = layer("dialog", "jb-dialog");
    if (!html) return box.close();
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
    if (!box.open) box.showModal();
  }

  function download({ name, content }) {
    const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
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
    element.addEventListener("jinbang:drawn", scroll, { once: true });
  }

  const crash = () => console.error("A handler failed; the server's log says why.");

  jinbang.effects = { ...jinbang.effects, toast, dialog, download, reveal, crash };
})();
