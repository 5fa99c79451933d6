// A link low in one of the organiser's sections opens the next one at its top.
document.addEventListener("click", ({ target }) => {
  if (target.closest?.(".jb-section a[data-go]")) jinbang.effects.scrollUp();
});
