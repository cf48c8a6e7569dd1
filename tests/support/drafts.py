"""What a reader's draft comes to, in a form that is easy to compare."""

from extabs_core.readers.assemble import assemble


def sections(draft, form="readable"):
    return {
        section.title: [getattr(sentence, form) for sentence in section.sentences]
        for section in assemble(draft).sections
    }


def body(draft, form="readable"):
    return [getattr(s, form) for section in assemble(draft).sections for s in section.sentences]


def abstract(draft):
    return [sentence.readable for sentence in assemble(draft).abstract]
