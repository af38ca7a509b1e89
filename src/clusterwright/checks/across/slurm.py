"""What a Slurm cluster's own code lets pass. It refuses two default partitions, and unlike things of one name."""

from collections.abc import Iterator

from clusterwright.checks.across.sources import elsewhere, makers, wirings
from clusterwright.diagnostics import Diagnostic, listed
from clusterwright.preview.parts import Part
from clusterwright.preview.preview import Preview


def a_partition_is_the_default(preview: Preview) -> Iterator[Diagnostic]:
    for cluster in preview.facts("slurm_cluster"):
        partitions = list(cluster("partitions"))
        if not partitions or not cluster("needs_default").flag or cluster("default_partitions").value != []:
            continue
        if len({each["name"].text for each in partitions}) < len(partitions):
            continue
        span = min((each["is_default"].span for each in partitions), key=lambda span: span.line)
        names = listed(sorted(each["name"].text or "?" for each in partitions))
        message = f"`{cluster.module_id}` has no default partition, so Slurm refuses each job that names none"
        hint = f"set `is_default: true` on {'the partition' if len(partitions) == 1 else 'one of'} {names}"
        related = elsewhere(span, [("the controller", cluster.arguments.fallback)])
        yield Diagnostic("no-default-partition", message, span, hint, "warning", related)


def nodesets_stay_apart(preview: Preview) -> Iterator[Diagnostic]:
    """A nodeset reaches the controller once for each of its partitions, so two that are alike pass for one."""
    for cluster in preview.facts("slurm_cluster"):
        copies: dict[str | None, list[Part]] = {}
        for nodeset in cluster("nodesets"):
            copies.setdefault(nodeset["name"].text, []).append(nodeset)
        for name, (first, *others) in copies.items():
            if not name or not others or any(other.value != first.value for other in others):
                continue
            modules = {maker for each in (first, *others) for maker in makers(wirings(each["name"]))}
            if len(modules) > 1:
                *earlier, span = sorted((preview.setting(each, "name").span for each in modules), key=lambda s: s.line)
                message = f"{listed(sorted(modules))} are both called `{name}`, so Slurm gets the nodes of only one"
                related = elsewhere(span, [("the other nodeset", each) for each in earlier])
                yield Diagnostic("name-collision", message, span, "give each its own `name`", "warning", related)
