// A link to a heading. Left to the browser, it would follow Gradio's <base> and leave the contest.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.(".jb-markdown a[href^='#']");
  if (!link) return;
  event.preventDefault();
  document.getElementById(link.getAttribute("href").slice(1))?.scrollIntoView();
});

// The page's editor. typed.js keeps its draft; this keeps the version which that draft began from,
// by which the server tells that someone else has changed the page since.
(() => {
  const editor = () => document.getElementById("jb-page-form");
  const boxesOf = (form) => [...form.querySelectorAll("textarea")];
  const forget = ({ name }) => jinbang.typed.put(name, undefined);

  function noteBase(form) {
    const base = form.querySelector("input[type=hidden]");
    const hasDraft = boxesOf(form).some(({ name }) => jinbang.typed.has(name));
    if (hasDraft === jinbang.typed.has(base.name)) return;
    jinbang.typed.put(base.name, hasDraft ? JSON.parse(form.dataset.args).version : undefined);
    if (!hasDraft) forget(form.elements.reason);
    jinbang.typed.fill(form);
  }

  document.addEventListener("input", ({ target }) => target.form && target.form === editor() && noteBase(target.form));

  // A draft is over once the server holds it, whether or not its reply was heard.
  document.addEventListener("jinbang:drawn", ({ target }) => {
    const form = editor();
    if (!target.contains(form)) return;
    // Every phase and track has the same editor, so a copy left in another is out of date.
    const isSame = (section) => section.querySelector("#jb-page-form")?.dataset.draft === form.dataset.draft;
    for (const [key, section] of jinbang.retained) if (isSame(section)) jinbang.retained.delete(key);
    jinbang.typed.fill(form);
    const isSaved = (box) => box.value.trim() === box.defaultValue.trim();
    const version = JSON.parse(form.dataset.args).version;
    if (form.querySelector("input[type=hidden]").value !== version) boxesOf(form).filter(isSaved).forEach(forget);
    noteBase(form);
    jinbang.typed.fill(form);
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.matches?.("#jb-page-form .jb-discard")) return;
    [...boxesOf(target.form), target.form.elements.reason].forEach(forget);
    noteBase(target.form);
    jinbang.typed.fill(target.form);
  });
})();
