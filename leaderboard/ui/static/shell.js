// Where the reader is (in the link) and who they are (in the browser's storage, never a cookie).
(() => {
  const paramsOf = {};
  // The list of contests is a tab of none of them. With no tab, the header is yet to say which.
  const LIST = "contests";
  const at = { contest: "", tab: "", lang: "" };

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

  // A token is kept under its contest's id, with which the address of a phase or a track begins.
  let home = "";
  const isOf = (scope, address) => address === scope || [".", "@"].some((mark) => address.startsWith(scope + mark));

  function readLink() {
    const { contest, tab, lang, ...params } = Object.fromEntries(new URLSearchParams(location.search));
    const own = Object.entries(params).filter(([n]) => !n.startsWith("__"));
    at.contest = tab === LIST ? "" : (contest ?? "");
    at.tab = jinbang.tabs.includes(tab) ? tab : contest || tab || own.length ? jinbang.tabs[0] : "";
    at.lang = lang ?? recall("lang") ?? "";
    paramsOf[at.tab] = Object.fromEntries(own);
  }

  function linkTo(query) {
    const gradios = [...new URLSearchParams(location.search)].filter(([n]) => n.startsWith("__"));
    const pairs = Object.entries({ ...at, ...query, ...(query?.tab === LIST && { contest: "" }) }).filter(([, value]) => value);
    return `?${new URLSearchParams([...pairs, ...gradios])}`;
  }

  const writeLink = (how = "replaceState") => history[how](null, "", linkTo(paramsOf[at.tab]));

  // Brings the page up to date with where the reader is.
  let drawnFor;
  function update(withHeader = true) {
    const drawn = at.tab ? { "jb-tabs": { __type__: "update", selected: at.tab } } : {};
    if (drawnFor && at.contest && drawnFor !== at.contest) for (const id of jinbang.transient) drawn[id] = "";
    drawnFor = at.contest || drawnFor;
    jinbang.apply({ drawn });
    jinbang.redraw(withHeader);
  }
  const updateAll = () => update();
  const updateTab = () => update(false);

  function go({ tab, contest, params }) {
    if (contest && [LIST, ""].includes(at.tab)) tab ||= jinbang.tabs[0];
    const passesList = Boolean(tab) && (tab === LIST) !== (at.tab === LIST);
    const moved = passesList || (contest && contest !== at.contest);
    // Another phase or track is shown in the same section of the organiser's tab.
    const section = moved && contest && isOf(home, contest) && paramsOf.organiser?.section;
    if (moved) for (const name in paramsOf) delete paramsOf[name];
    if (section) paramsOf.organiser = { section };
    at.contest = tab === LIST ? "" : contest || at.contest;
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

  // Where an action begins. Its reply may come when the reader is somewhere else.
  const written = (params) => JSON.stringify(Object.entries(params ?? {}).filter(([, value]) => value).sort());
  const here = () => ({ contest: at.contest, tab: at.tab, params: written(paramsOf[at.tab]) });
  const isAsLeft = ({ contest, tab, params }) => (!contest || contest === at.contest) && params === written(paramsOf[tab]);
  const hasMovedOn = (call) => Boolean(call?.from) && !(call.from.tab === at.tab && isAsLeft(call.from));

  // A late reply moves nobody. It may still set the parameters of the tab that they have left.
  function goIfStillThere(link, call) {
    if (!hasMovedOn(call)) {
      go(link);
      if (call) call.from = here();
      return;
    }
    const { tab } = call.from;
    const staysInTab = (link.tab ?? tab) === tab && (link.contest ?? at.contest) === at.contest;
    if (staysInTab && isAsLeft(call.from)) paramsOf[tab] = { ...(!link.tab && paramsOf[tab]), page: "", ...link.params };
    updateAll();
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

  // The server chooses the contest, the tab and the language where the link names none.
  function settle(header) {
    const isList = "listing" in header.dataset;
    const isFirst = !at.tab;
    at.tab ||= isList ? LIST : jinbang.tabs[0];
    if (isList !== (at.tab === LIST)) return;
    at.contest ||= header.dataset.contest;
    home = header.dataset.home ?? at.contest;
    at.lang ||= header.dataset.lang;
    drawnFor ||= at.contest;
    document.title = `${header.dataset.title} · 金榜`;
    document.documentElement.lang = header.dataset.lang === "zh" ? "zh-CN" : "en";
    writeLink();
    if (isFirst) updateTab();
  }

  function signIn({ scope, token }) {
    const tokens = { ...recall("tokens"), [scope]: token };
    // A team's token would be preferred to the organiser's.
    if (scope === "*") delete tokens[home];
    keep("tokens", tokens);
    jinbang.unanswered.forget(scope === "*" || scope === home ? at.contest : scope);
    updateAll();
  }

  function signOut() {
    const { [home]: own, "*": organisers, ...others } = recall("tokens") ?? {};
    keep("tokens", own && organisers ? { ...others, "*": organisers } : others);
    jinbang.unanswered.forget(at.contest);
    // Tabs that are not shown still hold what the token opened.
    location.reload();
  }

  const confirmed = ({ dataset }) => !dataset.confirm || confirm(dataset.confirm);
  const clicks = {
    "a[data-tab]": ({ dataset }) => go({ tab: dataset.tab }),
    "a[data-go]": ({ dataset }) => {
      const { tab, contest, ...params } = JSON.parse(dataset.go);
      document.querySelector(".jb-dialog")?.close();
      go({ tab, contest, params });
      if (contest) scrollUp();
    },
    "[data-part]": ({ dataset }) => go({ contest: dataset.part }),
    "[data-set]": (button) => {
      go({ params: JSON.parse(button.dataset.set) });
      if (button.closest(".jb-pager")) button.closest(".jb-drawn").scrollIntoView();
    },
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

  const signAs = ({ name }) => (keep("actor", name), updateAll());
  const scrollUp = (_, call) => hasMovedOn(call) || document.querySelector("#jb-header").scrollIntoView();

  jinbang.effects = { ...jinbang.effects, go: goIfStillThere, signIn, signAs, scrollUp, refresh: ({ header }) => update(header) };
  Object.assign(jinbang, { recall, keep, here, tab: () => at.tab });
  jinbang.language = () => ((at.lang || navigator.language).startsWith("zh") ? "zh" : "en");
  jinbang.word = (key) => jinbang.words[key][jinbang.language()];

  // What a call of the tab sends (see shell/visit.py). A form marked `data-live` goes with each.
  jinbang.clientState = (tab, args = {}) => {
    const form = tab && document.querySelector(`#tab-${tab} form[data-live]`);
    const mine = ([scope]) => scope === "*" || (at.contest ? isOf(scope, at.contest) : at.tab !== LIST);
    const listing = tab === "shell" && { [LIST]: "yes", "": "maybe" }[at.tab];
    return {
      contest: at.contest,
      lang: at.lang,
      tokens: Object.fromEntries(Object.entries(recall("tokens") ?? {}).filter(mine)),
      actor: recall("actor") ?? "",
      params: Object.fromEntries(Object.entries({ ...paramsOf[at.tab], __listing: listing }).filter(([, v]) => v)),
      args: { ...(form && Object.fromEntries(new FormData(form))), ...args },
      dark: document.body.classList.contains("dark"),
      narrow: innerWidth < 720,
    };
  };

  jinbang.start = () => {
    const dark = recall("dark");
    if (dark !== null) document.body.classList.toggle("dark", dark);
    updateAll();
    jinbang.resume();
  };

  readLink();
})();
