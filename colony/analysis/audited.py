"""The share of actions that the audit could check. It is rounded down, so that 100% means every one."""


def audited_share(audited: int, total: int) -> float:
    return 10_000 * audited // total / 10_000 if total else 0.0


def percent_audited(share: float) -> str:
    return f"{round(10_000 * share) // 100}% audited"
