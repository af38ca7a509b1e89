"""Cloud Storage."""

from clusterwright.sandbox.collection import Service
from clusterwright.sandbox.operations import Operations
from clusterwright.sandbox.services.storage.acls import ObjectAcls
from clusterwright.sandbox.services.storage.buckets import Buckets, Caches, ServiceAgent
from clusterwright.sandbox.services.storage.objects import Objects

SERVICE = Service(
    "storage",
    {
        "anywhereCaches": Caches,
        "buckets": Buckets,
        "buckets.operations": Operations,
        "objectAccessControls": ObjectAcls,
        "objects": Objects,
        "projects.serviceAccount": ServiceAgent,
    },
)
