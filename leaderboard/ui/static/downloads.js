// A large file goes from its ticket's address to the browser's download manager, past the page.
(() => {
  function fetchFile({ ticket, name }) {
    const href = jinbang.calls.address(`download/${ticket}`);
    Object.assign(document.createElement("a"), { href, download: name }).click();
  }
  jinbang.effects = { ...jinbang.effects, fetchFile };
})();
