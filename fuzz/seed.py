"""Writes the seeds and dictionary of each target, from our own tests, docs and readers."""

import gzip
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

FUZZ = Path(__file__).parent
ROOT = FUZZ.parent
STRING = re.compile(r'r#"(.*?)"#|\br"([^"]*)"|\'(?:\\.|[^\\\'])\'|"((?:\\.|[^"\\])*)"', re.DOTALL)
ESCAPE = re.compile(r"\\u\{(\w+)\}|\\\n\s*|\\(.)")

# For each target: the family's tests, its docs, the code of its readers, and some settings.
TARGETS: dict[str, tuple[str, str, str, list[str]]] = {
    "hands_and_ids": ("*/tests/*/*.rs", "sets", "*/src/families/*/[eip][xda]*.rs", []),
    "number_answers": (
        "*/tests/numbers/[cd][hi][eg]*.rs",
        "numbers",
        "*/src/families/numbers/check/**/*.rs",
        [
            "numbers:24:3,3,8,8=24",
            "numbers:countdown:3,6,25,50,75,100=952",
            "numbers:24:-2,1/2,3=1",
            "numbers:digits:4,4,4,4=33",
            "numbers:digits,no-brackets,bound=1000:1,2,12=24",
            "numbers:any,whole,+-*/,join,power,in-order:2,0,2,6=8",
        ],
    ),
    "alphametics": (
        "*/tests/alphametic/*.rs",
        "alphametics",
        "*/src/families/alphametic/[cp]*/*.rs",
        [
            "SEND+MORE=MONEY",
            "A^B=C?;A/B=D",
            "TWO+TWO=FOUR; prime(WO); F<W<?; T%2=1; F=1",
            "alphametic:10,digits=12345,repeats,maximize=A/B:AB>=BA",
            "alphametic:10,leading-zeros,value=TEN-NET:square(TEN);square(NET);TEN>NET",
        ],
    ),
    "boards": (
        "*/tests/board/*.rs",
        "boards",
        "*/src/families/board/[cfp]*.rs",
        ["1 1 0 10 10", "..B./AAB./..../...x", "AAB./A.B./CC#."],
    ),
    "network_files": (
        "*/tests/network/*.rs",
        "networks",
        "*/src/families/network/read/**/*.rs",
        [],
    ),
    "long_networks": (
        "*/tests/network/[ilr]*.rs",
        "networks",
        "*/src/families/network/read/**/*.rs",
        [],
    ),
    "network_answers": (
        "*/tests/network/*.rs",
        "networks",
        "*/src/families/network/proposal/**/*.rs",
        [],
    ),
    "lists": ("sheet/tests/*/lists.rs", "teachers", "sheet/src/*/r*.rs", []),
    "classes": (
        "*/tests/sets/class.rs",
        "command-line",
        "*/src/midend/marking/*.rs",
        ['{"versions": [["numbers:24:4,6=24"], ["network:AB3,AC1,BC7"]]}'],
    ),
    "responses": ("*/tests/s[et]*/*.rs", "training", "*/src/midend/s[et]*/**/*.rs", []),
    "batches_and_sets": (
        "cli/tests/cli/[bs][ae]t*.rs",
        "sets",
        "*/src/midend/*/[cs][op][le]*.rs",
        [],
    ),
}


def unescaped(escape: re.Match[str]) -> str:
    if escape[1]:
        return chr(int(escape[1], 16))
    return {"n": "\n", "r": "\r", "t": "\t", "0": "\0"}.get(escape[2], escape[2] or "")


def strings(pattern: str) -> Iterator[str]:
    for path in (ROOT / "crates").glob(pattern):
        for raw, short_raw, plain in STRING.findall(path.read_text()):
            yield raw or short_raw or ESCAPE.sub(unescaped, plain)


def examples(page: str) -> Iterator[str]:
    text = (ROOT / "docs" / f"{page}.md").read_text()
    yield from re.findall(r"```\w*\n(.*?)```", text, re.DOTALL)
    yield from re.findall(r"`([^`\n]+)`", text)


for target, (tests, page, readers, settings) in TARGETS.items():
    texts = {*strings(tests), *examples(page)}
    texts |= {f"{setting}\0{text}" for setting in settings for text in texts}
    if target == "boards":
        texts |= {
            path.read_text() for path in ROOT.glob("crates/*/src/families/board/presets/*.toml")
        }
    if target == "hands_and_ids":
        sources = (path.read_text() for path in ROOT.glob("crates/*/src/families/*/*.rs"))
        texts |= {found for text in sources for found in re.findall(r"`(\w+:[^:`]+:[^`]+)`", text)}
    seeds = {text.encode() for text in texts}
    if target == "network_files":
        seeds |= {gzip.compress(b"A,B,1\n", mtime=0), "A\tB\t1\n".encode("utf-16")}
    corpus = FUZZ / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    words = {word.encode() for word in [*strings(readers), *strings("*/src/base/[at]*/*.rs")]}
    entries = ("".join(f"\\x{byte:02X}" for byte in word) for word in words if 0 < len(word) < 25)
    corpus.with_suffix(".dict").write_text("".join(f'"{entry}"\n' for entry in sorted(entries)))
