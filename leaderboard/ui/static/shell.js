// Where the reader is (in the link) and who they are (in the browser's storage, never a cookie).
(() => {
  const wires = new Map();
  // The handlers that have been called and have yet to reply.
  const calls = new Set();
  const paramsOf = {};
  const at = { contest: "", tab: jinbang.tabs[0], lang: "" };
  const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
  let requestKey = newKey();

  // A frame may be refused storage; what it would have kept then lasts until the page is left.
  const unsaved = {};
  const slot = (name) => `jinbang:${location.pathname.replace(/\/$/, "")}:${name}`;
  function recall(name) {
    try {
      return unsaved[name] ?? JSON.parse(localStorage.getItem(slot(name)));
    } catch {
      return null;
    }
  }
  function keep(name, value) {
    try {
      localStorage.setItem(slot(name), JSON.stringify(value));
    } catch {
      unsaved[name] = value;
    }
  }

  function readLink() {
    const { contest, tab, lang, ...params } = Object.fromEntries(new URLSearchParams(location.search));
    at.contest = contest ?? "";
    at.tab = jinbang.tabs.includes(tab) ? tab : jinbang.tabs[0];
    at.lang = lang ?? recall("lang") ?? "";
    paramsOf[at.tab] = Object.fromEntries(Object.entries(params).filter(([n]) => !n.startsWith("__")));
  }

  function linkTo(query) {
    const gradios = [...new URLSearchParams(location.search)].filter(([n]) => n.startsWith("__"));
    const pairs = Object.entries({ ...at, ...query }).filter(([, value]) => value);
    return `?${new URLSearchParams([...pairs, ...gradios])}`;
  }

  const writeLink = (how = "replaceState") => history[how](null, "", linkTo(paramsOf[at.tab]));
  const isShown = (wire) => wire.tab === "shell" || wire.tab === at.tab;

  function fire(wire, { args = {}, tick = false, source = null } = {}) {
    Object.assign(wire, { args, tick, source, firedAt: Date.now() });
    if (wire.role === "show" && !tick) wire.waiting = true;
    markBusy();
    wire.trigger("submit");
  }

  function markBusy() {
    const waiting = [...wires.values()].some((wire) => wire.waiting && isShown(wire));
    document.body.dataset.busy = waiting;
    document.body.dataset.calls = [...calls].join(" ");
  }

  // Brings one wire up to date with where the reader is.
  function update(wire) {
    if (!isShown(wire)) return;
    if (wire.role === "show" || wire.role === "turn") fire(wire);
    if (wire.role === "translate" && wire.lang !== at.lang) fire(Object.assign(wire, { lang: at.lang }));
    if (wire.role === "clear") {
      if (wire.contest && wire.contest !== at.contest) fire(wire);
      wire.contest = at.contest;
    }
  }

  const updateAll = () => wires.forEach(update);
  const updateTab = () => wires.forEach((w) => (w.tab === at.tab || w.role === "turn") && update(w));

  function go({ tab, contest, params }) {
    const moved = contest && contest !== at.contest;
    if (moved) for (const name in paramsOf) delete paramsOf[name];
    at.contest = contest || at.contest;
    if (tab) {
      at.tab = tab;
      if (params) paramsOf[tab] = params;
    } else {
      paramsOf[at.tab] = { ...paramsOf[at.tab], page: "", ...params };
    }
    writeLink(tab || moved ? "pushState" : "replaceState");
    markLinks();
    (moved ? updateAll : updateTab)();
  }

  // On a phone the tabs scroll sideways.
  let centred;
  function markLinks() {
    for (const link of document.querySelectorAll("a[data-tab]")) {
      link.href = linkTo({ tab: link.dataset.tab });
      link.ariaCurrent = link.dataset.tab === at.tab ? "page" : null;
      if (link.ariaCurrent && centred !== at.tab) {
        centred = at.tab;
        link.parentNode.scrollLeft = link.offsetLeft - link.parentNode.clientWidth / 2;
      }
    }
    for (const link of document.querySelectorAll("a[data-go]")) {
      link.href = linkTo(JSON.parse(link.dataset.go));
    }
  }

  // The server chooses the contest and the language where the link names none.
  function settle(header) {
    at.contest ||= header.dataset.contest;
    at.lang ||= header.dataset.lang;
    for (const wire of wires.values()) wire.contest ||= at.contest;
    document.title = `${header.dataset.title} · 金榜`;
    document.documentElement.lang = header.dataset.lang === "zh" ? "zh-CN" : "en";
    // Gradio words its drop zones by the browser's language, not the page's.
    document.body.style.setProperty("--jb-drop", JSON.stringify(header.dataset.drop));
    writeLink();
  }

  function signIn({ scope, token }) {
    const { [at.contest]: _, ...others } = recall("tokens") ?? {};
    keep("tokens", { ...others, [scope]: token });
    refresh();
  }

  function signOut() {
    const { [at.contest]: own, "*": organisers, ...others } = recall("tokens") ?? {};
    keep("tokens", own && organisers ? { ...others, "*": organisers } : others);
    // Tabs that are not shown still hold what the token opened.
    location.reload();
  }

  function refresh() {
    requestKey = newKey();
    updateAll();
  }

  function act(source, fields = {}) {
    const args = { ...JSON.parse(source.dataset.args), ...fields };
    source.ariaBusy = true;
    fire(wires.get(source.dataset.action), { args, source });
  }

  const confirmed = ({ dataset }) => !dataset.confirm || confirm(dataset.confirm);
  const clicks = {
    "a[data-tab]": ({ dataset }) => go({ tab: dataset.tab }),
    "a[data-go]": ({ dataset }) => {
      const { tab, ...params } = JSON.parse(dataset.go);
      document.querySelector(".jb-dialog")?.close();
      go({ tab, params });
    },
    "[data-set]": (button) => {
      go({ params: JSON.parse(button.dataset.set) });
      if (button.closest(".jb-pager")) button.closest(".jb-drawn").scrollIntoView();
    },
    "button[data-action]": (button, event) => event.detail < 2 && confirmed(button) && act(button),
    "[data-sign-out]": (button) => confirmed(button) && signOut(),
    "[data-language]": ({ dataset }) => {
      keep("lang", (at.lang = dataset.language));
      writeLink();
      updateAll();
    },
    "button[data-theme]": () => {
      keep("dark", document.body.classList.toggle("dark"));
      updateTab();
    },
  };

  document.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    for (const [selector, handle] of Object.entries(clicks)) {
      const element = event.target.closest?.(selector);
      if (!element) continue;
      event.preventDefault();
      return handle(element, event);
    }
  });

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.dataset.action) return;
    event.preventDefault();
    if (!confirmed(form)) return;
    jinbang.fieldsOf(form, event.submitter).then(
      (fields) => act(form, fields),
      ({ message }) => jinbang.effects.toast({ text: message, tone: "bad" }),
    );
  });

  let typing;
  function onInput({ target, isComposing }) {
    if (target.dataset?.pick !== undefined) return go({ contest: target.value });
    if (!target.dataset?.param || isComposing) return;
    const tab = at.tab;
    const params = { ...JSON.parse(target.dataset.also ?? "{}"), [target.dataset.param]: target.value };
    const set = () => tab === at.tab && go({ params });
    clearTimeout(typing);
    if (target.nodeName === "SELECT") set();
    else typing = setTimeout(set, 250);
  }
  document.addEventListener("input", onInput);
  document.addEventListener("compositionend", onInput);

  document.addEventListener("jinbang:drawn", ({ target }) => {
    const header = target.querySelector("header[data-contest]");
    if (header) settle(header);
    markLinks();
  });

  addEventListener("popstate", () => (readLink(), markLinks(), updateAll()));
  addEventListener("storage", ({ key }) => key === slot("tokens") && updateAll());

  function isDue(wire) {
    const paced = document.querySelector(`#tab-${wire.tab} [data-every]`);
    const seconds = wire.pace && (paced?.dataset.every ?? wire.pace);
    return isShown(wire) && seconds && Date.now() - wire.firedAt >= seconds * 1000;
  }

  // Asked first, because Gradio would answer each failed call with an error of its own.
  async function isOnline() {
    const health = `${window.gradio_config?.root ?? ""}/healthz`;
    const reply = await fetch(health, { cache: "no-store" }).catch(() => null);
    const online = Boolean(reply?.headers.get("content-type")?.includes("json"));
    document.body.dataset.offline = !online;
    if (!online) calls.clear(), markBusy();
    return online;
  }

  setInterval(async () => {
    const due = document.hidden ? [] : [...wires.values()].filter(isDue);
    for (const wire of due) wire.firedAt = Date.now();
    if (due.length && (await isOnline())) for (const wire of due) fire(wire, { tick: !wire.waiting });
  }, 500);

  const signAs = ({ name }) => (keep("actor", name), updateAll());
  const scrollUp = () => document.querySelector("#jb-header").scrollIntoView();

  jinbang.effects = { ...jinbang.effects, go, signIn, signAs, scrollUp, refresh, redraw: updateAll };
  jinbang.tab = () => at.tab;

  // The fields of a form marked `data-live` go with every call of its tab.
  function liveFields({ tab }) {
    const form = document.querySelector(`#tab-${tab} form[data-live]`);
    return form && Object.fromEntries(new FormData(form));
  }

  jinbang.place = (name) => {
    const wire = wires.get(name) ?? {};
    calls.add(name);
    markBusy();
    return JSON.stringify({
      contest: at.contest,
      lang: at.lang,
      tokens: recall("tokens") ?? {},
      actor: recall("actor") ?? "",
      params: Object.fromEntries(Object.entries(paramsOf[at.tab] ?? {}).filter(([, v]) => v)),
      args: { ...liveFields(wire), ...wire.args },
      tick: wire.tick,
      dark: document.body.classList.contains("dark"),
      narrow: innerWidth < 720,
      request_key: requestKey,
    });
  };

  jinbang.wire = (about, trigger, props, watch) => {
    const wire = { ...wires.get(about.name), ...about, trigger };
    wires.set(wire.name, wire);
    watch("value", () => {
      if (!props.value) return;
      const { ok, effects } = JSON.parse(props.value);
      wire.waiting = false;
      calls.delete(wire.name);
      if (wire.source) wire.source.ariaBusy = null;
      if (ok && wire.source?.nodeName === "FORM") wire.source.reset();
      for (const effect of effects) jinbang.effects[effect.effect](effect);
      markBusy();
    });
    const dark = recall("dark");
    if (wire.role === "turn" && dark !== null) document.body.classList.toggle("dark", dark);
    // Gradio hears a component's events only once it has finished mounting it.
    setTimeout(() => update(wire));
  };

  readLink();
})();
