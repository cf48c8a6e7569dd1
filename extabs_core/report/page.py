"""What both pages share: one file, whose policy lets it run its own style and script alone."""

import base64
import hashlib

from extabs_core.report.templates import render


def page(name: str, title: str, /, *, scripted: bool = False, **values: object) -> str:
    """The page of the templates called `name`, in ASCII, which no terminal or shell can garble."""
    style = render("page.css") + render(f"{name}.css")
    script = render(f"{name}.js") if scripted else ""
    policy = (
        f"default-src 'none'; style-src {_allowing(style)}; script-src {_allowing(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    body = render(f"{name}.html", **values)
    html = render("page.html", title=title, policy=policy, style=style, script=script, body=body)
    return html.encode("ascii", "xmlcharrefreplace").decode()


def _allowing(code: str) -> str:
    digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
    return f"'sha256-{digest}'" if code else "'none'"
