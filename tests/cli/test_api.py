"""The HTTP API, driven with curl on loopback. Each reply is held against the OpenAPI description."""

import json
import os
import re
import sqlite3
import subprocess
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import jsonschema

import support
from support import CLEAN, ENDLESS_RULE, PEOPLE, PROJECT, TEAMS, source

TOKEN = "only-for-this-test"
FEED = "/api/v1/subscription/feed/job"
SLOW = "/api/v1/subscription/slow/job"
DESCRIPTION = json.loads((support.ROOT / "data/api/openapi.json").read_text(encoding="utf-8"))

Reply = namedtuple("Reply", "status headers body")


def find_operation(method, path):
    for template, operations in DESCRIPTION["paths"].items():
        if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path.split("?")[0]):
            return operations.get(method.lower())
    return None


def assert_described(method, path, reply):
    schema = {"$ref": "#/components/schemas/Error"}
    if operation := find_operation(method, path):
        response = operation["responses"][str(reply.status)]
        if "$ref" in response:
            response = DESCRIPTION["components"]["responses"][response["$ref"].split("/")[-1]]
        schema = response["content"]["application/json"]["schema"]
    jsonschema.Draft202012Validator(schema | {"components": DESCRIPTION["components"]}).validate(reply.body)


class ApiTest(support.CliTest):
    def setUp(self):
        super().setUp()
        self.project(PEOPLE, TEAMS | {"rules": [ENDLESS_RULE]}, sources=[
            source("feed", system="crm", mode="save_changes"), source("slow", "teams", mode="save_changes")])
        self.write("feed.csv", CLEAN)
        self.write("slow.csv", "id,size\n1,1\n")

    def serve(self, *flags, token=TOKEN):
        env = {name: value for name, value in os.environ.items() if name != "LOADGATE_TOKEN"}
        self.server = self.start("serve", PROJECT, "--port", 0, *flags, stdout=subprocess.PIPE,
                                 stderr=subprocess.DEVNULL, encoding="utf-8",
                                 env=env | ({"LOADGATE_TOKEN": token} if token else {}))
        self.url = self.server.stdout.readline().split()[-1]

    def curl(self, method, path, *options, token=TOKEN):
        authorization = ["--header", f"Authorization: Bearer {token}"] if token else []
        return subprocess.run(["curl", "-q", "--silent", "--include", "--noproxy", "*", "--max-time", str(support.PATIENCE),
                               "--request", method, *authorization, *options, self.url + path], capture_output=True, check=False)

    def ask(self, method, path, *options, **rest):
        head, body = self.curl(method, path, *options, **rest).stdout.decode().split("\r\n\r\n", 1)
        status, *headers = head.split("\r\n")
        reply = Reply(int(status.split()[1]), dict(line.split(": ", 1) for line in headers), json.loads(body))
        self.assertEqual(reply.headers["Content-Type"], "application/json")
        assert_described(method, path, reply)
        return reply

    def post(self, path, *options):
        reply = self.ask("POST", path, *options)
        self.assertEqual(reply.status, 202, reply.body)
        return reply.headers["Location"]

    def outcome(self, location):
        def ended():
            job = self.ask("GET", location).body
            return job["status"] not in ("queued", "running") and job
        return self.wait(ended)

    def test_mode_applies_to_one_job(self):
        self.serve("--out", "elsewhere", "--threads", 1)
        simulation = self.outcome(self.post(FEED + "?mode=simulation_mode"))
        self.assertEqual((simulation["saved"], simulation["tables"]["people"]["rows"]["added"]), (False, 2))
        self.assertIn("elsewhere/outbound", simulation["files"]["simulation"])
        self.assertTrue(self.outcome(self.post("/api/v1/systems/crm/source_subscriptions/feed/job", "--data", "{}"))["saved"])
        self.assertEqual(self.sql("SELECT count(*) FROM people"), [[2]])

    def test_an_endless_job_fails_at_the_time_limit(self):
        self.serve("--time-limit", "1s")
        job = self.outcome(self.post(SLOW))
        self.assertEqual((job["status"], job["saved"], job["job"]), ("failed", False, 1))
        self.assertIn("time limit of 1 second.", job["reason"])
        self.assertEqual(self.outcome(self.post(SLOW))["job"], 2)

    def test_totals_take_their_figures(self):
        checks = [{"code": code, "kind": "total", "function": "count", "equals": "ask"} for code in "ab"]
        self.project(PEOPLE | {"checks": checks})
        self.serve()
        for query, status in (("expect=a=2&expect=b%3D2", "passed"), ("expect=a=2&expect=b=3", "failed"), ("expect=a=2", "error")):
            self.assertEqual(self.outcome(self.post(f"{FEED}?{query}"))["status"], status)
        self.assertEqual(self.ask("POST", FEED + "?expect=2").status, 400)

    def test_every_request_needs_the_token(self):
        self.serve()
        for token in (None, "wrong", TOKEN[:-1], TOKEN + "x"):
            for method, path in (("POST", FEED), ("GET", "/api/v1/jobs/1"), ("GET", "/api/v1/openapi.json"), ("GET", "/")):
                reply = self.ask(method, path, token=token)
                self.assertEqual((reply.status, reply.headers["WWW-Authenticate"]), (401, "Bearer"))
        self.assertEqual(self.json("jobs", PROJECT), [])

    def test_a_token_is_made_and_never_stored(self):
        self.serve(token=None)
        token = self.server.stdout.readline().split()[-1]
        self.assertRegex(token, "^[0-9a-f]{64}$")
        self.assertEqual(self.ask("POST", FEED, token=token).status, 202)
        self.wait(lambda: self.json("jobs", PROJECT))
        self.assertNotIn(token.encode(), (self.folder / PROJECT).read_bytes())

    def test_a_token_file_comes_first(self):
        self.serve("--token-file", self.write("token", "from-the-file\n"))
        self.assertEqual(self.ask("GET", "/api/v1/openapi.json", token="from-the-file").body, DESCRIPTION)
        self.assertEqual(self.ask("GET", "/api/v1/openapi.json").status, 401)
        self.refused("serve", PROJECT, "--token-file", self.write("token", "\n"), saying="not empty")

    def test_it_listens_on_loopback_and_says_if_it_cannot(self):
        self.serve()
        port = re.fullmatch(r"http://127\.0\.0\.1:(\d+)", self.url)[1]
        with open("/proc/net/tcp", encoding="ascii") as sockets:
            self.assertIn(f" 0100007F:{int(port):04X} 00000000:0000 0A ", sockets.read())
        self.refused("serve", PROJECT, "--port", port, saying=f"port {port}")
        self.refused("serve", "lost.loadgate", "--port", 0, saying="lost.loadgate")

    def test_bad_requests_start_nothing(self):
        self.serve()
        for status, method, path, *options in (
                (400, "POST", FEED + "?mode=fast"), (400, "POST", FEED + "?mode="), (400, "POST", FEED + "?mode"),
                (400, "POST", FEED + "?mod=test_mode"), (400, "POST", FEED + "?mode=test_mode&mode=default"),
                (400, "POST", FEED + "?file=slow.csv"), (400, "POST", FEED, "--data", '{"mode": "test_mode"}'),
                (404, "POST", "/api/v1/subscription/nobody/job"), (404, "GET", "/api/v1/jobs/1"), (404, "GET", "/"),
                (404, "POST", "/api/v1/systems/erp/source_subscriptions/feed/job"), (405, "GET", FEED)):
            self.assertEqual(self.ask(method, path, *options).status, status, path)
        self.assertEqual(self.json("jobs", PROJECT), [])

    def test_a_source_added_later_with_an_odd_name(self):
        self.serve()
        self.project(sources=[source("feed") | {"name": "Zoë a/b"}])
        self.assertEqual(self.outcome(self.post("/api/v1/subscription/Zo%C3%AB%20a%2Fb/job"))["source"], "Zoë a/b")

    def test_a_job_that_cannot_run_says_why(self):
        self.serve()
        (self.folder / "feed.csv").unlink()
        job = self.outcome(self.post(FEED))
        self.assertEqual(job["status"], "error")
        self.assertIn("feed.csv", job["reason"])

    def test_findings_are_paged(self):
        self.serve()
        self.write("feed.csv", CLEAN + "".join(f"{i},X,old\n" for i in range(3, 8)))
        location = self.post(FEED)
        self.outcome(location)
        pages, path = [], location + "/findings?limit=2"
        while path:
            page = self.ask("GET", path).body
            pages.append([finding["row"] for finding in page["findings"]])
            path = page["next"]
        self.assertEqual((pages, page["total"]), ([[4, 5], [6, 7], [8]], 5))
        self.assertEqual(self.ask("GET", location + "/findings?offset=9").body["findings"], [])
        self.assertEqual(self.ask("GET", location + "/findings?limit=0").status, 400)
        self.assertEqual(self.ask("DELETE", location).status, 409)

    def test_pruned_findings_are_gone(self):
        self.project(settings={"keep_jobs": 1})
        self.serve()
        first = self.post(FEED)
        self.outcome(self.post(FEED))
        self.assertEqual(self.ask("GET", first + "/findings").status, 410)

    def test_twenty_requests_at_once(self):
        self.serve()
        with ThreadPoolExecutor(20) as pool:
            jobs = [self.outcome(location) for location in list(pool.map(self.post, [FEED] * 20))]
        self.assertEqual(sorted(job["job"] for job in jobs), list(range(1, 21)))
        self.assertEqual(sum(job["tables"]["people"]["rows"]["added"] for job in jobs), 2)

    def test_cancelling(self):
        self.serve()
        running, dropped, last = self.post(SLOW), self.post(FEED), self.post(FEED)
        self.assertIn("stage", self.ask("GET", running).body["progress"])
        self.assertEqual(self.ask("GET", last).body["position"], 2)
        self.assertEqual(self.ask("GET", running + "/findings").status, 409)
        self.assertEqual(self.ask("DELETE", dropped).body["status"], "cancelled")
        self.assertEqual(self.ask("DELETE", running).status, 202)
        self.assertEqual((self.outcome(running)["status"], self.outcome(last)["job"]), ("cancelled", 1))
        self.assertEqual(self.sql("SELECT count(*) FROM teams"), [[0]])

    def test_the_queue_is_bounded_and_stopping_saves_nothing(self):
        self.serve()
        for path in [SLOW] + [FEED] * 32:
            self.post(path)
        reply = self.ask("POST", FEED)
        self.assertEqual((reply.status, reply.headers["Retry-After"]), (429, "5"))
        self.server.terminate()
        self.assertEqual(self.server.wait(support.PATIENCE), 0)
        self.assertEqual(self.json("jobs", PROJECT), [])

    def test_no_socket_outlives_its_client(self):
        def count_sockets():
            links = Path(f"/proc/{self.server.pid}/fd").iterdir()
            return sum(link.is_socket() for link in links)

        self.serve()
        before = count_sockets()
        for _ in range(5):
            self.assertEqual(self.ask("GET", "/api/v1/jobs/none").status, 404)
            self.assertEqual(self.ask("POST", FEED, token=None).status, 401)
            self.outcome(self.post(FEED))
        self.wait(lambda: count_sockets() == before)

    def test_a_locked_project_holds_up_only_the_requests_that_need_it(self):
        self.serve()
        earlier = self.post(FEED)
        self.outcome(earlier)
        with closing(sqlite3.connect(self.folder / PROJECT, isolation_level=None)) as other:
            other.execute("BEGIN EXCLUSIVE")
            self.assertEqual(self.curl("GET", earlier + "/findings", "--max-time", "0.3").stdout, b"")
            self.assertEqual(self.ask("GET", earlier).body["status"], "passed")
        self.assertEqual(self.outcome(self.post(FEED))["status"], "passed")

    def test_a_job_runs_while_the_window_has_the_project_open(self):
        """The window reads in short transactions. A save waits for one that is under way."""
        self.serve()
        with closing(sqlite3.connect(self.folder / PROJECT, isolation_level=None, timeout=support.PATIENCE)) as window:
            window.execute("BEGIN")
            self.assertEqual(window.execute("SELECT count(*) FROM people").fetchone(), (0,))
            location = self.post(FEED)
            self.wait(lambda: self.exists(PROJECT + "-journal"))
            self.assertEqual(self.ask("GET", location).body["status"], "running")
            window.execute("COMMIT")
            self.assertTrue(self.outcome(location)["saved"])
            self.assertEqual(window.execute("SELECT count(*) FROM people").fetchone(), (2,))


support.main()
