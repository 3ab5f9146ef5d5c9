"""The load test's results, printed one row at a time."""


class Report:
    def __init__(self):
        self.pass_count = self.fail_count = 0

    def record_check(self, description, has_passed, figure=""):
        self.pass_count += bool(has_passed)
        self.fail_count += not has_passed
        self.print_figure(description, figure, "ok" if has_passed else "FAIL")

    def print_figure(self, description, figure, status=""):
        print(f"  {status:<5}{description:<56} {figure}".rstrip(), flush=True)
