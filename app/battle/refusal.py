"""Why a command did nothing."""

from pydantic import JsonValue, ValidationError


class Refusal(Exception):
    """`status` is the HTTP status; `details` join `code` and `message` in the answer."""

    def __init__(self, status: int, code: str, message: str, **details: JsonValue) -> None:
        super().__init__(message)
        self.status, self.code, self.message, self.details = status, code, message, details

    def body(self) -> dict[str, JsonValue]:
        return {"code": self.code, "message": self.message, **self.details}


def forbidden(message: str) -> Refusal:
    return Refusal(403, "forbidden", message)


def not_found(noun: str) -> Refusal:
    """A thing that is hidden and one that never was get the very same answer."""
    return Refusal(404, "not_found", f"There is no such {noun}.")


def not_now(message: str, code: str = "not_possible") -> Refusal:
    return Refusal(409, code, message)


def too_large(message: str) -> Refusal:
    return Refusal(413, "too_large", message)


def malformed(message: str) -> Refusal:
    return Refusal(422, "malformed", message)


def invalid(error: ValidationError, subject: str = "") -> Refusal:
    """The first few faults that pydantic found, each with its place."""
    faults = [
        f"{'.'.join(map(str, fault['loc'])) or 'value'}: {fault['msg']}"
        for fault in error.errors(include_input=False, include_url=False)[:3]
    ]
    return malformed(f"{subject}{'; '.join(faults)}."[:1000])
