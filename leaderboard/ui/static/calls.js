// Calls to the server's handlers (see server/call_channel.py), and what is done when one fails.
(() => {
  // Without a byte in either direction. A view is cheap to ask for again.
  const SILENCE_MS = { view: 15000, action: 40000 };
  // An action is not sent again long after its reader has stopped watching.
  const RETRY_FOR_MS = { writes: 120000, reads: 15000 };
  const LARGE_BYTES = 512 * 1024;

  const address = (name) => `${location.pathname.replace(/\/$/, "")}/pages/${name}?lang=${jinbang.language()}`;
  const newKey = () => crypto.getRandomValues(new Uint32Array(5)).reduce((key, n) => key + n.toString(16).padStart(8, "0"), "");

  // Resolves to the request, whose status is 0 if no reply came.
  function post(name, state, { files = [], signal, headers = {}, onSent, onText } = {}) {
    const request = new XMLHttpRequest();
    request.open("POST", address(name));
    request.responseType = onText ? "text" : "arraybuffer";
    for (const pair of Object.entries(headers)) request.setRequestHeader(...pair);
    let body = JSON.stringify(state);
    if (files.length) {
      const { contest, tokens, actor } = state;
      request.setRequestHeader("X-Jinbang-Sender", encodeURIComponent(JSON.stringify({ contest, tokens, actor })));
      body = new FormData();
      body.append("place", JSON.stringify(state));
      for (const [field, file] of files) body.append(field, file);
    }
    let silence;
    const heard = () => {
      clearTimeout(silence);
      silence = setTimeout(() => request.abort(), SILENCE_MS[jinbang.handlers[name]?.view ? "view" : "action"]);
    };
    request.onprogress = () => (heard(), onText?.(request));
    if (files.length) request.upload.onprogress = ({ loaded, total }) => (heard(), onSent?.(loaded / total));
    signal?.addEventListener("abort", () => request.abort());
    return new Promise((resolve) => {
      request.onloadend = () => (clearTimeout(silence), resolve(request));
      heard();
      request.send(body);
    });
  }

  // Null for anything but our own JSON, such as a proxy's page or a network's sign-in form.
  function parsed({ response }) {
    try {
      return JSON.parse(typeof response === "string" ? response : new TextDecoder().decode(response));
    } catch {
      return null;
    }
  }

  const refused = (text) => ({ ok: false, effects: [{ effect: "toast", text, tone: "bad" }], drawn: {} });

  // The reply; or else {again}, the seconds to wait, and {notBegun} if the server said so.
  function outcomeOf(request) {
    const { status } = request;
    const file = status === 200 && request.getResponseHeader("X-Jinbang-File");
    if (file) return { ok: true, drawn: {}, effects: [{ effect: "download", name: decodeURIComponent(file), content: request.response }] };
    const body = status ? parsed(request) : null;
    if (status === 200 && body?.effects) return body;
    const again = Number(request.getResponseHeader("Retry-After"));
    const notBegun = status === 429 || Boolean(request.getResponseHeader("X-Jinbang-Not-Begun"));
    if (status === 503 || status === 429) return { again: Math.min(again, 60) || 0, notBegun };
    // A gateway that has lost touch with the server cannot say what became of the call.
    if (body?.detail && ![408, 502, 504].includes(status)) return refused(body.detail);
    return status === 413 ? refused(jinbang.word("too-large")) : { again: 0 };
  }

  // A little at random, so that a crowd which failed together does not come back together.
  const pauseMs = (failures, asked) => Math.max(asked, Math.min(2 ** failures / 2, 5)) * (800 + 400 * Math.random());

  function pause(ms, call) {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      call.hurry = () => (clearTimeout(timer), resolve());
    });
  }

  const isLarge = (files) => files.reduce((sum, [, file]) => sum + file.size, 0) > LARGE_BYTES;

  // A browser will not send a file that has changed on disk, and reports that as a lost connection.
  const isReadable = (file) => file.slice(0, 1).arrayBuffer().then(() => true, () => false);
  const areReadable = async (files) => (await Promise.all(files.map(([, file]) => isReadable(file)))).every(Boolean);

  // A team's large file goes up once, when it is chosen. Check and Submit then only name it.
  let transfer;
  function abandonTransfer() {
    transfer?.controller.abort();
    transfer = null;
  }

  // The request that took the call's file ahead, if any. Submit joins one, but starts none.
  async function sentAhead({ name, files, state, holds, onSent }) {
    if (!holds) return null;
    const first = files.slice(0, 1);
    const file = isLarge(first) && first[0][1];
    if (transfer?.file !== file) abandonTransfer();
    if (!transfer && (!file || jinbang.handlers[name].writes)) return null;
    const own = Object.assign((transfer ??= { file, controller: new AbortController() }), { onSent });
    own.done ??= post("hold", state, { files: first, signal: own.controller.signal, onSent: (share) => own.onSent(share) });
    const request = await own.done;
    if (transfer === own && !isHeld(request)) transfer = null;
    return request;
  }
  // The id is null if the server has no room for the file.
  const isHeld = (request) => request.status === 200 && parsed(request)?.id !== undefined;

  async function attempt(call) {
    const { name, state, files, signal, onSent } = call;
    const isSendable = await areReadable(files);
    const changed = { ...refused(jinbang.word("file-changed")), fileChanged: true };
    if (!isSendable && !call.inDoubt) return changed;
    const ahead = isSendable && (await sentAhead(call));
    if (signal.aborted) return { again: 0, notBegun: true };
    if (ahead && !isHeld(ahead) && !jinbang.handlers[name].writes) return outcomeOf(ahead);
    const id = ahead && parsed(ahead)?.id;
    // The server may have the outcome already, and then needs no file.
    if (id || (call.inDoubt && (isLarge(files) || !isSendable))) {
      const held = id ? { field: files[0][0], name: files[0][1].name, id } : null;
      const request = await post(name, { ...state, withheld: true, held }, { files: id ? files.slice(1) : [], signal, onSent });
      if (request.status !== 409) return outcomeOf(request);
    }
    return isSendable ? outcomeOf(await post(name, state, { files, signal, onSent })) : changed;
  }

  // Sends an action until the server answers it. The state's key makes the repeats harmless.
  async function persist(call) {
    const { writes } = jinbang.handlers[call.name];
    let ends;
    for (let failures = 0; !call.signal.aborted; failures++) {
      const outcome = await attempt(call);
      call.state.attempt++;
      if (outcome.effects) return outcome;
      call.inDoubt ||= writes && !outcome.notBegun;
      ends ??= Date.now() + RETRY_FOR_MS[writes ? "writes" : "reads"];
      if (call.signal.aborted || Date.now() > ends) break;
      call.onTrouble(call.inDoubt ? "asking-again" : outcome.notBegun ? "waiting" : "offline");
      await pause(pauseMs(failures, outcome.again), call);
    }
    return null;
  }

  // In a Space's frame, the Hub's page lends the headers that carry the visitor's GPU quota.
  function quotaHeaders() {
    if (!window.supports_zerogpu_headers) return {};
    return new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve({ ...data, "x-gradio-user": "app" });
      parent.postMessage("zerogpu-headers", "https://huggingface.co", [port2]);
      setTimeout(() => resolve({}), 2000);
    });
  }

  // Never sent again unasked. Resolves to whether it reached its end.
  async function stream({ name, state, signal }, onReply) {
    let read = 0;
    let ended = false;
    function onText({ responseText: text }) {
      for (let end; (end = text.indexOf("\n\n", read)) >= 0; read = end + 2) {
        const data = text.slice(read, end).match(/^data: (.*)/s)?.[1];
        if (data === "end") ended = true;
        else if (data) onReply(JSON.parse(data));
      }
    }
    const request = await post(name, state, { signal, onText, headers: await quotaHeaders() });
    if (request.status === 200) onText(request);
    const detail = request.status > 200 && parsed(request)?.detail;
    if (detail) onReply(refused(detail));
    return ended || Boolean(detail);
  }

  jinbang.calls = { address, post, outcomeOf, pauseMs, persist, stream, newKey, abandonTransfer };
})();
