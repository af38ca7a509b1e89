import json
from pathlib import Path

import click

from clusterwright.cli.output import print_warning
from clusterwright.diagnostics import Report, UserError


@click.command("schema")
@click.argument("blueprints", nargs=-1, metavar="[BLUEPRINT]...", type=click.Path(path_type=Path))
def command(blueprints: tuple[Path, ...]) -> None:
    """Print a JSON Schema of blueprints, for editors.

    It covers the built-in modules, and the local and remote ones of each BLUEPRINT. In an editor that uses
    yaml-language-server, save it and name it in the blueprint's first line:

    \b
      clusterwright schema > clusterwright.schema.json
      # yaml-language-server: $schema=clusterwright.schema.json
    """
    from clusterwright.authoring.schema import blueprint_schema
    from clusterwright.blueprint.structure import read_blueprint
    from clusterwright.modules.addresses import without_secrets
    from clusterwright.modules.finder import ModuleFinder
    from clusterwright.modules.sources import is_builtin

    finder, others = ModuleFinder(Path()), {}
    groups = [group for path in blueprints for group in read_blueprint(path, Report()).groups]
    for spec in (spec for group in groups for spec in group.modules):
        source, span = spec.source
        if without_secrets(source) != source:
            print_warning(f"{span}: left out of the schema, since its address holds a credential")
        elif source and not is_builtin(source):
            try:
                others[source] = finder.find(source, spec.kind)
            except UserError as error:  # a blueprint that is still being written deserves the rest
                print_warning(f"{span}: left out of the schema: {error.message}")
    builtins = [finder.find(f"modules/{path}", None) for path in finder.builtins]
    click.echo(json.dumps(blueprint_schema(builtins, others), separators=(",", ":")))
