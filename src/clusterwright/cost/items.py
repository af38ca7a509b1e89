"""The pieces of a bill."""

from collections.abc import Iterator
from decimal import Decimal

from clusterwright.gcp.locations import may_be_region, region_of
from clusterwright.gcp.prices import BASE_PRICES, BASE_REGION, Price
from clusterwright.preview.parts import Part
from clusterwright.tuples import NamedTuple

NOT_YET_KNOWN = "it is not known before deployment"


class Priced(NamedTuple):
    what: str
    price: Price


class Unpriced(NamedTuple):
    what: str
    why: str

    def __str__(self) -> str:
        return f"{self.what}: {self.why}"


Item = Priced | Unpriced


def listed(what: str, price: Price | None, region: str, quantity: int | Decimal = 1) -> Item:
    if price is not None:
        return Priced(what, price * quantity)
    return Unpriced(what, f"no list price in {region}" if region else "its region is not known before deployment")


def at_base_price(what: str, price: Price | None, region: str, quantity: int | Decimal = 1) -> Iterator[Item]:
    """For what has a price only in the base region, where it costs least."""
    yield listed(what, price, region, quantity)
    if price is not None and region != BASE_REGION:
        yield Unpriced(what, f"counted at the price in {BASE_REGION}; {region or 'its region'} may cost more")


def base_item(what: str, key: str, region: str, quantity: int | Decimal = 1) -> Iterator[Item]:
    return at_base_price(what, BASE_PRICES.get(key), region, quantity)


def name_or(link: Part, default: str) -> str:
    """Empty if it is unknown."""
    return "" if link.is_unknown else link.last_name or default


def region_at(*places: Part, default: str = "") -> str:
    """That of the first region or zone that is given. Empty if it is unknown."""
    place = next((place.last_name for place in places if place.is_unknown or place.text), default)
    return region_of(place) if may_be_region(region_of(place)) else place
