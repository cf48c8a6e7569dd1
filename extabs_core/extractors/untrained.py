"""The methods that need no model: lead, LexRank, and salience, which knows a paper's structure."""

import re
from collections.abc import Callable
from itertools import accumulate, takewhile

import numpy as np

from extabs_core.arrays import Floats
from extabs_core.corpus.paper import Body
from extabs_core.corpus.structure import Role
from extabs_core.extractors.base import Assessment
from extabs_core.extractors.index import GramIndex
from extabs_core.extractors.lexrank import lexrank, tf_idf
from extabs_core.extractors.selection import USUAL_LENGTH, Extract, extract
from extabs_core.settings.models import Budget
from extabs_core.text.terms import rough_unigrams

_CLAIM = re.compile(
    r"\b(?:we (?:\w+ )?(?:propose|present|introduce|show|demonstrate|develop|find|found|report"
    r"|establish|prove|conclude|investigate)|(?:this|present) (?:paper|work|study|article|report)"
    r"|our (?:\w+ )?(?:results|findings|experiments|analysis)|in (?:conclusion|summary))",
    re.IGNORECASE,
)


def lead(body: Body, budget: Budget) -> Extract:
    budget = USUAL_LENGTH if budget == Budget() else budget
    if budget.words:
        limit = budget.words
        totals = accumulate(len(sentence.split()) for sentence in body.sentences)
        fitting = list(takewhile(lambda total: total <= limit, totals))
        # Stop at the first sentence that does not fit, rather than skip to a later, shorter one.
        budget = Budget(words=fitting[-1]) if fitting else budget
    order = -np.arange(len(body.sentences), dtype=float)
    return extract(body, Assessment(order), budget, tidy=False)


def most_central(body: Body, budget: Budget) -> Extract:
    return extract(body, Assessment(lexrank(body.sentences)), budget, tidy=False)


def most_salient(body: Body, budget: Budget) -> Extract:
    return extract(body, Assessment(salience(body)), budget)


def salience(body: Body) -> Floats:
    """High for a central claim in the introduction or conclusion that the other one echoes."""
    words = rough_unigrams(body.sentences)
    vectors, index = tf_idf(words), GramIndex(words)
    centrality = vectors @ vectors.mean(axis=0)
    opening, closing = body.role_of == Role.INTRODUCTION, body.role_of == Role.CONCLUSION
    echoed = index.means((index.uses(opening) > 0) & (index.uses(closing) > 0))[1]
    in_title = index.means(index.uses_in(rough_unigrams([body.title])) > 0)[0]
    claims = np.array([bool(_CLAIM.search(sentence)) for sentence in body.sentences])
    is_first = np.arange(len(body.sentences)) == 0
    scores: Floats = (
        centrality / max(centrality.max(), 1e-9)
        + 0.7 * (opening | closing)
        + 1.0 * echoed
        + 0.7 * in_title
        + 0.3 * claims
        + 0.5 * is_first
    )
    return scores


UNTRAINED: dict[str, Callable[[Body, Budget], Extract]] = {
    "lead": lead,
    "lexrank": most_central,
    "salience": most_salient,
}
