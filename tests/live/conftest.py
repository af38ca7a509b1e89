"""The sandbox's engine behind a web server, with answers that a test can replace by ones in Google's shape."""

import fnmatch

import pytest
from loopback import serving
from sandbox_support import Cloud

from clusterwright.blueprint.overrides import Overrides, apply_overrides
from clusterwright.blueprint.structure import read_blueprint
from clusterwright.checks.live.run import check_project
from clusterwright.diagnostics import Report, in_reading_order
from clusterwright.expand.expander import expand
from clusterwright.gcp.client import Client
from clusterwright.modules.finder import ModuleFinder
from clusterwright.preview.preview import Preview

APIS = {
    "COMPUTE": "compute/v1",
    "IAM": "iam/v1",
    "RESOURCE_MANAGER": "cloudresourcemanager/v1",
    "SERVICE_USAGE": "serviceusage/v1",
}


class Live:
    def __init__(self, project):
        self.project = project
        self.cloud = Cloud()
        self.previews = {}
        self.replaced = {}  # by a pattern for the end of the path: a reply, or a function of the request

    def answer(self, request):
        for pattern, reply in self.replaced.items():
            if fnmatch.fnmatchcase(request.path, f"*{pattern}") and (
                reply := reply(request) if callable(reply) else reply
            ):
                return reply
        response = self.cloud.send(request.verb, request.target)
        return response.status, response.content

    def refuse(self, pattern, status=403, reason="forbidden"):
        error = {"code": status, "message": f"It is {reason}.", "errors": [{"reason": reason}]}
        self.replaced[pattern] = status, {"error": error}

    def quotas(self, pattern="/regions/us-central1", **limits):
        """Each is a limit, or a limit and the usage."""
        pairs = {name: each if isinstance(each, tuple) else (each, 0) for name, each in limits.items()}
        quotas = [{"metric": name, "limit": float(most), "usage": float(used)} for name, (most, used) in pairs.items()]
        self.replaced[pattern] = lambda asked: (200, self.cloud.get(asked.target) | {"quotas": quotas})

    def problems(self, text, groups=None, **overrides):
        def connect(from_provider):
            return Client(self.environment | from_provider, sleep=lambda _: None)

        if (key := repr((text, overrides))) not in self.previews:
            report = Report()  # the offline checks are left out
            written = read_blueprint(self.project.write("b.yaml", text), report)
            written = apply_overrides(written, Overrides(**overrides), report)
            self.previews[key] = Preview(expand(written, ModuleFinder(self.project.path), report))
            assert not report.has_errors, report
        return in_reading_order(check_project(self.previews[key], connect, groups))

    def found(self, text, **options):
        """Each diagnostic's severity, its code, and its line with the marked text in angle brackets."""
        return [f"{each.severity} {each.code}: {quoted(each.span)}" for each in self.problems(text, **options)]

    def asked(self, word):
        return [request for request in self.requests if word in request.path]


def quoted(span):
    line, start = span.document.lines[span.line - 1], span.column - 1
    return f"{line[:start].split()[-1]} <{line[start : start + span.length]}>".lstrip("{[")


@pytest.fixture
def live(project):
    made = Live(project)
    with serving(made.answer) as server:
        made.requests = server.requests
        made.environment = {f"GOOGLE_{name}_CUSTOM_ENDPOINT": f"{server.url}/{api}/" for name, api in APIS.items()}
        made.environment["GOOGLE_OAUTH_ACCESS_TOKEN"] = "token"
        yield made
    made.cloud.store.close()
