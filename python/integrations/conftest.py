"""No test reaches past this machine, starts Ray, or uploads anything."""

import os
import re
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

HERE = Path(__file__).parent
GUIDE = HERE.parents[1] / "docs" / "training.md"
# The tools keep caches, logs and logins under the home folder.
HOME = tempfile.TemporaryDirectory()

runpy.run_path(str(HERE / "loopback" / "sitecustomize.py"))
os.environ |= {
    "HOME": HOME.name,
    "HF_HOME": HOME.name,
    "HF_HUB_OFFLINE": "1",
    "HF_DATASETS_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "INSPECT_EVAL_CTL_SERVER": "false",
    "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]),
    "PRIME_RUNS_MODE": "disabled",
    "PYSPARK_PYTHON": sys.executable,
    "PYTHONPATH": str(HERE / "loopback"),
    "SPARK_LOCAL_IP": "127.0.0.1",
    "WANDB_MODE": "disabled",
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def recipe():
    """The one block of code in a language under a heading of the training guide."""

    def read(heading, language):
        section = GUIDE.read_text(encoding="utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
        (block,) = re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)
        return block

    return read


@pytest.fixture(scope="session")
def shell():
    """Runs a script with some more variables, and gives its output."""

    def run(script, **variables):
        done = subprocess.run(
            ["sh", "-ec", script],
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=600,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def make_tokenizer():
    """A tokenizer with a token for each byte, whose chat template ends in `opening`."""
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers
    from transformers import PreTrainedTokenizerFast

    def make(opening=""):
        tokens = ["<pad>", "<end>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
        inner = Tokenizer(models.BPE({token: index for index, token in enumerate(tokens)}, []))
        inner.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        inner.decoder = decoders.ByteLevel()
        template = (
            "{% for message in messages %}[{{ message.role }}] {{ message.content }}<end>"
            "{% endfor %}{% if add_generation_prompt %}[assistant] "
            "{% if enable_thinking is not false %}" + opening + "{% endif %}{% endif %}"
        )
        return PreTrainedTokenizerFast(
            tokenizer_object=inner, pad_token="<pad>", eos_token="<end>", chat_template=template
        )

    return make
