"""`extabs study`."""

from collections.abc import Callable

import typer

from extabs.cli import options
from extabs.cli.console import print_json, print_table
from extabs.cli.request import training_request
from extabs_core.defaults import DEFAULT_STORE

_STUDIES = {
    "ablation": "Train and score every row of the published ablation, in both protocols.",
    "citations": "Predict citations, or any count, from the full text and from summaries of it.",
}


def _command(study: str) -> Callable[..., None]:
    def run(
        source: options.Source = None,
        preset: options.Preset = None,
        config: options.Config = None,
        changes: options.Changes = None,
        store: options.Store = DEFAULT_STORE,
        name: options.Name = None,
        force: options.Force = None,
        as_json: options.Json = False,
    ) -> None:
        from extabs.flows.launching import launch_study

        request = training_request(source, preset, config, changes, store, name)
        outcome = launch_study(study, request, force or [])
        if as_json:
            print_json(outcome.to_json())
            return
        for table in outcome.study.tables():
            print_table(table.columns, table.rows)
            print(f"  {table.caption}")
        links = {"Model": outcome.model, "Table": outcome.table, "Report": outcome.report}
        print("", *(f"{label}: {url}" for label, url in links.items() if url), sep="\n")

    return run


app = typer.Typer(help="Reproduce a published experiment.", no_args_is_help=True)
for study, purpose in _STUDIES.items():
    app.command(study, help=purpose)(_command(study))
