// What the page says of an action: beside its form, or else at the top.
(() => {
  function note(className, text, tone) {
    const element = Object.assign(document.createElement("div"), { className: `${className} jb-${tone}`, textContent: text });
    element.role = tone === "bad" ? "alert" : "status";
    element.dataset.local = "";
    return element;
  }

  function toast(text, tone) {
    for (const old of document.querySelectorAll(".jb-toast")) if (old.textContent === text) old.remove();
    const element = note("jb-toast", text, tone);
    element.onclick = () => element.remove();
    // An open dialog covers everything else.
    const dialog = tone !== "good" && jinbang.dialog();
    (dialog || jinbang.layer("div", "jb-toasts")).append(element);
    if (dialog) element.scrollIntoView({ block: "nearest" });
    return element;
  }

  function beside(form, element) {
    (form.querySelector(".jb-save-bar") ?? form).append(element);
    element.scrollIntoView({ block: "nearest" });
    return element;
  }

  const isInSight = (source) =>
    source?.nodeName === "FORM" && source.offsetParent !== null && (jinbang.dialog()?.contains(source) ?? true);

  // It takes the place of what was last said of the same call.
  jinbang.tell = (call, text, tone) => {
    if (call.note?.isConnected && call.note.textContent === text) return;
    jinbang.retract(call);
    if (!isInSight(call.source)) return void (call.note = toast(text, tone));
    call.source.querySelector(".jb-said")?.remove();
    call.note = beside(call.source, note("jb-notice jb-said", text, tone));
  };
  jinbang.retract = (call) => call.note?.remove();

  // A new action outdates what was said of those that have ended, unless their outcome is unknown.
  jinbang.dismiss = (source) => {
    for (const old of document.querySelectorAll(".jb-toast:is(.jb-bad, .jb-good):not([data-doubt])")) old.remove();
    for (const old of source.querySelectorAll(".jb-said")) old.remove();
  };

  jinbang.dismissErrors = () => {
    for (const old of document.querySelectorAll(":is(.jb-said, .jb-toast).jb-bad:not([data-doubt])")) old.remove();
  };

  jinbang.progress = (form, share) => {
    if (form?.nodeName !== "FORM") return;
    const shown = form.querySelector(".jb-sending");
    if (share >= 1) return shown?.remove();
    const text = `${jinbang.word("sending")} ${Math.floor(100 * share)}%`;
    if (shown) shown.textContent = text;
    else beside(form, note("jb-muted jb-sending", text, "plain"));
  };

  jinbang.showTrouble = (text) => {
    document.body.dataset.offline = Boolean(text);
    if (text) jinbang.layer("div", "jb-trouble").textContent = text;
    else document.querySelector(".jb-trouble")?.remove();
  };

  function said({ text, tone }, call = {}) {
    if (tone === "bad") return jinbang.tell(call, text, tone);
    const element = toast(text, tone);
    // After trouble the reader may have looked away, so the news waits for them.
    if (!call.isTroubled && !call.inDoubt) setTimeout(() => element.remove(), tone === "good" ? 4000 : 12000);
  }

  jinbang.effects = { ...jinbang.effects, toast: said };
})();
