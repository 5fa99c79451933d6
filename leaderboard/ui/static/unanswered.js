// A token is shown once, so a request for one outlasts the page until it has been answered.
// A contest has one such request at most. A later one takes over its key, and so gets its token.
(() => {
  // Browsers have stored the client state under the name `place`.
  const kept = () => jinbang.recall("unanswered") ?? {};

  function forget(contest) {
    const { [contest]: _, ...others } = kept();
    jinbang.keep("unanswered", others);
  }

  function of(name, { contest }) {
    const request = kept()[contest];
    return request?.name === name ? request.place : null;
  }

  function add({ name, state }) {
    if (!jinbang.handlers[name].resumed) return;
    jinbang.keep("unanswered", { ...kept(), [state.contest]: { name, place: state } });
  }

  const remove = ({ name, state }) => of(name, state)?.request_key === state.request_key && forget(state.contest);
  const all = () => Object.values(kept()).filter(({ name }) => jinbang.handlers[name]);

  jinbang.unanswered = { of, add, remove, forget, all };
})();
