"""`extabs study`."""

import typer

from extabs.cli import options
from extabs.cli.console import print_json, print_table
from extabs.cli.training import training_request
from extabs_core.defaults import DEFAULT_STORE

study = typer.Typer(help="Reproduce a published experiment.", no_args_is_help=True)


@study.command()
def ablation(
    source: options.Source = None,
    preset: options.Preset = None,
    config: options.Config = None,
    changes: options.Changes = None,
    store: options.Store = DEFAULT_STORE,
    name: options.Name = None,
    force: options.Force = None,
    as_json: options.Json = False,
) -> None:
    """Train and score every row of the published ablation, with and without the true abstract."""
    from extabs.flows.launching import launch_ablation
    from extabs_core.studies.findings import FINDING_COLUMNS, ROW_COLUMNS

    request = training_request(source, preset, config, changes, store, name, None, force)
    outcome = launch_ablation(request)
    if as_json:
        print_json(outcome.to_json())
        return
    print_table(ROW_COLUMNS, outcome.study.row_cells())
    print_table(FINDING_COLUMNS, outcome.study.finding_cells())
    print(f"Table: {outcome.table}\nReport: {outcome.report}")
