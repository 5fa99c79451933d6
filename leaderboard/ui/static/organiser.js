// A link low in one of the organiser's sections opens the next one at its top.
document.addEventListener("click", ({ target }) => {
  if (target.closest?.(".jb-section a[data-go]")) jinbang.effects.scrollUp();
});

// Settings that are typed but not saved stay while other sections are shown (see panel.js).
(() => {
  const unsaved = () => [document, ...jinbang.retained.values()].flatMap((root) => [...root.querySelectorAll("form[data-draft]")]).filter(jinbang.isEdited);

  function mark() {
    const drafts = unsaved().map((form) => form.dataset.draft);
    for (const sign of document.querySelectorAll("[data-if-draft]")) sign.hidden = !drafts.includes(sign.dataset.ifDraft);
  }

  for (const type of ["input", "jinbang:drawn"]) document.addEventListener(type, mark);
  document.addEventListener("reset", () => setTimeout(mark));
  addEventListener("beforeunload", (event) => unsaved().length && event.preventDefault());
})();
