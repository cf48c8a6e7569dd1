"""Every cached stage, by the name under which a job asks for it."""

from typing import Any

from extabs.tasks.back_translate import BACK_TRANSLATE
from extabs.tasks.bundle import BUNDLE
from extabs.tasks.citations.cross_validate import CROSS_VALIDATE
from extabs.tasks.citations.encode import ENCODE
from extabs.tasks.citations.select import SELECT
from extabs.tasks.citations.tabulate import TABULATE_CITATIONS
from extabs.tasks.citations.target import TARGET
from extabs.tasks.citations.train_predictor import TRAIN_PREDICTOR
from extabs.tasks.clean import CLEAN
from extabs.tasks.evaluate import EVALUATE
from extabs.tasks.extract import EXTRACT
from extabs.tasks.generate import GENERATE
from extabs.tasks.label import LABEL
from extabs.tasks.scan import SCAN
from extabs.tasks.split import SPLIT
from extabs.tasks.stage import Stage
from extabs.tasks.summarize import SUMMARIZE
from extabs.tasks.tabulate import TABULATE
from extabs.tasks.train_abstractor import TRAIN_ABSTRACTOR
from extabs.tasks.train_extractor import TRAIN_EXTRACTOR

_ALL: list[Stage[Any]] = [
    SCAN,
    CLEAN,
    SPLIT,
    LABEL,
    TRAIN_EXTRACTOR,
    EXTRACT,
    BACK_TRANSLATE,
    TRAIN_ABSTRACTOR,
    GENERATE,
    BUNDLE,
    EVALUATE,
    SUMMARIZE,
    TABULATE,
    TARGET,
    SELECT,
    ENCODE,
    CROSS_VALIDATE,
    TRAIN_PREDICTOR,
    TABULATE_CITATIONS,
]
STAGES = {stage.name: stage for stage in _ALL}
