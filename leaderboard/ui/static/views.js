// Keeps the header and the shown tab drawn, and asks less often when the server has a crowd.
(() => {
  const SLOWER = { calm: 1, crowded: 2, busy: 3 };
  const views = Object.entries(jinbang.handlers)
    .filter(([, about]) => about.view)
    .map(([name, { every }]) => ({ name, every, tab: name.split(".")[0], failures: 0 }));
  const isShown = ({ tab }) => tab === "shell" || tab === jinbang.tab();

  function mark() {
    const shown = views.filter(isShown);
    document.body.dataset.busy = shown.some((view) => view.awaited);
    // That a busy server skipped a refresh is no news to the reader.
    const trouble = shown.find((view) => view.trouble === "offline" || (view.trouble && view.awaited))?.trouble;
    jinbang.showTrouble(trouble && jinbang.word(trouble));
    shown.forEach(lockIfStale);
  }

  // Until it is drawn anew, a tab shows one contest and its buttons would act on another.
  function lockIfStale(view) {
    const { contest } = jinbang.clientState();
    const tab = document.getElementById(`tab-${view.tab}`);
    if (view.tag) view.contest ||= contest;
    if (tab) tab.inert = Boolean(view.contest) && view.contest !== contest;
  }

  // While it waits for something, a drawing names a quicker pace of its own.
  function paceMs({ tab, every, load }) {
    const quick = document.querySelector(`#tab-${tab} [data-every]`)?.dataset.every;
    const usual = every * SLOWER[load];
    const seconds = quick ? Math.min(load === "calm" ? quick : 8 * quick, usual) : usual;
    return seconds * 1000;
  }

  async function ask(view, tick) {
    view.asking?.abort();
    const asking = (view.asking = new AbortController());
    view.awaited ||= !tick;
    mark();
    const state = { ...jinbang.clientState(view.tab), tick: !view.awaited, seen: view.tag ?? "" };
    const request = await jinbang.calls.post(view.name, state, { signal: asking.signal });
    if (view.asking !== asking) return;
    const outcome = request.status === 204 ? { effects: [], drawn: {} } : jinbang.calls.outcomeOf(request);
    Object.assign(view, { asking: null, askedAt: Date.now(), spread: 0.9 + 0.2 * Math.random() });
    if (outcome.effects) {
      Object.assign(view, { contest: state.contest, awaited: false, failures: 0, trouble: null, retryAt: null });
      view.load = request.getResponseHeader("X-Jinbang-Load") ?? "calm";
      jinbang.setClock(request.getResponseHeader("X-Jinbang-Time") * 1000);
      view.tag = request.getResponseHeader("X-Jinbang-Tag") ?? view.tag;
      jinbang.apply(outcome);
      // The connection is back, for the others too.
      for (const other of views) if (other.trouble === "offline") other.retryAt = 0;
    } else {
      view.trouble = outcome.notBegun ? "overloaded" : "offline";
      const least = view.awaited ? 0 : view.every * (outcome.notBegun ? 2 : 0.5);
      view.retryAt = Date.now() + jinbang.calls.pauseMs(view.failures++, Math.max(outcome.again, Math.min(least, 30)));
    }
    mark();
  }

  function isDue(view) {
    if (view.asking || !view.askedAt || !isShown(view)) return false;
    if (view.trouble) return Date.now() >= view.retryAt;
    return view.every && Date.now() - view.askedAt >= paceMs(view) * view.spread;
  }

  // A hidden page asks for nothing, and catches up when it is seen again.
  const askDue = () => document.hidden || views.filter(isDue).forEach((view) => ask(view, true));
  setInterval(askDue, 250);
  document.addEventListener("visibilitychange", askDue);
  addEventListener("online", () => views.forEach((view) => view.trouble && (view.retryAt = 0)));

  // For a moment that every open tab reaches at once. The shown tab follows with its next refresh.
  jinbang.redrawHeaderSoon = () => {
    const isCalm = views.filter(isShown).every(({ load }) => load === "calm");
    const header = views.find(({ tab }) => tab === "shell");
    setTimeout(() => ask(header, false), 1000 + (isCalm ? 4000 : 59000) * Math.random());
  };
  jinbang.redraw = (withHeader = true) => {
    for (const view of views.filter(isShown)) if (withHeader || view.tab !== "shell") ask(view, false);
  };
})();
