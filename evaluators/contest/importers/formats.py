"""The importers, by the name of their `jinbang init` option."""

from collections.abc import Mapping

from evaluators.contest.importers.aclue import ACLUE
from evaluators.contest.importers.authors import AUTHORS
from evaluators.contest.importers.choice_csv import CHOICE_CSV
from evaluators.contest.importers.classical_modern import CLASSICAL_MODERN
from evaluators.contest.importers.cloze import CLOZE
from evaluators.contest.importers.importer import Importer
from evaluators.contest.importers.literature_ner import LITERATURE_NER

IMPORTERS: Mapping[str, Importer] = {
    importer.name: importer
    for importer in (ACLUE, CLOZE, LITERATURE_NER, CLASSICAL_MODERN, AUTHORS, CHOICE_CSV)
}
