"""Maths as one line that people can read: `\\alpha\\leq\\frac{x^2}{2}` gives `α ≤ x²/2`."""

import re
import unicodedata
from collections.abc import Callable

from extabs_core.readers.latex.stream import Stream, Tokens, commands, environments, is_command
from extabs_core.readers.latex.symbols import ACCENTS, MATH_ACCENTS, accented, symbol
from extabs_core.text.markers import span
from extabs_core.text.superscripts import SUPERSCRIPTS

_DEEPEST = 25
_TEXT = commands("text textrm textbf textit textsf texttt textsc textup textnormal emph mbox hbox")
_WORDY = _TEXT | commands("mathrm mathbf mathit mathsf mathtt")
_FONTS = _WORDY | commands("mathbb mathcal mathscr mathfrak bm boldsymbol")
_STYLES = commands(
    """mathrm mathbf mathit mathsf mathtt mathcal mathscr mathfrak mathnormal bm boldsymbol pmb rm
    bf it sf tt sc cal em scr frak bold boldmath displaystyle textstyle scriptstyle limits nolimits
    scriptscriptstyle nonumber notag big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr
    bigm middle mathop mathbin mathrel mathord mathopen mathclose ensuremath underline underbrace
    overbrace boxed smash small footnotesize scriptsize tiny large Large normalsize relax protect
    xspace allowbreak nobreak par substack mathclap qedhere hfill hline strut mathstrut noindent
    centering displaybreak intertext lefteqn nolinebreak linebreak mathring upshape sffamily
    mathinner bgroup egroup aftergroup mathpunct mathlarger mathsmaller lowercase phantomsection"""
)
_WITH_UNREAD_ARGUMENT = commands(
    """label tag ref eqref hspace vspace phantom vphantom hphantom color textcolor colorbox raisebox
    scalebox mspace footnote cite citep stackrel overset underset"""
)
_WITH_COLUMNS = environments("array alignedat subarray tabular IEEEeqnarraybox")
_RELATIONS = frozenset("=<>≤≥≠≈∼≃≅≡∝∈∉∋⊂⊆⊃⊇→←↔⇒⇐⇔↦⟶⟹⟺≪≫≲≳≺≻⪯⪰≔≜⩽⩾")
_OPERATORS = frozenset("+-±∓×∪∩∧∨⊗⊕")
_ENDS = _RELATIONS | _OPERATORS | {"", " ", *",.;)]}&"}
_SCRIPTS = {
    "^": SUPERSCRIPTS | dict(zip("∘o′*†", "°°′*†", strict=True)),
    "_": dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True)),
}
_BLACKBOARD = str.maketrans("CHNPQRZ", "ℂℍℕℙℚℝℤ")
_CHARACTERS = {"~": " ", "&": " ", " ": "", "$": "", "}": "", "'": "′", "''": "″", ",": ", "}
_SIMPLE = re.compile(r"√?[\w.\u0300-\u036f′*∞∂]*")
_NUMERIC_FRACTION = re.compile(r"\(?(\d+/\d+)\)?")
_NEEDLESS_SPACE = re.compile(r"(?<=[(\[{]) | (?=[)\]},_^⁰¹²³⁴-⁹₀-₉])|(?<=\d,) (?=\d{3}\b)")


def inline_maths(tokens: Tokens) -> str:
    """A maths span; or plain text, where maths mode only styles a name, as in `$\\textbf{Net}$`."""
    text = maths_text(tokens)
    solid = [token for token in tokens if token not in (" ", "{", "}")]
    is_name = len(text) > 2 and solid[0] in _WORDY and _styles_all(Stream(tokens))
    return text if is_name or not text else span("math", text)


def maths_text(tokens: Tokens) -> str:
    text = _NEEDLESS_SPACE.sub("", " ".join(_Formula(tokens, 0).read().split()))
    return unicodedata.normalize("NFC", text.replace(": =", " ≔"))


def _styles_all(stream: Stream) -> bool:
    stream.single()
    stream.argument()
    return not stream.ahead()


def _bracketed(text: str) -> str:
    text = text.strip()
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def _fraction_after(previous: str, fraction: str) -> str:
    """Two and a half is `2 1/2`, and no digit or slash runs into a numerator."""
    if previous.isdecimal() and (mixed := _NUMERIC_FRACTION.fullmatch(fraction)):
        return f" {mixed[1]} "
    runs_in = previous[-1].isalnum() and fraction[0].isdecimal()
    is_enclosed = fraction[0] == "(" and fraction.find(")") == len(fraction) - 1
    return f"({fraction})" if runs_in or (previous[-1] == "/" and not is_enclosed) else fraction


class _Formula:
    def __init__(self, tokens: Tokens, depth: int, *, is_text: bool = False) -> None:
        self._stream = Stream(tokens)
        self._depth = depth
        self._is_text = is_text

    def read(self) -> str:
        pieces: list[str] = []
        fences = [0]  # Where the content of each open `\left` starts. It bounds an `\over`.
        while token := self._stream.pop():
            if token == r"\over":
                pieces[fences[-1] :] = [self._over("".join(pieces[fences[-1] :]))]
            elif token == r"\left":
                fences.append(len(pieces) + (not self._stream.take(".")))
            elif token == r"\right":
                del fences[max(1, len(fences) - 1) :]
                self._stream.take(".")
            elif piece := self._piece(token):
                pieces.append(self._spaced(piece, pieces[-1] if pieces else ""))
        return "".join(pieces)

    def _spaced(self, piece: str, previous: str) -> str:
        """Space relations and operators, but not a sign, nor the lone symbol of `5$\\times$`."""
        if previous.startswith(("^", "_")) and len(previous) > 1 and piece[0].isalpha():
            return f" {piece}"
        if previous and "/" in piece[1:] and not self._is_text:
            return _fraction_after(previous, piece)
        if self._is_text or not self._stream.ahead() or not previous:
            return piece
        follows_operand = previous[-1] not in " ([{/⟨"
        is_spaced = piece in _RELATIONS or (piece in _OPERATORS and follows_operand)
        return f" {piece} " if is_spaced else piece

    def _piece(self, token: str) -> str:
        if is_command(token):
            return self._command(token)
        if token == "{":
            group = self._stream.until(("}",))
            text = self._nested(group, is_text=self._is_text)
            return self._enclosed(text) if r"\over" in group else text
        if token in _SCRIPTS:
            return self._script(token)
        return token if self._is_text and token in " ,'" else _CHARACTERS.get(token, token)

    def _command(self, command: str) -> str:
        if command in _READERS:
            return _READERS[command](self)
        if command.endswith("}") and len(command) > 2:
            return self._environment(command)
        if command in _TEXT:
            return self._argument(is_text=True)
        if command in _STYLES:
            return ""
        if command in _WITH_UNREAD_ARGUMENT:
            self._stream.options()
            self._stream.argument()
            return ""
        if command in MATH_ACCENTS or (self._is_text and command in ACCENTS):
            base = self._argument()
            return accented(MATH_ACCENTS.get(command, command), base) if len(base) == 1 else base
        text = symbol(command)
        return self._function(command[1:]) if text is None else text

    def _argument(self, *, is_text: bool = False) -> str:
        tokens = self._stream.argument()
        if len(tokens) == 1 and tokens[0] in _FONTS:
            tokens += ["{", *self._stream.argument(), "}"]
        return self._nested(tokens, is_text=is_text)

    def _nested(self, tokens: Tokens, *, is_text: bool) -> str:
        if self._depth >= _DEEPEST:
            return "…"
        return _Formula(tokens, self._depth + 1, is_text=is_text).read()

    def _function(self, name: str) -> str:
        """A word such as `log`, apart from its neighbours."""
        if name.startswith("IEEE"):
            return ""
        if self._stream.peek() == "{":
            argument = self._argument()
            return f" {name}{argument}" if argument[:1] in "([" else f" {name}({argument})"
        return f" {name}" if self._stream.ahead() in ("(", "[", r"\left") else f" {name} "

    def _script(self, mark: str) -> str:
        text = "".join(self._argument().split())
        small = _SCRIPTS[mark]
        if all(character in small for character in text):
            return "".join(small[character] for character in text)
        is_plain = len(text) == 1 or text.isalnum() or (text[0], text[-1]) == ("(", ")")
        return mark + (text if is_plain else f"({text})")

    def _fraction(self) -> str:
        return self._enclosed(f"{_bracketed(self._argument())}/{_bracketed(self._argument())}")

    def _enclosed(self, fraction: str) -> str:
        """In brackets, where what follows would join its denominator."""
        following = self._stream.ahead()
        sign = symbol(following) if is_command(following) else following
        stands_alone = following == r"\right" or sign in _ENDS
        return fraction if stands_alone else f"({fraction})"

    def _root(self) -> str:
        degree = "".join(self._stream.optional() or ())
        return "".join(_SCRIPTS["^"].get(c, c) for c in degree if c.isalnum()) + (
            "√" + _bracketed(self._argument())
        )

    def _over(self, above: str) -> str:
        below: Tokens = []
        depth = 0
        while (token := self._stream.peek()) and (depth or token != r"\right"):
            depth += (token == r"\left") - (token == r"\right")
            below.append(self._stream.pop())
        return f"{_bracketed(above)}/{_bracketed(self._nested(below, is_text=self._is_text))}"

    def _environment(self, token: str) -> str:
        if token in _WITH_COLUMNS:
            self._stream.options()
            self._stream.argument()
        return " "

    def _row_end(self) -> str:
        self._stream.options()
        return " "

    def _operator_name(self) -> str:
        self._stream.take("*")
        return self._function(self._argument().strip())

    def _negation(self) -> str:
        return unicodedata.normalize("NFC", self._argument() + "\u0338")

    def _labelled(self, arrow: str) -> str:
        self._stream.options()
        self._stream.argument()
        return arrow

    def _kern(self) -> str:
        self._stream.skip_spaces()
        while self._stream.peek() in ("-", ".") or self._stream.peek()[:1].isdigit():
            self._stream.pop()
        return ""


_READERS: dict[str, Callable[[_Formula], str]] = {
    **dict.fromkeys(commands("frac dfrac tfrac cfrac nicefrac sfrac"), _Formula._fraction),
    **dict.fromkeys(commands("kern mkern hskip mskip"), _Formula._kern),
    **dict.fromkeys(
        commands("mathbb mathds mathbbm Bbb"), lambda f: f._argument().translate(_BLACKBOARD)
    ),
    r"\sqrt": _Formula._root,
    "\\\\": _Formula._row_end,
    r"\operatorname": _Formula._operator_name,
    r"\not": _Formula._negation,
    r"\xrightarrow": lambda f: f._labelled("→"),
    r"\xleftarrow": lambda f: f._labelled("←"),
    r"\binom": lambda f: f"C({f._argument()}, {f._argument()})",
    r"\abs": lambda f: f"|{f._argument()}|",
    r"\norm": lambda f: f"‖{f._argument()}‖",
    r"\ket": lambda f: f"|{f._argument()}⟩",
    r"\bra": lambda f: f"⟨{f._argument()}|",
    r"\braket": lambda f: f"⟨{f._argument()}⟩",
}
