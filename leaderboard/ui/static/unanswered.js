// A token is shown once, so a request for one outlasts the page until it has been answered.
// A contest has one such request at most. A later one takes over its key, and so gets its token.
(() => {
  const kept = () => jinbang.recall("unanswered") ?? {};

  function forget(contest) {
    const { [contest]: _, ...others } = kept();
    jinbang.keep("unanswered", others);
  }

  function of(name, { contest }) {
    const request = kept()[contest];
    return request?.name === name ? request.place : null;
  }

  function add({ name, place }) {
    if (jinbang.handlers[name].resumed) jinbang.keep("unanswered", { ...kept(), [place.contest]: { name, place } });
  }

  const remove = ({ name, place }) => of(name, place)?.request_key === place.request_key && forget(place.contest);
  const all = () => Object.values(kept()).filter(({ name }) => jinbang.handlers[name]);

  jinbang.unanswered = { of, add, remove, forget, all };
})();
