import numpy as np
import pytest
from nltk import word_tokenize
from sumy.nlp.tokenizers import Tokenizer
from sumy.summarizers.lex_rank import LexRankSummarizer

from extabs_core.corpus.paper import count_words
from extabs_core.evaluation.rouge import rouge
from extabs_core.extractors.lexrank import lexrank, published_lexrank
from extabs_core.extractors.untrained import UNTRAINED, lead, most_central
from extabs_core.settings.models import Budget
from support.data import plos
from support.papers import body_of, made_up, real_papers

every_method = pytest.mark.parametrize("method", UNTRAINED.values())
FIVE = body_of("Ice melts.", "Seas rise.", "Towns flood.", "People move.", "Maps change.")


def test_lexrank_picks_the_sentence_that_links_the_others():
    body = body_of("Apples grow.", "Boats float.", "Cats sleep.", "Apples boats cats.")
    assert most_central(body, Budget(sentences=1)).sentences == ["Apples boats cats."]


@every_method
def test_identical_sentences_are_not_repeated(method):
    body = body_of("It is.", "It is.", "It is.")
    assert np.isfinite(lexrank(body.sentences)).all()
    assert method(body, Budget(sentences=3)).sentences == ["It is."]


@every_method
@pytest.mark.parametrize(("asked", "given"), [(1, 1), (3, 3), (9, 5)])
def test_a_number_of_sentences_is_met_where_the_paper_has_them(method, asked, given):
    picks = method(FIVE, Budget(sentences=asked)).picks
    assert len(picks) == given
    assert picks == sorted(picks)


@every_method
def test_a_text_with_no_full_stop_is_cut_to_the_budget(method):
    body = body_of(" ".join(f"word{n}" for n in range(900)))
    assert count_words(method(body, Budget(words=50)).sentences) == 50


@every_method
def test_a_sentence_with_a_missing_value_is_never_chosen(method):
    body = body_of("We reach [missing] percent on the task.", "We study one task in this paper.")
    assert method(body, Budget(sentences=2)).picks == [1]


def test_lead_stops_at_the_first_sentence_that_does_not_fit():
    body = body_of("One two three.", "Four five six seven eight.", "Nine.")
    assert lead(body, Budget(words=5)).sentences == ["One two three."]


def test_a_key_sentence_after_600_others_is_found():
    others = [f"Item{n} meets topic{n % 3}x." for n in range(600)]
    body = body_of(*others, "Topic0x topic1x topic2x meets.")
    assert lexrank(body.sentences)[600] == lexrank(body.sentences).max()


def test_salience_beats_the_other_untrained_methods_on_real_papers():
    papers = real_papers(plos(), 20)
    scores = {
        name: np.mean(
            [rouge(method(p.body, Budget()).sentences, p.abstract).rouge1 for p in papers]
        )
        for name, method in UNTRAINED.items()
    }
    assert max(scores, key=scores.get) == "salience"


@pytest.mark.parametrize("papers", [1, 20], ids=["one block", "several blocks"])
def test_the_published_lexrank_ranks_as_sumy_does(papers):
    sentences = [s for n in range(papers) for s in made_up(n).body.sentences]
    sentences += ["Lee's (2019) well-known bako, e.g. 3 miren/talvu: “koba”.", "1 + 2."]
    words = [
        [
            word.lower()
            for word in word_tokenize(one, preserve_line=True)
            if Tokenizer._is_word(word)
        ]
        for one in sentences
    ]
    sumy = LexRankSummarizer()
    links = sumy._create_matrix(words, 0.1, sumy._compute_tf(words), sumy._compute_idf(words))
    assert published_lexrank(sentences) == pytest.approx(sumy.power_method(links, 0.1))


def test_the_published_lexrank_is_finite_where_nothing_is_alike():
    assert list(published_lexrank(["1.", "2."])) == [0, 0]
