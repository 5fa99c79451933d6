"""Ink on paper, with gold for standing and vermilion for what can be pressed.

Colours are named once, in static/base.css; this points Gradio's own components at them. The pages
use none of its inputs or tables, and draw their own.
"""

import gradio as gr

# Gradio ships the first, and the rest are the reader's own: nothing is fetched from outside.
SANS = ("IBM Plex Sans", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "sans-serif")
_MONO = (gr.themes.LocalFont("IBM Plex Mono", weights=(400,)), *SANS[1:-1], "monospace")

_COLOURS = {
    "card": ["background_fill_primary", "block_background_fill", "block_label_background_fill"],
    "wash": ["background_fill_secondary"],
    "line": ["border_color_primary", "block_border_color"],
    "ink": ["body_text_color"],
    "soft": ["body_text_color_subdued", "block_label_text_color"],
    "red": ["link_text_color", "loader_color"],
    "seal": ["button_primary_background_fill"],
    "seal-deep": ["button_primary_background_fill_hover"],
}


def theme() -> gr.themes.Base:
    colours = {
        f"{variable}{mode}": f"var(--jb-{name})"
        for name, variables in _COLOURS.items()
        for variable in variables
        for mode in ("", "_dark")
    }
    fonts = [gr.themes.LocalFont(SANS[0], weights=(400, 700)), *SANS[1:]]
    base = gr.themes.Base(primary_hue="red", neutral_hue="stone", font=fonts, font_mono=_MONO)
    return base.set(
        **colours,
        # Written out, because they paint the page before the style sheet arrives.
        body_background_fill="#faf7f0",
        body_background_fill_dark="#161412",
        color_accent="var(--jb-red)",
        block_radius="12px",
    )
