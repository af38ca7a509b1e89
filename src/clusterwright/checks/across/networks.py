"""The networks that a blueprint makes or looks up, and on which of them an interface is."""

from functools import lru_cache
from ipaddress import IPv4Network

from clusterwright.checks.across.sources import wirings
from clusterwright.diagnostics import Severity, Span
from clusterwright.gcp.links import last_name
from clusterwright.gcp.networks import rdma_profile
from clusterwright.preview.parts import Part, Resource
from clusterwright.preview.preview import Preview
from clusterwright.tuples import NamedTuple

_BRIDGES = (
    "google_compute_network_peering",
    "google_compute_vpn_tunnel",
    "google_compute_interconnect_attachment",
    "google_network_connectivity_spoke",
)


class Attachment(NamedTuple):
    network: str | None  # its ID, if that can be told
    given: Part  # what says so
    subnetwork: Resource | None = None  # if the blueprint makes it
    outside: str | None = None  # the ID of a subnetwork that the blueprint surely does not make

    def __str__(self) -> str:
        if self.network:
            return f"the network `{last_name(self.network)}`"
        return f"the existing subnetwork `{last_name(self.outside or '')}`"


@lru_cache(maxsize=1024)
def ipv4_range(text: str | None) -> IPv4Network | None:
    """An address alone is a range of one."""
    try:
        return IPv4Network(text, strict=False) if text else None
    except ValueError:
        return None


def _brings_its_subnetwork(network: Resource) -> bool:
    profile = rdma_profile(network("network_profile").text or "")
    return bool(profile and profile.is_metal)


class Networks:
    def __init__(self, preview: Preview) -> None:
        self.preview = preview
        self.made: dict[str, Resource] = {}
        self.ambiguous: set[str] = set()  # made twice, which is a mistake of its own
        for network in preview.resources("google_compute_network"):
            if (key := self.id_of(network("name"), network)) and self.made.setdefault(key, network) is not network:
                self.ambiguous.add(key)
        subnetworks = [(self._own_id(each), each) for each in preview.resources("google_compute_subnetwork")]
        self.subnetworks = {key: each for key, each in subnetworks if key}
        self.are_bridged = not preview.sees_all(*_BRIDGES) or any(preview.resources(*_BRIDGES))
        self.all_are_listed = (
            preview.sees_all("google_compute_network", "google_compute_subnetwork")
            and all(key for key, _ in subnetworks)
            and all(each("auto_create_subnetworks").flag is False for each in self.made.values())
            and not any(map(_brings_its_subnetwork, self.made.values()))
        )
        self._looked_up = {
            each.module_id: self.id_of(each("name"), each) for each in preview.data("google_compute_network")
        }
        self._network_of_looked_up = {
            key: self._looked_up.get(each.module_id)
            for each in preview.data("google_compute_subnetwork")
            if (key := self._own_id(each))
        }
        self._looked_up_regions = {
            each.module_id: self.default(each, "region") for each in preview.data("google_compute_subnetwork")
        }
        self._regions = set(self._looked_up_regions.values())
        self._switches = {fact.module_id: fact for fact in preview.facts("network")}

    def default(self, owner: Resource, name: str) -> str | None:
        """A resource's project, region or zone, which its provider takes from the variables if it is left out."""
        if not (part := owner(name)).is_null:
            return part.text
        value = self.preview.expansion.values.get("project_id" if name == "project" else name)
        return value if isinstance(value, str) else None

    def id_of(self, network: Part, owner: Resource) -> str | None:
        """From a link or a name."""
        text = network.text or ""
        if (start := text.find("projects/")) >= 0:
            return text[start:]
        project = text and self.default(owner, "project")
        return f"projects/{project}/global/networks/{last_name(text)}" if project else None

    def named(self, network: Part, owner: Resource) -> Attachment:
        return Attachment(self.id_of(network, owner), network)

    def attachment(self, interface: Part, owner: Resource, region: str | None) -> Attachment:
        given, network = interface["subnetwork"], self.named(interface["network"], owner)
        if given.is_unknown and not network.network and len(self.made) + len(self._looked_up) > 1:
            looked_up = (self._looked_up[each.name] for each in wirings(given) if each.name in self._looked_up)
            return Attachment(next(looked_up, None), given)
        project = interface["subnetwork_project"]
        key = _subnetwork_id(given.text, self.default(owner, "project") if project.is_null else project.text, region)
        if key is None:
            return network
        if made := self.subnetworks.get(key):
            return Attachment(self.id_of(made("network"), made), given, made)
        outside = key if self.all_are_listed else None
        return Attachment(self._network_of_looked_up.get(key) or network.network, given, None, outside)

    def region_other_than(self, region: str, subnetwork: Part) -> str | None:
        """The subnetwork's, if it is known to be another."""
        found = (subnetwork.text or "").partition("regions/")[2].partition("/")[0] or None
        if subnetwork.is_unknown and self._regions - {region}:
            found = next(filter(None, (self._looked_up_regions.get(each.name) for each in wirings(subnetwork))), None)
        return None if found == region else found

    def is_new(self, network: str | None) -> bool:
        """If so, it has only what the blueprint gives it."""
        return network in self.made and network not in self.ambiguous

    def separation(self, one: Attachment, other: Attachment) -> Severity | None:
        """None if they may be on one network. Networks that exist already may be joined in ways that we cannot see."""
        if self.are_bridged or (one.network and one.network == other.network):
            return None
        if not all(each.network or each.outside for each in (one, other)):
            return None
        if one.network in self.made or other.network in self.made:
            return "error"
        return "warning" if one.network and other.network else None

    def maker(self, network: str | None) -> str | None:
        """The module to put in `use` to get this network."""
        if network in self.made:
            return self.made[network].module_id
        return next((module_id for module_id, key in self._looked_up.items() if key and key == network), None)

    def switch(self, network: str, name: str) -> tuple[Span, str | None]:
        """Where a new network is denied something, and by which setting. Else its module's id."""
        made = self.made[network]
        fact = self._switches.get(made.module_id)
        origins = (origin for origin in fact(name).origins() if origin.is_written) if fact else iter(())
        origin = next(origins, None)
        return (origin.span, str(origin)) if origin else (made.arguments.fallback, None)

    def _own_id(self, subnetwork: Resource) -> str | None:
        name = subnetwork("name").text or subnetwork("self_link").text
        return _subnetwork_id(name, self.default(subnetwork, "project"), self.default(subnetwork, "region"))


def _subnetwork_id(text: str | None, project: str | None, region: str | None) -> str | None:
    if text and (start := text.find("projects/")) >= 0:
        return text[start:]
    if text and project and text.startswith("regions/"):
        return f"projects/{project}/{text}"
    return f"projects/{project}/regions/{region}/subnetworks/{text}" if text and project and region else None
