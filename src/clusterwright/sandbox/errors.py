"""Refusals, in the shape that Google gives them."""

from typing import Any, Self

_STATUSES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    409: "ALREADY_EXISTS",
    412: "FAILED_PRECONDITION",
    429: "RESOURCE_EXHAUSTED",
    501: "UNIMPLEMENTED",
    503: "UNAVAILABLE",
}


class Refusal(Exception):
    def __init__(self, code: int, reason: str, message: str, status: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.message = message
        self.status = status or _STATUSES.get(code, "UNKNOWN")
        self.details: list[dict[str, Any]] = []

    def because(self, reason: str, **metadata: str) -> Self:
        info = {"@type": "type.googleapis.com/google.rpc.ErrorInfo", "domain": "googleapis.com"}
        self.details.append(info | {"reason": reason, "metadata": metadata})
        return self

    def body(self) -> dict[str, Any]:
        """Older APIs give `errors` and newer ones `status`. Clients of either ignore the other."""
        errors = [{"domain": "global", "reason": self.reason, "message": self.message}]
        error = {"code": self.code, "message": self.message, "errors": errors, "status": self.status}
        return {"error": error | ({"details": self.details} if self.details else {})}


class LateRefusal(Refusal):
    """The request is accepted, and its operation fails."""


def invalid(field: str, value: object, why: str) -> Refusal:
    return Refusal(400, "invalid", f"Invalid value for field '{field}': '{str(value)[:200]}'. {why}")


def required(field: str) -> Refusal:
    return Refusal(400, "required", f"Required field '{field}' not specified")


def bad_request(message: str) -> Refusal:
    return Refusal(400, "badRequest", message)


def failed_precondition(message: str) -> Refusal:
    return Refusal(400, "failedPrecondition", message, "FAILED_PRECONDITION")


def not_found(path: str, advice: str = "") -> Refusal:
    return Refusal(404, "notFound", f"The resource '{path}' was not found{advice}")


def already_exists(path: str, advice: str = "") -> Refusal:
    return Refusal(409, "alreadyExists", f"The resource '{path}' already exists{advice}")


def in_use(noun: str, path: str, user: str) -> Refusal:
    message = f"The {noun} resource '{path}' is already being used by '{user}'"
    return Refusal(400, "resourceInUseByAnotherResource", message, "FAILED_PRECONDITION")


def stale(what: str) -> Refusal:
    return Refusal(412, "conditionNotMet", f"The supplied {what} does not match the current one.")


def not_simulated(what: str) -> Refusal:
    """Terraform's provider does not retry a 501, so the message reaches the user at once."""
    return Refusal(501, "notImplemented", f"The sandbox does not simulate {what}.")
