// A certificate's link is printed, so it needs the address at which the reader reaches the site.
// Without JINBANG_PUBLIC_URL, the server cannot know that behind a proxy or in a Space's frame.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest?.("button[data-action='awards.download_certificates']");
    if (button) button.dataset.args = JSON.stringify({ ...JSON.parse(button.dataset.args), site: location.origin + location.pathname });
  },
  { capture: true },
);
