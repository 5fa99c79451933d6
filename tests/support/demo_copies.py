"""The demo's items under a preset's own settings, in a folder that a test may change."""

import shutil

from tests.support.server import ROOT


def demo_copy(preset, parent, settings=""):
    folder = parent / preset
    shutil.copytree(ROOT / "examples" / "contests" / preset / "data", folder / "data")
    (folder / "contest.yaml").write_text(f"preset: {preset}\n{settings}", encoding="utf-8")
    return folder
