"""BigQuery, and its connections to other databases."""

from clusterwright.sandbox.collection import Service
from clusterwright.sandbox.services.bigquery.connections import Connections
from clusterwright.sandbox.services.bigquery.tables import Datasets, TableData, Tables

SERVICE = Service("bigquery", {"datasets": Datasets, "tabledata": TableData, "tables": Tables})
CONNECTIONS = Service("bigqueryconnection", {"projects.locations.connections": Connections})
