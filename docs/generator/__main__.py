from docs.generator.pages import PAGES, path_of, text_of

for name in PAGES:
    path_of(name).write_text(text_of(name), encoding="utf-8", newline="\n")
