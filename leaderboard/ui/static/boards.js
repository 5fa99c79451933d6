// All readers are sent the same board, so their own team's row is marked here.
document.addEventListener("jinbang:drawn", () => {
  const own = document.querySelector("header[data-team]")?.dataset.team;
  for (const row of document.querySelectorAll(".jb-board tr[data-team]")) {
    const isOwn = row.classList.toggle("jb-own", row.dataset.team === own);
    row.querySelector(".jb-you")?.remove();
    if (!isOwn) continue;
    const textContent = row.closest("[data-you]").dataset.you;
    const badge = Object.assign(document.createElement("span"), { className: "jb-badge jb-gold jb-you", textContent });
    row.querySelector(".jb-team a").after(badge);
  }
});
