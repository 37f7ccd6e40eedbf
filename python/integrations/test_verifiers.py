"""verifiers' own commands, against a scripted model on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from riddlekit import board, numbers
from riddlekit.verifiers import PuzzleTaskset, PuzzleTasksetConfig


class Server(ThreadingHTTPServer):
    # verifiers sends all its requests at once.
    request_queue_size = 128


class Model(BaseHTTPRequestHandler):
    """OpenAI's chat endpoint. The server's `reply` gives the message for a prompt."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        message = {"role": "assistant"} | self.server.reply(request["messages"][-1]["content"])
        completion = {
            "id": "scripted",
            "object": "chat.completion",
            "created": 0,
            "model": request["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }
        body = json.dumps(completion).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def evaluate(recipe, shell):
    """Runs the guide's command with more flags. Gives the traces by id, and the requests."""
    command = recipe("verifiers", "sh").strip()
    assert "--no-push" in command
    assert "--env.agent.runtime.type subprocess" in command
    assert '--client.base-url "$BASE_URL"' in command

    def run(reply, flags=""):
        with Server(("127.0.0.1", 0), Model) as server:
            server.reply, server.requests = reply, []
            threading.Thread(target=server.serve_forever, daemon=True).start()
            address = f"http://127.0.0.1:{server.server_port}/v1"
            try:
                shell(f"{command} --no-rich {flags}", BASE_URL=address, MODEL="scripted")
            finally:
                server.shutdown()
        (file,) = Path("outputs").glob("*/traces.jsonl")
        episodes = map(json.loads, file.read_text().splitlines())
        traces = [trace for episode in episodes for trace in episode["traces"]]
        return {trace["task"]["key"]: trace for trace in traces}, server.requests

    return run


def outcome(trace):
    return (
        trace["rewards"]["solved"]["score"],
        trace["metrics"]["correct"],
        trace["info"].get("reason"),
    )


ROWS = list(numbers.generate(20, split="test", grade="easy..hard"))
BY_PROMPT = {row["prompt"]: row for row in ROWS}


def test_the_recipe_rewards_right_answers_and_offers_no_tools(evaluate):
    def reply(prompt):
        row = BY_PROMPT[prompt]
        answer = row["solution"] if row["grade"] == "easy" else "no solution"
        return {"content": f"<answer>{answer}</answer>"}

    traces, requests = evaluate(reply)
    assert {key: outcome(trace) for key, trace in traces.items()} == {
        row["id"]: (1, 1, None) if row["grade"] == "easy" else (0, 0, "gave_up") for row in ROWS
    }
    assert [request.get("tools") for request in requests] == [None] * len(ROWS)


def test_the_rewards_options_and_a_system_prompt(evaluate):
    cases = [
        ("<answer>{right}</answer>", "Hm", (1, 1, None)),
        ("Hm</think><answer>{right}</answer>", None, (1, 1, None)),
        ("<answer>{right}</answer>", None, (0, 0, "unclosed_reasoning")),
        ("Answer: {right}", "Hm", (0, 0, "untagged")),
        ("<answer>{wrong}</answer>", "Hm", (0.25, 0, "wrong_value")),
    ]

    def reply(prompt):
        row = BY_PROMPT[prompt]
        text, reasoning, _ = cases[ROWS.index(row) % len(cases)]
        content = text.format(right=row["solution"], wrong="-".join(map(str, row["numbers"])))
        return {"content": content, "reasoning_content": reasoning}

    Path("system.txt").write_text("Be brief.")
    options = ["require-tags", "require-closed-reasoning", "format-score 0.25"]
    flags = " ".join(f"--env.taskset.task.{option}" for option in options)
    traces, requests = evaluate(reply, f"{flags} --env.taskset.system-prompt system.txt")
    assert [outcome(traces[row["id"]]) for row in ROWS] == [case[2] for case in cases] * 4
    assert requests[0]["messages"][0] == {"role": "system", "content": "Be brief."}


@pytest.mark.parametrize("family", ["numbers", "alphametic", "board", "network"])
def test_every_family_loads_and_keeps_its_splits_apart(family):
    def keys(split):
        config = PuzzleTasksetConfig(family=family, n=10, split=split)
        return {task.key for task in PuzzleTaskset(config)}

    assert len(keys("train") | keys("test")) == 20


def test_options_reach_generate():
    options = {"preset": "rush", "moves": 6}
    config = PuzzleTasksetConfig(family="board", n=3, seed=5, answer_style="boxed", options=options)
    rows = board.generate(3, seed=5, split="train", answer_style="boxed", **options)
    assert [task.data.prompt for task in PuzzleTaskset(config)] == [row["prompt"] for row in rows]
