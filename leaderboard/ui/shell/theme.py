"""Ink on paper, with gold for standing and vermilion for what can be pressed.

Colours are named once, in static/base.css; this points Gradio's own components at them.
"""

import gradio as gr

# Gradio ships the first, and the rest are the reader's own: nothing is fetched from outside.
SANS = ("IBM Plex Sans", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "sans-serif")
_MONO = (gr.themes.LocalFont("IBM Plex Mono", weights=(400,)), *SANS[1:-1], "monospace")

_COLOURS = {
    "card": [
        "background_fill_primary",
        "block_background_fill",
        "block_label_background_fill",
        "input_background_fill",
        "button_secondary_background_fill",
        "checkbox_label_background_fill",
        "table_even_background_fill",
    ],
    "wash": [
        "background_fill_secondary",
        "panel_background_fill",
        "button_secondary_background_fill_hover",
        "checkbox_label_background_fill_hover",
        "table_odd_background_fill",
        "code_background_fill",
    ],
    "line": ["border_color_primary", "block_border_color"],
    "edge": ["input_border_color", "button_secondary_border_color"],
    "ink": ["body_text_color", "button_secondary_text_color", "block_title_text_color"],
    "soft": ["body_text_color_subdued", "block_label_text_color", "block_info_text_color"],
    "red": ["link_text_color", "input_border_color_focus", "loader_color"],
    "seal": [
        "button_primary_background_fill",
        "button_primary_border_color",
        "checkbox_background_color_selected",
        "slider_color",
    ],
    "seal-deep": ["button_primary_background_fill_hover", "button_primary_border_color_hover"],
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
        block_title_text_weight="500",
        input_border_width="1px",
        input_radius="8px",
        button_border_width="1px",
        button_large_radius="8px",
        button_large_padding="8px 16px",
        button_large_text_size="14px",
        button_large_text_weight="500",
        input_padding="8px 12px",
        input_shadow="none",
        block_title_text_size="13px",
    )
