// What a form sends: its fields, the button that sent it, and its files (see forms.py).
(() => {
  const encoded = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve([file.name, reader.result.split(";base64,")[1] ?? ""]);
      reader.onerror = () => reject(new Error(`${file.name}: ${reader.error.message}`));
      reader.readAsDataURL(file);
    });

  jinbang.fieldsOf = async (form, submitter) => {
    const fields = Object.fromEntries(new FormData(form));
    if (submitter?.name) fields[submitter.name] = submitter.value;
    for (const input of form.querySelectorAll("input[type=file]")) {
      const files = [...input.files];
      if (files.some((file) => file.size > input.dataset.most)) throw new Error(input.dataset.tooLarge);
      fields[input.name] = JSON.stringify(await Promise.all(files.map(encoded)));
    }
    return fields;
  };

  function nameFiles(within) {
    for (const zone of within.querySelectorAll(".jb-drop")) {
      const names = [...zone.querySelector("input").files].map((file) => file.name);
      zone.querySelector("output").textContent = names.join(" · ");
    }
  }

  document.addEventListener("change", ({ target }) => target.form && nameFiles(target.form));
  document.addEventListener("jinbang:drawn", ({ target }) => nameFiles(target));
  document.addEventListener("reset", (event) => {
    if ("keep" in event.target.dataset) event.preventDefault();
    else setTimeout(() => nameFiles(event.target));
  });
})();
