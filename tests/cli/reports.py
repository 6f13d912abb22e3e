"""Reading the warnings in a report."""


def codes(holder):
    """Of one shot, or of the report apart from its shots."""
    return [warning["code"] for warning in holder["warnings"]]


def all_warnings(report):
    return [warning for holder in (report, *report["shots"]) for warning in holder["warnings"]]
