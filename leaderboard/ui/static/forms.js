// What a form sends: its fields, the button that sent it, and its files (see forms.py).
(() => {
  jinbang.contentsOf = (form, submitter) => {
    const fields = Object.fromEntries([...new FormData(form)].filter(([, value]) => typeof value === "string"));
    if (submitter?.name) fields[submitter.name] = submitter.value;
    const inputs = [...form.querySelectorAll("input[type=file]")];
    const files = inputs.flatMap((input) => [...input.files].map((file) => [input.name, file]));
    const tooLarge = inputs.find((input) => [...input.files].some((file) => file.size > input.dataset.most));
    return { fields, files, problem: tooLarge?.dataset.tooLarge };
  };

  function differs(field) {
    if (field.type === "checkbox") return field.checked !== field.defaultChecked;
    if (field.nodeName === "SELECT") return field.value !== (field.querySelector("[selected]") ?? field.options[0])?.value;
    return field.value !== field.defaultValue;
  }
  jinbang.isEdited = (within) => [...within.querySelectorAll("form :is(input, select, textarea)[name]")].some(differs);

  function nameFiles(within) {
    for (const zone of within.querySelectorAll(".jb-drop")) {
      const names = [...zone.querySelector("input").files].map((file) => file.name);
      zone.querySelector("output").textContent = names.join(" · ");
    }
  }

  // A file that was chosen after the form was sent stays.
  function clearFields(form, names, sentFiles) {
    for (const field of names.map((name) => form.elements[name])) {
      if (!field.files || sentFiles.some(([, file]) => file === field.files[0])) field.value = "";
    }
    nameFiles(form);
  }

  // As if the reader had taken them out.
  jinbang.forgetFiles = (form, files) => {
    const names = files.map(([name]) => name);
    clearFields(form, names, files);
    for (const name of names) form.elements[name].dispatchEvent(new Event("change", { bubbles: true }));
  };

  const clear = ({ fields }, { source, files }) => clearFields(source, fields, files);
  const fill = ({ field, text }, { source }) => (source.elements[field].value = text);
  jinbang.effects = { ...jinbang.effects, clear, fill };

  document.addEventListener("change", ({ target }) => target.form && nameFiles(target.form));
  document.addEventListener("jinbang:drawn", ({ target }) => nameFiles(target));
  document.addEventListener("reset", (event) => {
    if ("keep" in event.target.dataset) event.preventDefault();
    else setTimeout(() => nameFiles(event.target));
  });
})();
