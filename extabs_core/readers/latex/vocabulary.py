"""What the commands and environments of LaTeX, its packages and the journals' classes are."""

from extabs_core.readers.latex.stream import commands, environments

PRELUDE = r"""
\def\texorpdfstring#1#2{#1} \def\enquote#1{``#1''} \def\say#1{``#1''} \def\textquote#1{``#1''}
\def\textsuperscript#1{\@script^{#1}} \def\textsubscript#1{\@script_{#1}} \def\nth#1{#1th}
\def\onedot{.\xspace} \def\ang#1{#1°} \def\ion#1#2{#1 #2} \def\IEEEPARstart#1#2{#1#2}
\def\PARstart#1#2{#1#2} \newcommand\lettrine[3][]{#2#3} \newcommand\replaced[3][]{#2}
\def\farcs{.″} \def\fdg{.°} \def\AtBeginDocument#1{#1} \def\mathchoice#1#2#3#4{#2}
\def\equation{\begin{equation}} \def\endequation{\end{equation}} \def\endabstract{\end{abstract}}
\def\beginsection#1\par{\section{#1}}
\def\newsec#1{\section{#1}} \def\subsec#1{\subsection{#1}} \def\bmhead#1{\subsection*{#1}}
\def\heading#1\endheading{\section{#1}} \def\head#1\endhead{\section{#1}}
\def\Refs#1\endRefs{\printbibliography} \def\document{\begin{document}}
\def\introduction{\section{Introduction}} \newcommand\conclusions[1][Conclusions]{\section{#1}}
\def\centerline#1{\par{#1}\par} \def\leftline#1{\par{#1}\par} \def\proclaim#1.{\par}
\def\pmod#1{\ (mod\ #1)} \def\eqalign#1{#1} \def\eqalignno#1{#1} \def\displaylines#1{#1}
\def\@firstoftwo#1#2{#1} \def\@secondoftwo#1#2{#2} \def\@gobble#1{}
"""

HEADING_LEVELS = {
    **dict.fromkeys(commands("chapter addchap"), 0),
    **dict.fromkeys(commands("section addsec"), 1),
    r"\subsection": 2,
    r"\subsubsection": 3,
    r"\paragraph": 4,
    r"\subparagraph": 5,
}
TITLES = commands("title Title TITLE icmltitle mlsystitle aistatstitle articletitle papertitle")
ABSTRACTS = commands("abstract Abstract ABSTRACT abst abstracts")
ACKNOWLEDGMENTS = commands(
    "acknowledgments acknowledgements acknowledgment acknowledgement ack acks"
)
APPENDICES = commands("appendix appendices APPENDIX") | environments("appendix appendices APPENDIX")
BIBLIOGRAPHIES = environments("thebibliography references biblist bibdiv mcitethebibliography")

CITATIONS = commands(
    """cite citep Citep parencite Parencite autocite Autocite citealp citenum citen onlinecite
    supercite smartcite citepalias citeNP cites parencites autocites upcite citeonline citealt
    citeyear citeyearpar shortcite"""
)
NAMED_CITATIONS = commands(
    "citet Citet textcite Textcite citeauthor citetalias newcite citeA citeN citeasnoun"
)
REFERENCES = commands("ref eqref pageref subref vref labelcref")
NAMED_REFERENCES = commands("cref Cref autoref Autoref crefrange Crefrange Vref")

DISPLAYS = environments("equation displaymath multline dmath")
DISPLAYED_ROWS = environments("align alignat flalign eqnarray gather IEEEeqnarray xalignat")
DRAWINGS = environments("tikzpicture picture pspicture pgfpicture circuitikz forest overpic")
FIGURES = DRAWINGS | environments(
    "figure wrapfigure sidewaysfigure SCfigure marginfigure teaserfigure floatingfigure figwindow"
)
TABLES = environments(
    """table wraptable sidewaystable longtable deluxetable splitdeluxetable planotable tabular
    tabularx tabulary xltabular supertabular tabu longtabu tblr longtblr tabbing threeparttable"""
)
ALGORITHMS = environments("algorithm algorithmic algorithm2e listing")
UNREAD_ENVIRONMENTS = environments(
    """keyword keywords IEEEkeywords acks ack acknowledgments acknowledgements acknowledgment
    acknowledgement IEEEbiography IEEEbiographynophoto biography highlights graphicalabstract
    icmlauthorlist acronym keypoints affiliations addendum credits dedication tocentry aug
    plainlanguagesummary"""
)
INLINE_ENVIRONMENTS = environments(
    "small footnotesize it em bf sloppypar linenomath subequations widetext inparaenum"
)

BOLD = commands("textbf bf bfseries textsc sc")
ITALIC = commands("emph textit it em itshape underline")
TITLE_SIZES = commands("Large LARGE huge Huge")
STYLES = (
    BOLD
    | ITALIC
    | TITLE_SIZES
    | commands(
        """text textrm textsf texttt textup textsl textmd textnormal rm sf tt sl rmfamily sffamily
        ttfamily scshape upshape slshape mdseries normalfont selectfont mbox hbox vbox fbox url
        path nolinkurl uline ul hl ce noindent indent centering raggedright raggedleft relax
        protect null leavevmode unskip ignorespaces begingroup endgroup bgroup egroup global long
        makeatletter makeatother nobreak allowbreak nolinebreak sloppy qed qedhere boldmath strut
        phantomsection MakeUppercase MakeLowercase uppercase lowercase nobreakdash noexpand
        frenchspacing FloatBarrier balance onecolumn tableofcontents linenumbers added
        allowdisplaybreaks endproof tiny scriptsize footnotesize small normalsize large"""
    )
)
PARAGRAPH_BREAKS = commands(
    "par medskip bigskip smallskip newpage clearpage cleardoublepage vfill maketitle eject endgraf"
)
LINE_BREAKS = commands(r"\ newline linebreak break hfill hfil cr and")
TAKE_A_LENGTH = commands(
    "vskip hskip kern penalty hrule vrule raise lower spacefactor magstep char"
)

_UNREAD = {
    1: """footnote footnotetext thanks marginpar marginnote endnote tablefootnote caption todo
        author address affiliation affil institute email date keywords keyword subjclass pacs
        preprint dedicatory ead cortext fntext tnotetext corref fnref tnoteref journal orcid
        orcidlink inst ccsdesc shorttitle shortauthors titlerunning authorrunning subtitle urladdr
        curraddr received revised accepted published submitjournal correspondingauthor software
        facility facilities altaffiliation altaffilmark collaboration homepage authornote markright
        icmlkeywords icmltitlerunning printAffiliationsAndNotice IEEEpubid runningtitle PACS
        runningauthor IEEEauthorblockN IEEEauthorblockA editor offprints titlenote
        documentclass documentstyle bibliographystyle nocite footcite credit
        excludecomment includecomment newminted newmintinline tikzset pgfplotsset lstset hypersetup
        vspace hspace addvspace phantom hphantom vphantom index glossary pagestyle thispagestyle
        pagenumbering color textcolor colorbox pagecolor scalebox raisebox rotatebox parbox
        adjustbox href hyperlink hypertarget foreignlanguage selectlanguage fontfamily fontseries
        fontshape linespread setstretch stepcounter refstepcounter newcounter newlength hyphenation
        theoremstyle enlargethispage lstinputlisting verbatiminput includepdf includeonly deleted
        sout part arabic roman Roman alph Alph value glsadd glsunset glsreset needspace typeout
        etocdepthtag graphicspath captionsetup noalign message special tikz
        halign tablefootmark tablenotemark ding symbol newcount newdimen newskip newbox the""",
    2: """setlength addtolength settowidth addtocounter markboth fontsize resizebox rule fcolorbox
        icmlauthor icmlaffiliation icmlcorrespondingauthor icmlsetsymbol altaffiltext addtocontents
        inputminted captionof counterwithout etocsettagdepth defcitealias colorlet epigraph
        nomenclature titlespacing pdfbookmark multicolumn""",
    3: "addcontentsline definecolor crefname Crefname lstnewenvironment",
    0: "hyperref makebox framebox footnotemark pagebreak nopagebreak printglossary today",
}
UNREAD = {name: count for count, names in _UNREAD.items() for name in commands(names)}
"""How many of a command's arguments are not prose. Any further argument is."""

GRAPHICS = commands("includegraphics epsfig psfig epsfbox epsffile plotone includesvg")

PROTECTED = frozenset().union(
    HEADING_LEVELS,
    CITATIONS,
    NAMED_CITATIONS,
    BIBLIOGRAPHIES,
    DISPLAYS,
    DISPLAYED_ROWS,
    FIGURES,
    TABLES,
    ALGORITHMS,
    UNREAD_ENVIRONMENTS,
    APPENDICES,
    environments("abstract document proof itemize enumerate description"),
    commands(
        """title abstract maketitle author date thanks keywords address affiliation email footnote
        caption label ref cref Cref autoref url href item par input include begin end
        bibliography xspace \\ def let fi else newcommand textbf emph"""
    ),
)
"""The commands whose meaning outlasts a redefinition."""
