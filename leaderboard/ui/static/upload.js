// A file is checked as soon as it is chosen, and again when the model decides whether it may count.
(() => {
  function check({ type, target }) {
    if (!target.matches?.("#submit-file, #submit-form [data-rechecks]")) return;
    const isChosen = target.form.elements.file.files.length > 0;
    if (target.type === "file" && type === "change") {
      jinbang.stopCheck(target.form);
      jinbang.apply({ drawn: { "submit-outcome": "" } });
    }
    if (isChosen) jinbang.send(target.form, document.getElementById("submit-check"));
  }
  document.addEventListener("change", check);
  // Choosing the same file again, after mending it, is reported as this.
  document.addEventListener("cancel", check);
})();
