"""Generated requests, built from the discovery documents."""

import re
from ipaddress import IPv4Network
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sandbox_support import (
    ACCOUNTS,
    BUCKETS,
    DATASETS,
    FILESTORE,
    GLOBAL,
    NETWORK,
    REGION,
    SECRETS,
    SQL,
    TPUS,
    ZONE,
    Cloud,
    database,
    flex_group,
    share,
    subnetwork,
    table,
    template,
    tpu,
    vm,
)

from clusterwright.sandbox import discovery
from clusterwright.sandbox.discovery import load_api
from clusterwright.sandbox.services import SERVICES

ACCOUNT = "worker@lab.iam.gserviceaccount.com"
PARAMETERS = {
    **dict.fromkeys(["project", "projectId", "projectsId", "v1Id1"], "lab"),
    **dict.fromkeys(["zone", "locationsId"], "us-central1-a"),
    "region": "us-central1",
    "network": "net",
    "versionsId": "1",
    "subnetwork": "sub",
    "serviceAccountsId": ACCOUNT,
    "servicesId": "servicenetworking.googleapis.com",
}
QUERY = (
    "project=lab&instanceId=new&updateMask=labels,fileShares,networks&deviceName=persistent-disk-0&autoDelete=true"
    f"&networkInterface=nic0&accessConfig=one&network={NETWORK}&uploadType=media&name=one&ifMetagenerationMatch=1"
    "&secretId=new&nodeId=new&size=1"
)
WORDS = ["", "one", "new", "net", "sub", "a/b", "é\0", "\ud800", "10.5.0.0/24", "10.0.0.9", "tcp", NETWORK]
VALID = {
    f"{ZONE}/instances": vm("one"),
    f"{GLOBAL}/firewalls": {"name": "one", "network": "net", "allowed": [{"IPProtocol": "tcp"}]},
    f"{GLOBAL}/addresses": {"name": "one"},
    f"{GLOBAL}/images": {"name": "one"},
    f"{REGION}/addresses": {"name": "one"},
    f"{REGION}/routers": {"name": "one", "network": "net"},
    f"{REGION}/subnetworks": subnetwork("one", "10.7.0.0/24"),
    f"{REGION}/resourcePolicies": {"name": "one"},
    f"{FILESTORE}?instanceId=one": share(),
    f"{BUCKETS}?project=lab": {"name": "one"},
    f"/upload{BUCKETS}/one/o?uploadType=media&name=one": {},
    ACCOUNTS: {"accountId": "worker"},
    f"{GLOBAL}/instanceTemplates": template("one"),
    f"{GLOBAL}/healthChecks": {"name": "one", "type": "TCP", "tcpHealthCheck": {"port": 22}},
    f"{ZONE}/instanceGroupManagers": {"name": "one", "targetSize": 0, "instanceTemplate": "one"},
    f"{REGION}/instanceGroupManagers": flex_group("one", "one"),
    f"{REGION}/instanceGroupManagers/one/resizeRequests": {"name": "one", "resizeBy": 1},
    f"{ZONE}/instances/bulkInsert": {"count": 1, "namePattern": "z-###", "sourceInstanceTemplate": "one"},
    f"{REGION}/instances/bulkInsert": {"count": 1, "namePattern": "r-###", "sourceInstanceTemplate": "one"},
    SQL: database("one"),
    f"{SQL}/one/databases": {"name": "one"},
    f"{SQL}/one/users": {"name": "one"},
    f"{SECRETS}?secretId=one": {"replication": {"automatic": {}}},
    f"{SECRETS}/one:addVersion": {"payload": {"data": "b25l"}},
    DATASETS: {"datasetReference": {"datasetId": "one"}},
    f"{DATASETS}/one/tables": table("one", one="STRING"),
    f"{DATASETS}/one/tables/one/insertAll": {"rows": [{"json": {"one": "one"}}]},
    "/bigqueryconnection/v1/projects/lab/locations/us-central1-a/connections?connectionId=one": {"cloudResource": {}},
    f"{TPUS}?nodeId=one": tpu(),
}


def simulated_methods():
    for name, service in SERVICES.items():
        for method in load_api(name).methods:
            rule = re.sub("([A-Z])", r"_\1", method.name).lower()
            if hasattr(service.collections.get(method.collection), rule):
                yield name, method


def filled():
    cloud = Cloud().with_network()
    for target, body in VALID.items():
        cloud.post(target, body)
    return cloud


def target_of(service, method):
    path = re.sub(r"{(\w+)}", lambda found: PARAMETERS.get(found[1], "one"), method.template)
    return f"/{service}/{load_api(service).version}/{path}"


def generate(random, schema, schemas, base=None):
    """`base` with a few fields changed, or a new value."""
    schema = schemas[schema["$ref"]] if "$ref" in schema else schema
    if random.random() < 0.05:
        return None
    if fields := schema.get("properties"):
        base = base or {}
        names = random.sample(sorted(fields), min(2, len(fields))) + random.sample(sorted(base), min(1, len(base)))
        return base | {name: generate(random, fields[name], schemas, base.get(name)) for name in names}
    match schema["type"]:
        case "any":
            return random.choice([*WORDS, 1, [], {}])
        case "array":
            return [generate(random, schema["items"], schemas, item) for item in base or [None] * random.randrange(3)]
        case "object":
            entry = schema.get("additionalProperties")
            return {random.choice(WORDS): generate(random, entry, schemas)} if entry else {}
        case "boolean":
            return random.random() < 0.5
    numeric = schema["type"] == "number" or "int" in schema.get("format", "")
    return random.choice(schema.get("enum") or ([0, 1, 24, 20480] if numeric else WORDS))


@settings(max_examples=6, suppress_health_check=list(HealthCheck))
@given(st.randoms(use_true_random=True))
def test_any_request_gets_an_answer_and_a_refusal_changes_nothing(random):
    cloud, methods = filled(), list(simulated_methods())
    random.shuffle(methods)
    for service, method in sorted(methods, key=lambda pair: pair[1].verb == "DELETE"):
        target = target_of(service, method)
        base = next((body for path, body in VALID.items() if path.partition("?")[0] == target), {})
        base = base | {"name": "new"} if "name" in base else base
        body = method.request and generate(random, {"$ref": method.request}, load_api(service).schemas, base)
        before = cloud.store.everything()
        response = cloud.send(method.verb, f"{target}?{QUERY}", body)
        assert response.status in (200, 204, 400, 403, 404, 409, 412, 501), (target, response)
        if response.status >= 400:
            assert cloud.store.everything() == before


def misfits(value, schema, schemas, where):
    schema = schemas[schema["$ref"]] if "$ref" in schema else schema
    kinds = {"object": dict, "array": list, "string": str, "boolean": bool, "integer": int, "number": int | float}
    if not isinstance(value, kinds[schema["type"]]) or value not in schema.get("enum", [value]):
        yield where
    elif isinstance(value, list):
        for item in value:
            yield from misfits(item, schema["items"], schemas, where)
    elif "properties" in schema:
        for name, item in value.items():
            field = schema["properties"].get(name)
            yield from misfits(item, field, schemas, f"{where}.{name}") if field else [f"{where}.{name}"]


def test_answers_fit_the_schemas_that_google_publishes():
    cloud, checked = filled(), set()
    for service, method in simulated_methods():
        if method.name == "get" and (response := cloud.send("GET", target_of(service, method))).status == 200:
            schema = {"$ref": method.response}
            assert list(misfits(response.content, schema, load_api(service).schemas, method.response)) == []
            checked.add(method.response)
    assert checked >= {"Instance", "Network", "Disk", "Bucket", "Object", "ServiceAccount", "Reservation", "Project"}
    assert checked >= {"InstanceTemplate", "InstanceGroupManager", "InstanceGroupManagerResizeRequest", "Node", "Table"}
    assert checked >= {"DatabaseInstance", "User", "Secret", "SecretVersion", "FutureReservation", "NetworkAttachment"}


def test_the_operation_of_a_failed_bulk_insert_fits_its_schema():
    cloud = filled()
    cloud.fault("quota")
    operation = cloud.send("POST", target := f"{REGION}/instances/bulkInsert", VALID[target]).content
    assert operation["error"]["errors"][1]["errorDetails"]
    assert list(misfits(operation, {"$ref": "Operation"}, load_api("compute").schemas, "Operation")) == []


@pytest.mark.parametrize("name", SERVICES)
def test_every_collection_with_rules_is_in_its_discovery_document(name):
    versions = (path.stem for path in Path(discovery.__file__).parent.glob(f"apis/{name}.*json"))
    assert set(SERVICES[name].collections) == {
        method.collection for api in versions for method in load_api(api).methods
    }


@settings(max_examples=40)
@given(st.lists(st.tuples(st.none() | st.integers(0, 63), st.integers(18, 24)), max_size=8))
def test_ranges_are_refused_exactly_when_they_overlap_and_allocated_ones_never_do(requests):
    cloud, held = Cloud().with_network(), []
    for index, (third, length) in enumerate(requests):
        body = {"name": f"r{index}", "addressType": "INTERNAL", "network": "net", "prefixLength": length}
        if third is None:
            cloud.post(f"{GLOBAL}/addresses", body)
            block = IPv4Network((cloud.get(f"{GLOBAL}/addresses/r{index}")["address"], length))
            accepted = True
        else:
            block = IPv4Network((f"10.255.{192 + third}.0", length), strict=False)
            accepted = cloud.send("POST", f"{REGION}/subnetworks", subnetwork(f"r{index}", str(block))).status == 200
        assert accepted != any(map(block.overlaps, held))
        held += [block] * accepted
