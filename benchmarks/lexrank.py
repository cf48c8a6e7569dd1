"""LexRank beside sumy's, in time and in the sentences that they choose.

Usage: python benchmarks/lexrank.py SOURCE [PAPERS]

Both get the same sentences and split them into words themselves. Each summary has as many sentences
as its paper's abstract.
"""

import sys

import numpy as np
from measuring import cpu_seconds, print_hardware, print_ratio, read_papers
from nltk import word_tokenize
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.tokenizers import Tokenizer
from sumy.summarizers.lex_rank import LexRankSummarizer

from extabs_core.extractors.base import Assessment
from extabs_core.extractors.lexrank import lexrank, published_lexrank


class Words:
    """sumy's word tokenizer, without the sentence model that it would have to download."""

    def to_words(self, sentence):
        return tuple(filter(Tokenizer._is_word, word_tokenize(sentence, preserve_line=True)))


def sumy_summary(paper):
    sentences = [Sentence(text, Words()) for text in paper.body.sentences]
    document = ObjectDocumentModel([Paragraph(sentences)])
    return {str(sentence) for sentence in LexRankSummarizer()(document, len(paper.abstract))}


def summarizer(scores_of):
    def summary(paper):
        ranking = Assessment(scores_of(paper.body.sentences)).ranking
        return set(paper.body.at(ranking[: len(paper.abstract)]))

    return summary


def timed(summarize, papers):
    summaries = []
    seconds = cpu_seconds(lambda: summaries.extend(map(summarize, papers)))
    return 1000 * seconds / len(papers), summaries


def main(source, count="60"):
    papers = read_papers(source, int(count))
    print_hardware()
    print(
        f"{len(papers)} papers of {np.mean([len(p.body.sentences) for p in papers]):.0f} sentences"
    )
    theirs, expected = timed(sumy_summary, papers)
    for name, scores_of in {"published": published_lexrank, "extabs": lexrank}.items():
        ours, chosen = timed(summarizer(scores_of), papers)
        print_ratio(f"LexRank ({name})", "sumy", ours, theirs, "ms a paper")
        shared = np.array([len(a & b) / len(b) for a, b in zip(chosen, expected, strict=True)])
        print(f"  {shared.mean():.1%} of sumy's sentences; {(shared == 1).mean():.0%} of summaries")


if __name__ == "__main__":
    main(*sys.argv[1:])
