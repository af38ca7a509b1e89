"""The GKE clusters that a blueprint makes, each with its node pools."""

from collections.abc import Iterator

from clusterwright.gcp.gke import DEFAULT_ZONES
from clusterwright.gcp.locations import may_be_zone
from clusterwright.preview.parts import Resource
from clusterwright.preview.preview import Preview
from clusterwright.tuples import NamedTuple


class Cluster(NamedTuple):
    resource: Resource
    id: str | None
    pools: list[Resource]

    def fewest_nodes(self, pool: Resource) -> int:
        """What is not known counts as none."""
        zones = len([*pool("node_locations")] or [*self.resource("node_locations")])
        zones = zones or (1 if may_be_zone(self.resource("location").text or "") else DEFAULT_ZONES)
        in_each = pool("node_count").number or pool("autoscaling", 0, "min_node_count").number or 0
        return int(pool("autoscaling", 0, "total_min_node_count").number or in_each * zones) * pool.stands_for


def clusters(preview: Preview) -> Iterator[Cluster]:
    for made in preview.resources("google_container_cluster"):
        place = [made(name).text for name in ("project", "location", "name")]
        path = "projects/{}/locations/{}/clusters/{}".format(*place) if all(place) else None
        pools = preview.resources("google_container_node_pool")
        yield Cluster(made, path, [pool for pool in pools if path and _cluster_of(pool) == path])


def _cluster_of(pool: Resource) -> str:
    """It is given by its ID or by its name."""
    given = pool("cluster").text or ""
    return (
        given if "/" in given else f"projects/{pool('project').text}/locations/{pool('location').text}/clusters/{given}"
    )
