"""How `prompt` meets a server's faults and differences, and keeps the key secret."""

import contextlib
import json
import socket
from concurrent.futures import ThreadPoolExecutor

from stand_in import PromptTest, Reply, completion, failure, part, parts
from support import HILLS

GOOD = completion(parts())
KEY = "sk-Secret/Key-0123456789"
WITH_KEY = {"OPENAI_API_KEY": KEY}


class EndpointTest(PromptTest):
    def fails_at(self, url, *arguments, **settings):
        """Returns the message, having checked that the old file is whole and alone."""
        before = self.read(self.write(HILLS))
        command = ["prompt", "frumious", "-o", "world.json", "--force"]
        message = self.error(*command, "--endpoint", url, *arguments, **settings)
        self.assertEqual((self.files(), self.read("world.json")), (["world.json"], before))
        return message

    def assert_fails(self, reply, cause, requests, *arguments):
        server = self.serve(reply)
        self.assertIn(cause, self.fails_at(server.url, *arguments))
        self.assertEqual(len(server.requests), requests)

    def succeeds(self, *replies, **settings):
        """Returns the requests."""
        server = self.serve(*replies)
        report = self.prompt("frumious", "--endpoint", server.url, **settings)
        claims = [(each["claim"], each["status"]) for each in report["parts"]]
        self.assertEqual(claims, [("mostly forest", "met")])
        return server.requests


class FaultTest(EndpointTest):
    def test_a_refused_connection(self):
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            self.assertIn("refused", self.fails_at(f"127.0.0.1:{deaf.getsockname()[1]}"))

    def test_a_time_out_is_not_retried(self):
        self.assert_fails(Reply(hangs=True), "timed out", 1, "--timeout", 1)

    def test_401_names_the_variable(self):
        self.assert_fails(failure(401, "who?"), "OPENAI_API_KEY", 1)

    def test_retry_after_is_honoured(self):
        first, second = self.succeeds(failure(429, "slow down", Retry_After=1), GOOD)
        self.assertGreaterEqual(second.time - first.time, 1)

    def test_a_long_retry_after_is_refused(self):
        self.assert_fails(failure(429, "slow down", Retry_After=3600), "3600 seconds", 1)

    def test_a_spent_quota_is_not_retried(self):
        self.assert_fails(failure(429, "pay up", "insufficient_quota"), "pay up", 1)

    def test_5xx_is_tried_seven_times(self):
        loading = failure(503, "loading", 503, retry_after_ms=1)
        self.assert_fails(loading, "HTTP 503 (server error): loading", 7)

    def test_408_and_409_are_tried_again_after_waits_that_double(self):
        first, second, third = self.succeeds(failure(408, "late"), failure(409, "locked"), GOOD)
        self.assertGreaterEqual(second.time - first.time, 0.5)
        self.assertGreaterEqual(third.time - second.time, 1)

    def test_retry_after_ms_comes_before_retry_after(self):
        self.succeeds(failure(429, "slow down", Retry_After=3600, retry_after_ms=20.5), GOOD)
        self.assert_fails(failure(429, "slow down", Retry_After_Ms=90000), "90 seconds", 1)

    def test_content_in_parts_is_joined_without_its_reasoning(self):
        whole, draft = json.dumps(parts()), json.dumps(parts(part("frumious", "desert")))
        texts = [("reasoning", draft), ("text", whole[:30]), ("text", whole[30:])]
        pieces = [{"type": kind, "text": text} for kind, text in texts]
        self.assertEqual(len(self.succeeds(completion(pieces))), 1)
        refusal = completion([{"type": "refusal", "refusal": "I cannot."}])
        self.assert_fails(refusal, "refused the request: I can", 1)

    def test_a_refusal(self):
        self.assert_fails(completion(None, refusal="I cannot."), "refused the request: I can", 1)

    def test_a_content_filter(self):
        self.assert_fails(completion(parts(), "content_filter"), "content filter", 1)

    def test_a_cut_off_reply_is_asked_for_again_with_more_room(self):
        cut = completion(json.dumps(parts())[:-20], "length")
        first, second = self.succeeds(cut, GOOD)
        self.assertGreater(second.body["max_tokens"], first.body["max_tokens"])
        self.assert_fails(cut, "cut off", 3)

    def test_a_draft_in_cut_off_reasoning_is_no_answer(self):
        self.assert_fails(completion(f"<think>{json.dumps(parts())} But", "length"), "cut off", 3)

    def test_a_dropped_connection_is_tried_three_times(self):
        self.assert_fails(Reply(GOOD.body, missing_bytes=9), "no whole reply", 3)

    def test_an_oversized_reply(self):
        self.assert_fails(completion("x" * 2**21), "too large", 1)

    def test_a_reply_that_is_no_completion(self):
        for body in ["<html>Welcome</html>", "", [], {"choices": []}, {"choices": 7}]:
            self.assert_fails(Reply(body), "not the JSON of a chat completion", 1)

    def test_junk_gets_three_rounds(self):
        for content in ["Sorry?", None, "[1, 2]", '{"other": 1}', "{" * 5000, "a\0b"]:
            self.assert_fails(completion(content), "no usable parts in 3 rounds", 3)

    def test_a_failed_edit_leaves_the_file(self):
        self.assert_fails(completion("Sorry?"), "no usable parts", 3, "--edit", "world.json")
        self.assert_fails(failure(401, "who?"), "HTTP 401", 1, "--edit", "world.json")

    def test_a_failure_makes_no_file(self):
        self.error("prompt", "frumious", "-o", "a.json", "--endpoint", self.serve(Reply()).url)
        self.assertEqual(self.files(), [])

    def test_the_answer_is_found_among_reasoning_prose_and_fences(self):
        draft = json.dumps(parts(part("frumious", "desert")))
        answer = json.dumps(parts(), indent=2)
        content = f'<think>{draft}</think>A {{brief}}, not {{"sea": 5}}:\n```json\n{answer}\n```{{'
        self.assertEqual(len(self.succeeds(completion(content))), 1)

    def test_wrong_types_and_wild_values_still_give_a_valid_recipe(self):
        wild = part("frumious", 1e300), part("frumious", "forest, 99999999999999999999 temples")
        answer = parts({"plain": 3}, *wild, part("absent", "desert"), 7, None)
        self.prompt("frumious", "--endpoint", self.serve(completion(answer)).url)
        shares = self.measure()["biomes"]
        self.assertGreater(shares["forest"], 0.3)
        self.assertNotIn("desert", shares)


class ServerDifferenceTest(EndpointTest):
    def test_each_refused_parameter_is_dropped(self):
        requests = self.succeeds(
            failure(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
            failure(400, "'temperature' does not support 0 with this model."),
            Reply({"error": "response_format is unavailable"}, 400),
            GOOD,
        )
        usual = {"messages", "max_tokens", "temperature", "response_format"}
        self.assertEqual(set(requests[0].body), usual)
        self.assertEqual(set(requests[3].body), {"messages", "max_completion_tokens"})

    def test_a_parameter_is_dropped_only_once(self):
        self.assert_fails(failure(400, "bad temperature"), "bad temperature", 2)

    def test_an_error_may_be_a_string(self):
        self.assert_fails(Reply({"error": "no such model"}, 404), "--model): no such model", 1)

    def assert_strict(self, schema):
        allowed = {
            "object": {"properties", "required", "additionalProperties"},
            "array": {"items", "minItems", "maxItems"},
            "string": {"enum", "pattern"},
            "integer": {"minimum", "maximum"},
        }
        self.assertLessEqual(set(schema), {"type"} | allowed[schema["type"]])
        if schema["type"] == "array":
            self.assert_strict(schema["items"])
        elif schema["type"] == "object":
            self.assertIs(schema["additionalProperties"], False)
            self.assertEqual(schema["required"], list(schema["properties"]))
            for each in schema["properties"].values():
                self.assert_strict(each)

    def test_both_schemas_suit_strict_mode(self):
        server = self.serve(Reply())
        self.fails_at(server.url)
        self.fails_at(server.url, "--edit", "world.json")
        self.assertEqual(len(server.requests), 2)
        for request in server.requests:
            self.assertEqual(request.body["response_format"]["type"], "json_schema")
            form = request.body["response_format"]["json_schema"]
            self.assertRegex(form["name"], r"^[A-Za-z0-9_-]{1,64}$")
            self.assertEqual((form["strict"], form["schema"]["type"]), (True, "object"))
            self.assert_strict(form["schema"])

    def test_the_ways_to_write_an_address(self):
        server = self.serve(Reply())
        for ending, path in [
            ("", "/v1/chat/completions"),
            ("/v1/", "/v1/chat/completions"),
            ("/api/chat/completions?version=2", "/api/chat/completions?version=2"),
        ]:
            self.fails_at(server.url + ending)
            self.assertEqual(server.requests[-1].path, path)
        self.assertIn("not an http or https", self.fails_at(f"file://{self.folder}/world.json"))


class SecretTest(EndpointTest):
    ESCAPED = KEY.replace("s", "\\u0073", 1).replace("/", "\\/")

    def assert_secret(self, text):
        self.assertNotRegex(text, "(?i)secret|0123456789")

    def test_the_key_is_only_a_bearer_token(self):
        server = self.serve(Reply())
        self.fails_at(server.url, variables=WITH_KEY)
        self.fails_at(server.url)
        headers = [request.headers["Authorization"] for request in server.requests]
        self.assertEqual(headers, [f"Bearer {KEY}", None])
        self.assert_secret(json.dumps(server.requests[0].body))

    def test_an_echoed_key_is_in_no_message(self):
        for reply in [
            failure(401, f"Incorrect key: {KEY}"),
            failure(401, "x" * 385 + KEY),
            Reply(f"<p>{KEY.upper()}</p>", 403),
            Reply(f'{{"detail": "{self.ESCAPED}"}}', 400),
            Reply(f'{{"detail": "{self.ESCAPED}', 400),
            completion(None, refusal=KEY),
            completion(f'{{"other": "{self.ESCAPED}"}}'),
        ]:
            with self.subTest(reply):
                self.assert_secret(self.fails_at(self.serve(reply).url, variables=WITH_KEY))

    def test_the_key_reaches_no_recipe_or_report(self):
        answer = json.dumps(parts(part("odd", f"a {KEY}"), part("NAME", "forest")))
        url = self.serve(completion(answer.replace("NAME", self.ESCAPED))).url
        result = self.farwold("prompt", f"odd {KEY}", "--endpoint", url, variables=WITH_KEY)
        self.assert_secret((result.stdout + result.stderr).decode())

    def test_a_redirect_is_not_followed(self):
        other = self.serve(GOOD)
        server = self.serve(Reply(KEY, 307, {"Location": f"{other.url}/?{KEY}"}))
        message = self.fails_at(server.url, variables=WITH_KEY)
        self.assertIn("redirect", message)
        self.assert_secret(message)
        self.assertEqual(other.requests, [])

    def test_an_address_is_shown_without_its_password_or_query(self):
        url = self.serve(Reply()).url.replace("//", "//me:secret@")
        self.assert_secret(self.fails_at(f"{url}/v1?key=secret"))

    def test_a_key_cannot_add_a_header(self):
        server = self.serve(GOOD)
        self.assert_secret(self.fails_at(server.url, variables={"OPENAI_API_KEY": KEY + "\nA: b"}))
        self.assertEqual(server.requests, [])


class SchemeTest(EndpointTest):
    """Every request for another host goes to the stand-in as a proxy, which passes nothing on."""

    def setUp(self):
        super().setUp()
        self.proxy, self.variables = self.serve_proxy()

    def serve_proxy(self):
        proxy = self.serve(failure(403, "no"))
        names = ["http_proxy", "https_proxy", "all_proxy"]
        return proxy, {**WITH_KEY, **dict.fromkeys(names, proxy.url)}

    def assert_secure(self, cases):
        """Takes hosts, options and variables. They run at once, since each waits to try again."""

        def check(host, options, variables):
            proxy, usual = self.serve_proxy()
            self.error("prompt", "brrr", *options, variables={**usual, **variables})
            seen = {(each.path, each.headers["Authorization"]) for each in proxy.requests}
            self.assertEqual(seen, {(host, None)}, (options, variables))

        with ThreadPoolExecutor(len(cases)) as pool:
            for done in [pool.submit(check, *case) for case in cases]:
                done.result()

    def test_an_address_with_no_scheme_is_https(self):
        hosts = [
            ("api.example", "api.example:443"),
            ("api.example:8080/v1", "api.example:8080"),
            ("api.example/v1?next=http://localhost", "api.example:443"),
            ("localhost.example", "localhost.example:443"),
            ("127.0.0.1.example", "127.0.0.1.example:443"),
            ("127.example", "127.example:443"),
            ("localhost@api.example", "api.example:443"),
            ("127.0.0.1:80@api.example", "api.example:443"),
            ("api.example/@localhost", "api.example:443"),
            ("api.example#@127.0.0.1", "api.example:443"),
        ]
        self.assert_secure([(host, ["--endpoint", address], {}) for address, host in hosts])

    def test_so_is_one_in_a_variable_and_that_for_embeddings(self):
        embeddings = ["--embedding-model", "e", "--embedding-endpoint", "api.example"]
        self.assert_secure(
            [
                ("api.example:443", embeddings, {}),
                ("api.example:443", [], {"OPENAI_BASE_URL": "api.example"}),
                ("api.example:443", [], {"OPENAI_API_BASE": "api.example"}),
            ]
        )

    def test_http_can_still_be_asked_for(self):
        self.fails_at("http://api.example", variables=self.variables)
        self.assertEqual(self.proxy.requests[0].path, "http://api.example/v1/chat/completions")

    def test_loopback_is_http_and_never_goes_through_a_proxy(self):
        server = self.serve(failure(401, "who?"))
        port = server.server_port
        with contextlib.ExitStack() as held:
            # Nothing else may answer at the same port, where the machine has IPv6.
            with contextlib.suppress(OSError):
                held.enter_context(socket.socket(socket.AF_INET6)).bind(("::1", port))
            hosts = ["127.0.0.1", "localhost", "LocalHost", "me@127.0.0.1", "http://127.0.0.1"]
            for host in hosts:
                self.assertIn("who?", self.fails_at(f"{host}:{port}", variables=self.variables))
            message = self.fails_at(f"[::1]:{port}", variables=self.variables)
        self.assertIn(f"cannot connect to http://[::1]:{port}", message)
        self.assertEqual((len(server.requests), self.proxy.requests), (len(hosts), []))


class NamingTest(PromptTest):
    def test_a_key_and_a_model_name_no_endpoint(self):
        # Whatever was sent would go to this proxy.
        proxy = self.serve(GOOD)
        variables = {**WITH_KEY, "OPENAI_MODEL": "m", "all_proxy": proxy.url}
        self.assertFalse(self.prompt("brrr", variables=variables)["model_used"])
        for option in ["--model", "--embedding-model"]:
            message = self.error("prompt", "plains", option, "m", status=2, variables=variables)
            self.assertIn("needs --endpoint", message)
        self.assertEqual(proxy.requests, [])

    def test_variables_name_the_endpoint_and_options_win(self):
        server = self.serve(Reply())
        for name in ["OPENAI_API_BASE", "OPENAI_BASE_URL"]:
            variables = {name: f"{server.url}/variable", "OPENAI_MODEL": "usual"}
            self.error("prompt", "brrr", variables=variables)
        options = ["--endpoint", f"{server.url}/option", "--model", "other"]
        self.error("prompt", "brrr", *options, variables=variables)
        self.assertFalse(self.prompt("brrr", "--no-model", variables=variables)["model_used"])
        self.assertEqual(
            [(each.path.split("/")[1], each.body["model"]) for each in server.requests],
            [("variable", "usual"), ("variable", "usual"), ("option", "other")],
        )
