"""Server CPU for the classroom (goal: 3x the baseline) and its rooms (unchanged poll: 1.5x)."""

from tests.support.benchmarking import (
    BenchmarkClient,
    build_get_cycle,
    build_repeated_step,
    run_comparison,
)

PHONE_COUNT = 30


def press_next(client):
    client.submit_action("next")


def join_room(server, code):
    phone = BenchmarkClient(server)
    phone.get_page(f"/r/{code}")
    phone.submit_action("stand")
    return phone


def run_benchmark():
    with run_comparison() as (server, report):
        for is_htmx, interface in [(True, "htmx"), (False, "plain form")]:
            teacher = BenchmarkClient(server, is_htmx)
            teacher.get_page("/classroom/")
            report(f"reveal, {interface}", teacher, build_repeated_step(teacher, "next"))
            teacher.get_page("/classroom/?lesson=free")
            report(f"free play, a long class, {interface}", teacher, press_next)
        teacher = BenchmarkClient(server)
        teacher.get_page("/classroom/?hand=8,8&dealer=9")
        for action in ["next", "working"]:
            teacher.submit_action(action)
        report("a step of the working", teacher, build_repeated_step(teacher, "next"), 20)

        teacher.get_page("/classroom/")
        code = teacher.submit_action("open_room").data["room"]
        phone, *_ = [join_room(server, code) for _ in range(PHONE_COUNT)]
        version = phone.page.build_submission("hit")[1]["version"]
        for label, seen_version, request_count in [("unchanged", version, 200), ("changed", 0, 40)]:
            poll = build_get_cycle([f"/r/{code}?version={seen_version}"], is_htmx=True)
            report(f"room, {label} poll", phone, poll, request_count)
        report("room, vote", phone, lambda phone: phone.submit_action("hit"), 20)
        reveal = build_repeated_step(teacher, "next")
        report(f"room, reveal of {PHONE_COUNT} votes", teacher, reveal, 20)
