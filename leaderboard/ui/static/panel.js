// Draws a panel by changing only what differs, so that a redraw does not disturb the reader.
(() => {
  const keyOf = (node) => node.dataset?.key ?? node.dataset?.action;
  const alike = (old, next) => old.nodeName === next.nodeName && keyOf(old) === keyOf(next);
  const chosen = (select) => select.querySelector("option[selected]")?.value;

  // By key: parts marked `data-retain` that were taken away with something typed in them.
  const retained = (jinbang.retained = new Map());

  // What the page's own script has said there stays, at the end.
  function morphChildren(parent, source) {
    const local = [...parent.children].filter((child) => child.hasAttribute("data-local"));
    for (const child of local) child.remove();
    let old = parent.firstChild;
    for (const next of [...source.childNodes]) {
      let match = old;
      if (keyOf(next)) while (match && !alike(match, next)) match = match.nextSibling;
      if (!match && retained.has(keyOf(next))) {
        match = old = parent.insertBefore(retained.get(keyOf(next)), old);
        retained.delete(keyOf(next));
      }
      if (!match || !alike(match, next)) {
        parent.insertBefore(next, old);
        if (old && !keyOf(old) && !keyOf(next)) old = drop(old);
        continue;
      }
      while (old !== match && !keyOf(old)) old = drop(old);
      if (old === match) old = old.nextSibling;
      else parent.insertBefore(match, old);
      morph(match, next);
    }
    while (old) old = drop(old);
    parent.append(...local);
  }

  function drop(node) {
    const following = node.nextSibling;
    if (node.dataset?.retain !== undefined && jinbang.isEdited(node)) retained.set(keyOf(node), node);
    node.remove();
    return following;
  }

  function morph(old, next) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
      return;
    }
    const value = serverValue(old, next);
    if (old.nodeName === "DETAILS") next.open = old.open;
    if (old.ariaBusy) next.ariaBusy = old.ariaBusy;
    for (const { name } of [...old.attributes]) if (!next.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of next.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    morphChildren(old, next);
    if (value !== undefined && old.value !== value) old.value = value;
  }

  // What a field should now hold, or undefined to keep what the reader put there.
  function serverValue(old, next) {
    const renamed = old.getAttribute("name") !== next.getAttribute("name");
    const follows = renamed || "param" in next.dataset || "pick" in next.dataset;
    if (old.nodeName === "SELECT") {
      return follows || chosen(old) !== chosen(next) ? next.value : undefined;
    }
    if (!["INPUT", "TEXTAREA"].includes(old.nodeName) || old === document.activeElement) return;
    return follows || old.defaultValue !== next.defaultValue ? next.value : undefined;
  }

  jinbang.draw = (element, html) => {
    const template = document.createElement("template");
    template.innerHTML = html ?? "";
    morphChildren(element, template.content);
    element.dispatchEvent(new CustomEvent("jinbang:drawn", { bubbles: true }));
  };

  // By element id. Gradio makes a tab's components only when the tab is first shown.
  const values = {};
  const panels = {};
  const feeds = [];

  jinbang.panel = (element, id) => {
    element.classList.add("jb-drawn");
    jinbang.draw((panels[id] = element), values[id]);
  };

  // For Gradio's own components, which only its events can set (see shell/components.py).
  jinbang.feed = (ids, trigger) => {
    feeds.push({ ids, trigger });
    // Gradio hears a component's events only once it has finished mounting it.
    setTimeout(() => (ids.includes("jb-tabs") ? jinbang.start() : trigger()));
  };
  jinbang.values = (ids) => (ids.length > 1 ? ids.map((id) => values[id] ?? null) : (values[ids[0]] ?? null));

  // The effects come first, as one may wait for what is then drawn.
  jinbang.apply = ({ effects = [], drawn }, call) => {
    for (const effect of effects) jinbang.effects[effect.effect](effect, call);
    Object.assign(values, drawn);
    for (const id in drawn) if (panels[id]) jinbang.draw(panels[id], drawn[id]);
    for (const { ids, trigger } of feeds) if (ids.some((id) => id in drawn)) trigger();
  };
})();
