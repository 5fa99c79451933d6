// Buttons and forms that call a handler. What was entered stays until the server has accepted it.
(() => {
  // Under way or left without an answer: by form, or by a button's action and arguments.
  const calls = new Map();

  function mark() {
    const running = [...calls.values()].filter((call) => call.isRunning);
    document.body.dataset.calls = running.map((call) => call.name).join(" ");
  }

  const signatureOf = (name, args, files) =>
    JSON.stringify([name, args, jinbang.place().contest, files.map(([field, f]) => [field, f.name, f.size, f.lastModified])]);

  // A form makes one call at a time. One that may have changed something is not simply dropped.
  function givesWay(earlier, name) {
    const { writes, streams } = jinbang.handlers[earlier.name];
    return !streams && (!writes || (earlier.isTroubled && jinbang.handlers[name].writes));
  }

  function start(source, name, args, files = []) {
    const signature = signatureOf(name, args, files);
    const slot = source.nodeName === "FORM" ? source : signature;
    const earlier = calls.get(slot);
    const isSame = earlier?.signature === signature;
    if (earlier?.isRunning && isSame) return earlier.hurry?.();
    if (earlier?.isRunning && !givesWay(earlier, name)) return;
    earlier?.controller.abort();
    const place = jinbang.place(name.split(".")[0], args);
    Object.assign(place, { request_key: jinbang.calls.newKey(), attempt: 0 });
    jinbang.dismiss(source);
    run(slot, { name, signature, source, files, place: isSame ? earlier.place : place, inDoubt: isSame && earlier.inDoubt });
  }

  async function run(slot, call) {
    const { name, source } = call;
    const controller = new AbortController();
    Object.assign(call, {
      controller,
      signal: controller.signal,
      isRunning: true,
      holds: source && "holds" in source.dataset,
      onSent: (share) => jinbang.progress(source, share),
      onTrouble: (word) => ((call.isTroubled = true), jinbang.tell(call, jinbang.word(word), "warn")),
    });
    calls.set(slot, call);
    if (source) source.ariaBusy = true;
    mark();
    remember(call, true);
    const isAnswered = await (jinbang.handlers[name].streams ? watch(call) : answer(call));
    call.isRunning = false;
    if (isAnswered) remember(call, false);
    if (calls.get(slot) === call) {
      if (isAnswered || !call.inDoubt) calls.delete(slot);
      if (source) source.ariaBusy = null;
      jinbang.progress(source, 1);
    }
    mark();
  }

  async function answer(call) {
    const reply = await jinbang.calls.persist(call);
    await jinbang.measured;
    if (call.signal.aborted) return false;
    jinbang.retract(call);
    if (!reply) {
      jinbang.tell(call, jinbang.word(call.inDoubt ? "unknown" : "not-done"), "bad");
      return false;
    }
    if (reply.fileChanged) jinbang.clearFields(call.source, call.files.map(([field]) => field), call.files);
    if (reply.ok && call.source?.nodeName === "FORM") call.source.reset();
    jinbang.apply(reply, call);
    // What is drawn, such as a receipt, says so itself.
    const isToldAlready = Object.keys(reply.drawn).length || reply.effects.some(({ html }) => html);
    if (reply.ok && call.inDoubt && !isToldAlready) jinbang.tell({}, jinbang.word("done"), "good");
    return true;
  }

  async function watch(call) {
    const panels = new Set();
    const isWhole = await jinbang.calls.stream(call, (reply) => {
      Object.keys(reply.drawn).forEach((id) => panels.add(id));
      jinbang.apply(reply, call);
    });
    if (isWhole) return true;
    for (const panel of [...panels].map((id) => document.getElementById(id))) {
      for (const part of panel.querySelectorAll("[data-if-cut]")) part.textContent = part.dataset.ifCut;
      for (const part of panel.querySelectorAll("[data-running]")) part.dataset.running = false;
    }
    jinbang.tell(call, jinbang.word(panels.size ? "cut" : "not-done"), "bad");
    return true;
  }

  // A token is shown once, so a request for one outlasts the page until it has been answered.
  function remember({ name, place }, isOpen) {
    if (!jinbang.handlers[name].resumed) return;
    const { [place.request_key]: _, ...others } = jinbang.recall("unanswered") ?? {};
    jinbang.keep("unanswered", isOpen ? { ...others, [place.request_key]: { name, place } } : others);
  }

  jinbang.resume = () => {
    for (const [key, { name, place }] of Object.entries(jinbang.recall("unanswered") ?? {})) {
      if (jinbang.handlers[name]) run(key, { name, place: { ...place, attempt: 1 }, files: [], inDoubt: true });
    }
  };

  const confirmed = ({ dataset }) => !dataset.confirm || confirm(dataset.confirm);

  document.addEventListener("click", (event) => {
    const button = event.target.closest?.("button[data-action]");
    if (button && event.detail < 2 && confirmed(button)) start(button, button.dataset.action, JSON.parse(button.dataset.args));
  });

  // A button with `data-call` sends its form to that handler in place of the form's own.
  jinbang.send = (form, submitter) => {
    const { fields, files, problem } = jinbang.contentsOf(form, submitter);
    if (problem) return jinbang.tell({ source: form }, problem, "bad");
    start(form, submitter?.dataset.call ?? form.dataset.action, { ...JSON.parse(form.dataset.args), ...fields }, files);
  };

  document.addEventListener("submit", (event) => {
    if (!event.target.dataset.action) return;
    event.preventDefault();
    if (confirmed(event.target)) jinbang.send(event.target, event.submitter);
  });

  addEventListener("online", () => calls.forEach((call) => call.hurry?.()));

  // Leaving would abandon an upload that has no receipt yet.
  addEventListener("beforeunload", (event) => {
    const isSending = (call) => call.isRunning && call.files.length && jinbang.handlers[call.name].writes;
    if ([...calls.values()].some(isSending)) event.preventDefault();
  });
})();
